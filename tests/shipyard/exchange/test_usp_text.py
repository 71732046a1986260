"""Reading USP blocks."""

from decimal import Decimal

import pytest

from shipyard.rules.exchange.reading import Unreadable
from shipyard.ship_files import read_file, report
from shipyard.text_files import text_of
from tests.shipyard.exchange.posts import LANTERN, POSTED, SAVED, SQUADRON, batteries, one, ships


def block(usp="DD-A1244G2-030000-40003-0", lead="MCr700 1000 tons", counts="1 2 3", rest="TL=13"):
    return f"{usp} {lead}\nbatteries bearing {counts}\nbatteries {counts}\n{rest}\n"


def test_the_books_layout():
    ship = one(LANTERN)
    assert (ship.name, ship.usp, ship.tons, ship.tech_level) == ("Lantern", "CL-C4346F3-460100-54709-0", 3600, 12)
    assert (ship.jump, ship.maneuver, ship.power_plant, ship.armor, ship.agility) == (3, 4, 6, 4, 1)
    assert (ship.cost_mcr, ship.crew, ship.cargo, ship.fuel, ship.energy) == (2950.25, 112, 15.5, 1296, 216)
    assert batteries(ship) == {
        "sand": (6, 3),
        "beam_laser": (5, 2),
        "fusion": (4, 2),
        "particle": (7, 1),
        "missile": (9, 1),
    }


def test_a_fleet_inside_prose_has_its_classes_and_their_numbers():
    anvil, gnat = ships(SQUADRON)
    assert [(s.design.name, s.count, s.line) for s in (anvil, gnat)] == [("Anvil", 3, 4), ("Gnat", 24, 12)]
    assert (anvil.design.role, anvil.design.fuel.drop_tanks, gnat.design.tech_level) == ("Monitors", 7000, 12)
    assert batteries(report(anvil)) == {
        "sand": (4, 11),
        "repulsor": (6, 2),
        "beam_laser": (3, 4),
        "fusion": (4, 4),
        "meson": (12, 1),
        "missile": (3, 30),
    }
    assert report(gnat).power_plant == 10


@pytest.mark.parametrize("harm", [*SAVED, *POSTED])
@pytest.mark.parametrize("text", [LANTERN, SQUADRON], ids=["one", "many"])
def test_a_mangled_post_reads_as_the_clean_one(text, harm):
    def gist(found):
        return [(s.design.name, s.count, s.design.tons, s.design.tech_level, s.design.printed) for s in found]

    assert gist(ships((SAVED | POSTED)[harm](text))) == gist(ships(text))


def test_a_block_run_together_on_one_line():
    assert one(" ".join(LANTERN.split())) == one(LANTERN)


def test_the_shipyard_programs_layout_with_its_second_block_for_drop_tanks():
    text = """\
Ship: Tern
Class: Skua
Type: Raider
Architect: Nobody
Tech Level: 14

USP
         CR-Q1345H4-680600-70J09-0 MCr 61,250.500 80 KTons
Bat Bear             Y     M 1 K   Crew: 1020
Bat                  Z     X 1 W   TL: 14

Cargo: 120.500 Crew Sections: 80 of 13 Frozen Watch Emergency Low: 3 Fuel: 28,000 EP: 4,000 Agility: 2 \
Shipboard Security Detail: 80 Marines: 40 Pulse Lasers
Craft: 2 x 40T Pinnaces, 20 x 10T Fighters, 1 10T Launch Tube
Backups: 1 x Model/8fib Computer 1 x Bridge
Substitutions: W = 26 X = 28 Y = 30 Z = 40

Architects Fee: MCr 612.505   Cost in Quantity: MCr 49,000.400

With Drop Tanks

         CR-Q1234H4-680600-70J09-0 MCr 61,250.500 96 KTons
Bat                  Z     X 1 W   TL: 14
Bat Bear             Y     M 1 K   Crew: 1020
Drop Tanks Cost: MCr 16.000
"""
    first, second = ships(text + "\n" + text.replace("Skua", "Petrel").replace("14", "15"))
    ship, design = report(first), first.design
    assert (ship.name, design.role, ship.tons, ship.cost_mcr, ship.jump) == ("Skua", "Raider", 80_000, 61250.5, 3)
    assert [(b.weapon, b.count, b.bearing) for b in ship.batteries] == [
        ("sand", 40, 30),
        ("pulse_laser", 28, 21),
        ("particle", 1, 1),
        ("missile", 26, 19),
    ]
    assert (design.fuel.drop_tanks, design.printed.troops, design.printed.low_berths) == (16_000, 120, None)
    assert [(craft.count, craft.tons) for craft in design.craft] == [(2, 40), (20, 10)]
    assert (len(design.launch_tubes), {backup.part for backup in design.backups}) == (1, {"bridge", "computer"})
    assert (second.design.name, second.design.tech_level, ship.tech_level) == ("Petrel", 15, 14)


