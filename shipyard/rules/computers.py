"""The computer table."""

from enum import StrEnum
from typing import NamedTuple


class Computer(StrEnum):
    NONE = "none"
    MODEL_1 = "1"
    MODEL_1_BIS = "1bis"
    MODEL_1_FIB = "1fib"
    MODEL_2 = "2"
    MODEL_2_BIS = "2bis"
    MODEL_2_FIB = "2fib"
    MODEL_3 = "3"
    MODEL_3_FIB = "3fib"
    MODEL_4 = "4"
    MODEL_4_FIB = "4fib"
    MODEL_5 = "5"
    MODEL_5_FIB = "5fib"
    MODEL_6 = "6"
    MODEL_6_FIB = "6fib"
    MODEL_7 = "7"
    MODEL_7_FIB = "7fib"
    MODEL_8 = "8"
    MODEL_8_FIB = "8fib"
    MODEL_9 = "9"
    MODEL_9_FIB = "9fib"

    @property
    def model(self) -> int:
        return 0 if self is Computer.NONE else int(self[0])

    @property
    def fibre_optic(self) -> bool:
        return self.endswith("fib")

    @property
    def bis(self) -> bool:
        return self.endswith("bis")

    @property
    def most_jump(self) -> int:
        return min(6, self.model + self.bis)

    @property
    def label(self) -> str:
        return "No computer" if self is Computer.NONE else f"Model/{self}"


class ComputerRow(NamedTuple):
    code: str
    """In the USP. It is not an extended digit."""
    price: int
    tons: int
    tech_level: int
    energy: int


COMPUTERS = {
    Computer.NONE: ComputerRow("0", 0, 0, 0, 0),
    Computer.MODEL_1: ComputerRow("1", 2, 1, 5, 0),
    Computer.MODEL_1_BIS: ComputerRow("R", 4, 1, 6, 0),
    Computer.MODEL_1_FIB: ComputerRow("A", 3, 2, 5, 0),
    Computer.MODEL_2: ComputerRow("2", 9, 2, 7, 0),
    Computer.MODEL_2_BIS: ComputerRow("S", 18, 2, 8, 0),
    Computer.MODEL_2_FIB: ComputerRow("B", 14, 4, 7, 0),
    Computer.MODEL_3: ComputerRow("3", 18, 3, 9, 1),
    Computer.MODEL_3_FIB: ComputerRow("C", 27, 6, 9, 1),
    Computer.MODEL_4: ComputerRow("4", 30, 4, 10, 2),
    Computer.MODEL_4_FIB: ComputerRow("D", 45, 8, 10, 2),
    Computer.MODEL_5: ComputerRow("5", 45, 5, 11, 3),
    Computer.MODEL_5_FIB: ComputerRow("E", 68, 10, 11, 3),
    Computer.MODEL_6: ComputerRow("6", 55, 7, 12, 5),
    Computer.MODEL_6_FIB: ComputerRow("F", 83, 14, 12, 5),
    Computer.MODEL_7: ComputerRow("7", 80, 9, 13, 7),
    Computer.MODEL_7_FIB: ComputerRow("G", 100, 18, 13, 7),
    Computer.MODEL_8: ComputerRow("8", 110, 11, 14, 9),
    Computer.MODEL_8_FIB: ComputerRow("H", 140, 22, 14, 9),
    Computer.MODEL_9: ComputerRow("9", 140, 13, 15, 12),
    Computer.MODEL_9_FIB: ComputerRow("J", 200, 26, 15, 12),
}

# The tonnage from which Model/1, 2, 3... is the least allowed.
LEAST_MODEL_FROM = (100, 1_000, 4_000, 10_000, 50_000, 100_000, 1_000_000)
