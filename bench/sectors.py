"""Times reading sectors and planning routes, in CPU time: `python -m bench.sectors`."""

import statistics
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from random import Random
from time import process_time

import click

from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.routes import Refuelling, Tanks, plan_route
from campaign.rules.sectors.star_map import Sector, StarMap
from campaign.sector_files import read_file

SOURCES: tuple[Refuelling, ...] = (
    lambda world: 0 if world.has_gas_giant or world.has_water else None,
    lambda world: 0 if world.starport == "A" else 1 if world.has_gas_giant else None,
    lambda world: 0 if world.starport in "AB" else None,
)


def as_file(sector: Sector) -> str:
    zones = {"green": "", "amber": "A", "red": "R"}
    rows = (
        f"{w.number}\t{w.name}\t{w.uwp}\t{w.bases}\t{zones[w.zone]}\t{w.multiplier}{w.belts}{w.gas_giants}"
        for w in sector.worlds
    )
    return "\n".join([f"# Name: {sector.name}", "Hex\tName\tUWP\tBases\tZone\tPBG", *rows])


def routes(star_map: StarMap, pairs: int) -> Iterable[Callable[[], object]]:
    """From near one corner to near the other, at each jump rating, with fuel for one jump or two."""
    chance, by_corner = Random(1), sorted(star_map.worlds, key=lambda at: 2 * at.q + at.r)
    for jump, jumps, source, _ in product(range(1, 7), (1, 2), SOURCES, range(pairs)):
        full = 100 * jump * jumps + 20
        ends = chance.choice(by_corner[:20]), chance.choice(by_corner[-20:])
        yield partial(plan_route, star_map, *ends, jump, Tanks(full, full, 100, 5), source)


def measure(label: str, acts: Iterable[Callable[[], object]]) -> None:
    times = []
    for act in acts:
        began = process_time()
        act()
        times.append(1000 * (process_time() - began))
    click.echo(f"{label:28} median {statistics.median(times):6.1f} ms, worst {max(times):6.1f} ms of {len(times)}")


def main() -> None:
    sectors = [generate_sector(f"bench {n}").placed(n % 4, n // 4) for n in range(16)]
    measure("Reading a sector", [partial(read_file, as_file(sector).encode()) for sector in sectors])
    measure("A route across a sector", routes(StarMap((sectors[0],)), 5))
    measure("A route across 16 sectors", routes(StarMap(tuple(sectors)), 1))


if __name__ == "__main__":
    main()