@pytest.mark.parametrize(
    ("usp", "lead", "price", "tons"),
    [
        ("S-1122211", "MCr 28 100 tons", 28, 100),
        ("S-1122211", "MCr 38,138 100 tons", 38.138, 100),
        ("S-1122211", "MCr38.138, 100 dT", 38.138, 100),
        ("S-1122211", "100 tons Cr 29,430,000", 29.43, 100),
        ("C-B122231", "MCr 1.368 2.000 Dton", 1368, 2000),
        ("C-B122231", "MCr 1 368 2 000 Dton", 1368, 2000),
        ("C-A122231", "1,25 KTons, 1 336,5 MCr", 1336.5, 1250),
        ("B-R122264", "MCr 100 100 100 000 tons", 100_100, 100_000),
        ("B-Y122275", "GCr 1,250.125 1.5 MTons", 1_250_125, 1_500_000),
        ("B-Y122275", "TCr 1.250 1 MTons", 1_250_000, 1_000_000),
        ("C-B122231", "MCr900\n2500 tons", 900, 2500),
        ("C-B122231", "\nTonnage: 2,500\nCost: MCr900", 900, 2500),
    ],
)
def test_prices_and_tons(usp, lead, price, tons):
    ship = one(f"{usp}-000000-00000-0 {lead}")
    assert (ship.cost_mcr, ship.tons) == (price, tons)


@pytest.mark.parametrize(
    ("counts", "note", "expected"),
    [
        ("123", "", (1, 2, 3)),
        ("A R Z", "", (10, 25, 33)),
        ("A R Z", "Note: Z=50, R=40.", (10, 40, 50)),
        ("12 1 40", "", (12, 1, 40)),
        ("10 2 30", "", (10, 2, 30)),
        ("010000-20003", "", (1, 2, 3)),
        (".1....2...3", "", (1, 2, 3)),
    ],
)
def test_counts(counts, note, expected):
    ship = one(block("BB-K1244G3-030000-40003-0", "19000 tons", counts, f"TL=13 {note}"))
    assert tuple(each.count for each in ship.batteries) == expected


def test_counts_may_leave_out_the_spinal_mount_or_take_in_the_screens():
    usp = "BB-K1244G3-030100-400J3-0"
    expected = {"sand": (3, 2), "beam_laser": (4, 3), "meson": (18, 1), "missile": (3, 4)}
    assert batteries(one(block(usp, "", "2 3 4"))) == batteries(one(block(usp, "", "2 1 3 1 4"))) == expected


def test_counts_may_be_wrapped_onto_the_next_line():
    assert [each.count for each in one(block(counts="\n2 3 4")).batteries] == [2, 3, 4]


def test_fighter_squadrons_may_be_written_out():
    (carrier,) = ships("CV-R734494-000000-00000-40 100,000 tons")
    assert (carrier.design.fighter_squadrons, carrier.design.tons) == (40, 100_000)


def test_counts_under_their_columns_may_skip_a_weapon():
    text = "           DD-A1244G2-030000-40003-0\nbatteries              2         4"
    assert [each.count for each in one(text).batteries] == [2, 1, 4]


def test_with_only_the_bearing_row_the_totals_follow_from_the_size():
    ship = one("BB-R1244G4-000000-90000-0 100,000 tons TL=15\nbearing E")
    assert [(each.count, each.bearing) for each in ship.batteries] == [(20, 14)]  # 70% bear.


def test_a_bare_usp_says_all_that_was_assumed():
    ship = one("|usp = M-3511111 000000 20000-0")
    assert (ship.tons, ship.tech_level, batteries(ship)) == (300, 9, {"beam_laser": (2, 1)})
    for words in ("no name", "300 tons", "TL9", "one battery", "beam lasers", "price, crew"):
        assert words in " ".join(ship.assumed)


