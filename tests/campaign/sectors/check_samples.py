"""Checks the readers against published sectors: `python -m tests.campaign.sectors.check_samples FOLDER`.

The sectors are other people's work and are not in the repository. The right counts and some right worlds are read
from the tables of the folder's INDEX.md. Without the folder, this does nothing.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from campaign.rules.sectors.worlds import Zone
from campaign.sector_files import read_file
from shipyard.text_files import text_of
from tests.campaign.sectors.saved import SAVED


def numbers(cell):
    return [int(number) for number in re.findall(r"\d+", cell)]


def check(reading, rows):
    (*_, count, giants, ports, zones), *spots = rows
    worlds = {world.number: world for world in reading.sector.worlds}
    amber, red, forbidden, unabsorbed = (*numbers(zones), 0, 0)[:4]
    found = Counter(world.zone for world in worlds.values())
    assert not reading.skipped, reading.skipped
    assert len(worlds) == numbers(count)[0]
    assert sum(world.has_gas_giant for world in worlds.values()) == int(giants)
    assert sum(world.starport == "A" for world in worlds.values()) == int(ports)
    assert (found[Zone.AMBER], found[Zone.RED]) == (amber + unabsorbed, red + forbidden), found
    for _, number, name, uwp, _, giants, _ in spots:
        world = worlds[number]
        assert (world.name, world.uwp, world.gas_giants) == (name, uwp, (*numbers(giants), None)[0]), world


def main(folder):
    if not folder.is_dir():
        return print("Skipped: there is no folder of sample sectors.")
    index = [[cell.strip() for cell in line.split("|")[1:-1]] for line in (folder / "INDEX.md").read_text().split("\n")]
    files = [path for path in folder.iterdir() if path.suffix != ".md"]
    for path in files:
        clean = read_file(path.read_bytes())
        check(clean, [row for row in index if row[:1] == [path.name]])
        for how, save in SAVED.items():
            assert read_file(save(text_of(path.read_bytes()))) == clean, f"{path.name} differs, saved as {how}"
    print(f"{len(files)} sample sectors read right, each saved in {len(SAVED)} ways.")
    return None


if __name__ == "__main__":
    main(Path(sys.argv[1]))
