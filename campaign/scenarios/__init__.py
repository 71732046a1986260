"""Campaigns as a referee writes them down."""
