"""The real settings, with the trivial game mounted beside battles and with dice for which the client has orders."""

from itertools import cycle

from bench.arena.scripts import DICE_KEYS
from tabletop import tokens
from traveller.settings import *  # noqa: F403

ROOT_URLCONF = "bench.arena.urls"

tokens.new_dice_key = cycle(DICE_KEYS).__next__