def test_a_wikis_box():
    ship = one("{{Ship\n|name = Otter class boat\n|size = 250\n|TL = B\n|usp = P-2203331-000000-00000-0\n|crew = 6\n}}")
    assert (ship.name, ship.tons, ship.tech_level, ship.crew) == ("Otter", 250, 11, 6)


def test_ships_named_in_a_sentence():
    first, second = ships("I prefer the Otter class, P-4203331-000000-30000-0, to the old P-4202221-000000-30000-0.")
    assert [(each.design.name, each.design.maneuver) for each in (first, second)] == [("Otter", 3), ("P-4202221", 2)]


def test_a_later_mention_is_not_another_ship():
    reading = read_file(f"{LANTERN}\nI think that CL-C4346F3-460100-54709-0 is too slow.".encode())
    assert (len(reading.ships), reading.skipped[0][:7]) == (1, "line 6:")


@pytest.mark.parametrize(
    ("heading", "count"),
    [
        ("12 x Otter", 12),
        ("Otter class (x5)", 5),
        ("One hundred and six Otter class:", 106),
        ("400 ton Otter class", 1),
    ],
)
def test_headings(heading, count):
    (ship,) = ships(f"{heading}\n{block()}")
    assert (ship.design.name, ship.count) == ("Otter", count)


def test_book_2_drive_letters_are_rated_for_the_hull():
    # In 400 tons, D gives 2 and H gives 4.
    ship = one("T-41DHH32-000000-00000-0 400 tons")
    assert (ship.usp, ship.energy) == ("T-4124432-000000-00000-0", 16)
    assert one("T-41DHH32-000000-00000-0 400 tons EP=68").power_plant == 17


def test_where_our_sums_differ_is_reported():
    # A 100-ton cone: hull 11, drives 3 + 9, bridge 0.5, computer 2 and a stateroom 0.5.
    ship = one("Y-1201111-000000-00000-0 MCr30 100 tons TL=9 Crew=1 Fuel=1 EP=1 Agility=1")
    assert [(d.figure, d.printed, d.ours) for d in ship.differences] == [("Price, MCr", "30", "26")]


