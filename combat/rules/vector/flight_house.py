"""House values for flight. They are merged into house.py."""

JUMP_FLASH = 6
ROUNDS_FOR_UNHURRIED_JUMP = 3
LEAST_COLLISION_SPEED = 0.25
CARGO_TONS_A_ROUND = 5
ROUNDS_TO_BOARD = 2
