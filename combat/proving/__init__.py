"""The proving ground: one battle played many times between computer captains."""