def test_cargo_with_three_decimals_follows_the_blocks_own_decimal_mark():
    cargoes = [ships(block(lead=f"MCr{p} 1000 tons", rest=f"Cargo={c}")) for p, c in [(7.5, 4.125), ("700,5", "4,125")]]
    assert [ship.design.printed.cargo for (ship,) in cargoes] == [Decimal("4.125")] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: There is no text"),
        ("\n\nDear all, the club meets on Friday.", "line 3: There is no ship"),
        ("The new scout\nusp = S-BL22", "line 2: S-BL22 is a Traveller5"),
        (LANTERN + "DD-A1244G-030000-40003-0", "line 5: .* has 6, 6, 5"),
        ("\n" + block("DD-A1244K2-030000-40003-0"), "line 2: .* the computer is K"),
        (block("DD-A0244G2-030000-40003-0"), "configuration is 0"),
        (block("DD-A1244G2-030000-C0003-0"), "laser factor is C"),
        (block(counts="1 2"), "line 3: The USP has 3 weapons, and this row has 2 counts"),
        (block(counts="1 2 3?"), "line 2: .* should be battery counts"),
        (block(counts="1 0 3"), "line 3: "),
        (block().replace("1 2 3", "1 5 3", 1), "line 2: 5 batteries of beam lasers bear, of only 2"),
        (block(rest="Agility=9"), "line 1: This ship's agility cannot be right. It must be at most 6."),
        (block(lead="MCr2.5 billion, 1000 tons"), "line 1: .* multiplies the price twice"),
        (block(rest="TL=99"), "line 1: This ship's tech level"),
        (block(lead="MCr5 9,000,000 tons"), "line 1: This ship's tons"),
        (block(rest="Fuel=1.2.3"), "line 1: .*1.2.3 is not a number"),
        ("S-1122211-000000-00000-0\n" * 2001, "more than 2,000 ships"),
        ("x" * 2_000_001, "2 MB"),
        ("{\\rtf1 ships}", "Save it as plain text"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_no_ship_is_refused_with_its_line(text, cause):
    with pytest.raises(Unreadable, match=cause):
        ships(text)


@pytest.mark.parametrize(
    "lead",
    [
        "2500 MCr 1200 tons",
        "2,500 MCr  1 200 dtons",
        "1200 tons 2500MCr",
        "1200 tons MCr2500",
        "Cr2.5 billion, 1200 tons",
        "Cr 2,500 million 1200 tons",
        "Cr2500M 1200 tons",
        "2.5 billion Cr 1200 tons",
        "1200 tons, Cost: 2.5 billion",
    ],
)
def test_the_price_is_told_from_the_tons_wherever_its_unit_stands(lead):
    ship = one(block(lead=lead))
    assert (ship.cost_mcr, ship.tons) == (2500, 1200)


@pytest.mark.parametrize("crew", ["12 officers, 30 ratings", "12 officers and 30 men", "42 (12 officers, 30 ratings)"])
def test_a_crew_given_by_rank_is_added_up(crew):
    assert one(block(rest=f"Crew={crew}. TL=13")).crew == 42


@pytest.mark.parametrize("rows", ["Bearing 9 9 8\nTotal A A 8", "bearing: 9 9 8\nMounted: A A 8", "9 98\nA A8 TL=13"])
def test_rows_of_counts_may_have_other_labels_or_none(rows):
    ship = one(f"CL-L1244G3-030000-40003-0 20,000 tons\n{rows}")
    assert [(each.count, each.bearing) for each in ship.batteries] == [(10, 9), (10, 9), (8, 8)]


@pytest.mark.parametrize("words", ["END", "Total cost MCr700", "Total: 700 MCr", "Installed 1105 at Regina"])
def test_words_under_a_usp_are_not_counts(words):
    assert [each.count for each in one(f"DD-A1244G2-030000-40003-0\n{words}").batteries] == [1, 1, 1]


def test_totals_guessed_from_the_bearing_row_are_owned_up_to():
    assert "Only the batteries that bear" in " ".join(one("CL-L1244G3-000000-40000-0\nbearing 9").assumed)


def test_a_figure_taken_from_a_sentence_is_owned_up_to():
    (ship,) = ships(block(rest="TL=13 Crew=20\n\nA later model would have Cargo=300"))
    assert [each[:11] for each in ship.assumed if "sentence" in each] == ["“Cargo=300”"]


@pytest.mark.parametrize("name", ["Élan", "Жук", "Łódź Ünion"])
@pytest.mark.parametrize("heading", ["{} ", "{}\n", "Two {} class escorts:\n"])
def test_a_name_may_begin_with_any_alphabet(name, heading):
    assert one(heading.format(name) + block()).name == name


@pytest.mark.parametrize("name", ["aöAc", "ö’öccAé", "’bÜÜA", "Gökstad"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_is_read_letter_for_letter(name, encoding):
    text = f"{name} {block()}"
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "tail", "cause"),
    [
        ("mac_roman", b"", "line 1: .* is garbled"),
        ("cp437", b"", "line 1: .* is garbled"),
        ("utf-8", b"caf\xe9", "line 1: .* is garbled"),
        ("utf-16-le", b"", "Save it as UTF-8"),
        ("cp1252", b"\x81", "Save it as UTF-8"),
    ],
)
def test_a_file_in_another_encoding_is_refused_before_a_figure_is_cut_short(encoding, tail, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(block(lead="MCr1\u00a0500 1000 tons").encode(encoding) + tail)


@pytest.mark.parametrize(
    ("rest", "name", "value"),
    [
        ("Flight crew=4. Crew=42.", "crew", 42),
        ("Max Agility=4 Agility=2", "agility", 2),
        ("Drop tank fuel=500 Fuel=240", "fuel", 240),
        ("Power Plant Fuel=40 Jump Fuel=200", "fuel", 240),
        ("Power Fuel=40", "fuel", None),
        ("Fuel=0.24 ktons", "fuel", 240),
        ("High Passengers=4. Middle Passengers=6. Low Passengers=20", "passengers", 10),
    ],
)
def test_a_part_is_not_taken_for_the_whole(rest, name, value):
    (ship,) = ships(block(rest=rest))
    assert getattr(ship.design.printed, name) == value


def test_a_figure_given_twice_over_is_owned_up_to():
    assert "“Crew=42” is passed over for the earlier 4." in one(block(rest="Boat crew=4. Crew=42.")).assumed


@pytest.mark.parametrize("lead", ["700 MCr 1000", "1000 MCr 700"])
def test_the_size_code_tells_the_price_from_unlabelled_tons(lead):
    assert one(block(lead=lead)).cost_mcr == 700
