"""The real settings with one dice key for all games, so that a test plays the same battle each time."""

from tabletop import tokens
from traveller.settings import *  # noqa: F403

tokens.new_dice_key = lambda: bytes([3] * 32)
