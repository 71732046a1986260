import json

import pytest
from click.testing import CliRunner

from campaign.commands import sector
from campaign.rules.sectors.joining import joined
from campaign.rules.sectors.places import numbered
from campaign.rules.sectors.reader import read_sector
from campaign.rules.sectors.worlds import Zone
from campaign.sector_files import read_file
from shipyard.rules.exchange.reading import Unreadable
from tests.campaign.sectors.saved import SAVED

TABS = """# Name: Ember
Name\tHex\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
Tarsk\t0101\tA788899-C\tNS\tRi, O:0304\t\t703\tNa\tF7 V
Møller's "Rest"\t0304\tE000000-0\t\tAs Ba\tA\t004\tNa\tM1 V
417-220\t0810\tX5A5300-2\t\t\tR\t100\tNa\t
"""
COLUMNS = """# Name: Ember

Hex  Name            UWP       Remarks    N B  Z PBG A  Stellar
---- --------------- --------- ---------- - -- - --- -- -------
0101 Tarsk           A788899-C Ri, O:0304 B NS - 703 Na F7 V
0304 Møller's "Rest" E000000-0 As Ba      - -  A 004 Na M1 V
# A comment that quotes 0909 B564755-9
0810 417-220         X5A5300-2            - -  R 100 Na"""
LEGACY = """Ember, as of 1105
# Name: Ember
 1-14: Name
....+....1....+....2....+....3
Tarsk         0101 A788899-C  A Ri, O:0304         703 Na F7 V
Møller's "Rest"0304 E000000-0    As Ba           A  004 Na M1 V
417-220       0810 X5A5300-2                    R100Na
"""


def only(line):
    (world,) = read_sector(line).sector.worlds
    return world


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("text", [TABS, COLUMNS, LEGACY], ids=["tabs", "columns", "legacy"])
def test_each_format_gives_the_same_worlds_however_it_was_saved(text, how):
    reading = read_file(SAVED[how](text))
    assert (reading.sector.name, reading.skipped) == ("Ember", [])
    assert [(w.number, w.name, w.uwp, w.bases, w.zone, w.gas_giants, w.people) for w in reading.sector.worlds] == [
        ("0101", "Tarsk", "A788899-C", "NS", Zone.GREEN, 3, 700_000_000),
        ("0304", 'Møller\'s "Rest"', "E000000-0", "", Zone.AMBER, 4, 0),
        ("0810", "417-220", "X5A5300-2", "", Zone.RED, 0, 1_000),
    ]
    assert reading.sector.worlds[0].remarks == "Ri, O:0304"


@pytest.mark.parametrize(("text", "line"), [(TABS, 3), (COLUMNS, 5), (LEGACY, 5)], ids=["tabs", "columns", "legacy"])
@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [("A788899-C", "A78889-C ", "is not a UWP"), ("0101", "4101", "is not a hex"), ("703", "7#3", "PBG")],
)
def test_a_bad_line_is_reported_by_number_and_the_rest_are_kept(text, line, right, wrong, cause):
    reading = read_sector(text.replace(right, wrong))
    (skipped,) = reading.skipped
    assert (skipped.line, len(reading.sector.worlds)) == (line, 2)
    assert cause in skipped.cause


def test_a_second_world_in_a_hex_names_the_line_of_the_first():
    (skipped,) = read_sector(TABS.replace("0810", "0101")).skipped
    assert str(skipped) == "line 5: Hex 0101 already has a world, on line 3."


def test_a_long_name_may_push_the_columns_along():
    world = read_sector(COLUMNS.replace("Tarsk          ", "Tarsk of the Long Name")).sector.worlds[0]
    assert (world.name, world.bases, world.gas_giants) == ("Tarsk of the Long Name", "NS", 3)


def test_a_hex_in_the_remarks_may_touch_the_zone():
    world = only("Outpost       0130 E573268-5    Lo Ni 0527A  603 Zh")
    assert (world.number, world.zone, world.remarks) == ("0130", Zone.AMBER, "Lo Ni 0527")


@pytest.mark.parametrize(
    ("letter", "allegiance", "bases"), [("B", "Im", "NW"), ("F", "Im", "KM"), ("F", "So", "K"), ("K", "So", "KM")]
)
def test_a_legacy_base_is_read_in_the_letters_of_the_second_survey(letter, allegiance, bases):
    assert only(f"Tarsk 0101 A788899-C  {letter} Ri  703 {allegiance}").bases == bases


@pytest.mark.parametrize("codes", ["???????-? ??? --", "XXXXXXX-X XXX --"])
def test_an_unsurveyed_world_is_kept_and_offers_nothing(codes):
    world = only(f"A-3 0101 {codes}")
    assert (world.name, world.uwp, world.gas_giants) == ("", "???????-?", None)
    assert (world.starport, world.has_water, world.people) == ("X", False, 0)


def test_a_list_from_the_classic_books_marks_gas_giants_with_a_letter():
    text = "Tarsk 0101 A788899-C N Rich. A G\n0102 C100200-8 G\n0103 Dry Rock D100200-8  Poor"
    assert [(w.name, w.bases, w.zone, w.gas_giants) for w in read_sector(text).sector.worlds] == [
        ("Tarsk", "N", Zone.AMBER, 1),
        ("", "", Zone.GREEN, 1),
        ("Dry Rock", "", Zone.GREEN, 0),
    ]


def test_comments_place_and_name_a_sector_and_routes_become_lanes():
    text = "# -3,1\n# Subsector A: Kiln\nHex\tUWP\tRoutes\n0101\tA788899-C\tXb:0102 Xb:Troj-3212\n0102\tC100200-8\t"
    read = read_sector(text).sector
    assert (read.x, read.y, read.subsectors) == (-3, 1, {"A": "Kiln"})
    assert read.lanes == ((numbered("0101", -3, 1), numbered("0102", -3, 1)),)


def test_files_that_do_not_say_where_they_lie_are_laid_side_by_side():
    whole = read_sector(f"{LEGACY}Far 3240 C100200-8 100 Na")
    star_map = joined([read_sector(TABS), read_sector(LEGACY), whole])
    assert [sector.worlds[0].at for sector in star_map.sectors] == [
        numbered("0101"),
        numbered("0901"),
        numbered("0101", 1, 0),
    ]
    with pytest.raises(ValueError, match="Two worlds are in hex 0101"):
        joined([read_sector(f"# 1,1\n{text}") for text in (TABS, LEGACY)])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no worlds"),
        (b"Dear referee,\n", "no worlds"),
        (b"PK\x03\x04", "paste the worlds"),
        (b"\n" * 10_001, "10,000 lines"),
        (b"\nTarsk 0101 A78889-C 703 Na", "line 2: No world could be read"),
    ],
)
def test_a_file_without_worlds_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(data)


def test_the_command_prints_the_worlds_and_names_the_file_and_line_of_a_fault(tmp_path):
    path = tmp_path / "ember.tab"
    path.write_text(TABS.replace("X5A5300-2", "X5"), encoding="utf-8")
    result = CliRunner().invoke(sector, [str(path), "--json"])
    first, _ = json.loads(result.stdout)["worlds"]
    assert first.items() >= {"hex": "0101", "name": "Tarsk", "uwp": "A788899-C", "gas_giants": 3}.items()
    assert f"{path}: passed over line 5" in result.stderr
    assert "Ember: 2 worlds, 2 with a gas giant, 1 with" in CliRunner().invoke(sector, [str(path)]).stdout
    path.write_text("nothing")
    refused = CliRunner().invoke(sector, [str(path)])
    assert (refused.exit_code, f"{path}: line 1" in refused.stderr) == (1, True)
