"""What starships and depots hold."""

from campaign.rules.ledger import Measure
from shipyard.rules.profile import Load

FUEL, DEADFALL, CARGO, CREW = "fuel", "deadfall", "cargo", "crew"
TON = 1_000
"""Of fuel, which is counted in kilograms."""

MEASURES = {
    FUEL: Measure("fuel", "tons", TON),
    Load.MISSILE.value: Measure("HE missiles"),
    Load.NUCLEAR.value: Measure("nuclear missiles"),
    Load.LARGE.value: Measure("HE bay missiles"),
    Load.LARGE_NUCLEAR.value: Measure("nuclear bay missiles"),
    Load.SAND.value: Measure("sand canisters"),
    DEADFALL: Measure("deadfall ordnance", "tons"),
    CARGO: Measure("cargo", "tons"),
    CREW: Measure("crew"),
}
LOADS = {load.value: load for load in Load}


def in_words(stocks: dict[str, int]) -> list[str]:
    return [MEASURES[good].words(amount) for good, amount in stocks.items() if amount]
