"""One dice key for all games, so that a test plays the same battle each time."""

from tabletop import tokens
from tests.plumbing.quick_settings import *  # noqa: F403

tokens.new_dice_key = lambda: bytes([3] * 32)
