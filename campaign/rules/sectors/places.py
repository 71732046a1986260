"""Traveller's hex numbers, as places on the one grid that all sectors share.

Columns and rows count from 1 at the top left of the sector at (0, 0). Even columns sit half a hex lower than odd ones.
"""

import re

from tabletop.rules.hexes import Hex

COLUMNS, ROWS = 32, 40
SUBSECTOR_COLUMNS, SUBSECTOR_ROWS = 8, 10
LETTERS = "ABCDEFGHIJKLMNOP"

_NUMBER = re.compile(r"[0-9]{4}")


def place(column: int, row: int) -> Hex:
    return Hex(column, row - (column + 1) // 2)


def column_and_row(at: Hex) -> tuple[int, int]:
    return at.q, at.r + (at.q + 1) // 2


def numbered(number: str, x: int = 0, y: int = 0) -> Hex:
    """The hex with a number such as 1910, in the sector at (x, y)."""
    if not _NUMBER.fullmatch(number) or not (1 <= int(number[:2]) <= COLUMNS and 1 <= int(number[2:]) <= ROWS):
        raise ValueError(f"“{number[:20]}” is not a hex of a sector. They run from 0101 to {COLUMNS}{ROWS}.")
    return place(int(number[:2]) + COLUMNS * x, int(number[2:]) + ROWS * y)


def number_of(at: Hex) -> str:
    """Its four digits within its own sector."""
    column, row = column_and_row(at)
    return f"{(column - 1) % COLUMNS + 1:02}{(row - 1) % ROWS + 1:02}"


def sector_of(at: Hex) -> tuple[int, int]:
    column, row = column_and_row(at)
    return (column - 1) // COLUMNS, (row - 1) // ROWS


def corner_of(letter: str, x: int = 0, y: int = 0) -> tuple[int, int]:
    """The first column and row of a subsector."""
    down, across = divmod(LETTERS.index(letter), 4)
    return COLUMNS * x + SUBSECTOR_COLUMNS * across + 1, ROWS * y + SUBSECTOR_ROWS * down + 1
