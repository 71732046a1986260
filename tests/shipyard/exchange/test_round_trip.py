"""Export then import changes no figure."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import asdict, replace

from shipyard.rules.design import MOST_TURRETS, Design
from shipyard.rules.exchange.formats import read_ships
from shipyard.rules.exchange.numbers import to_the_credit
from shipyard.rules.exchange.own_files import write_file
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.usp_writer import usp_block, usp_fleet
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import TOURNAMENT, Fleet, Squadron
from shipyard.rules.record import MOST_AMOUNT
from shipyard.rules.sheet import sheet_of
from shipyard.ship_files import read_file, report
from shipyard.stock import stock_designs
from tests.shipyard.exchange.posts import LANTERN, POSTED, SQUADRON, ships
from tests.shipyard.exchange.test_shipyard_files import COMPONENTS, hgs
from tests.shipyard.test_any_design import values
from tests.shipyard.yard import ship, triples

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
ANY_DESIGN = values(inspect.type_info(Design))
NAMES = st.sampled_from(["Vigil", "1st Strike", "O'Hara & Sons", "Type 4 class", "Crew=9 x2", "Ñandú", "BC-12 Z=40"])


def figures(design):
    printed = asdict(sheet_of(design).figures)
    printed["batteries"] = sorted(tuple(asdict(each).values()) for each in printed["batteries"])
    printed |= {name: to_the_credit(printed[name]) for name in ("price", "cargo", "fuel", "energy")}
    return printed, design.name, design.type_code, design.tons, design.tech_level, profile_of(design).computer


@settings(seeded, max_examples=100)
@given(ANY_DESIGN, NAMES)
def test_any_design_survives_its_file_whole_and_its_usp_block_in_every_figure(design, name):
    assert read_file(write_file(design)).ships[0].design == design
    design = replace(design, printed=None, name=name, fittings=())
    sums = sheet_of(design).sums
    assume(max(sums.price, sums.fuel) <= MOST_AMOUNT and max(sums.crew, sums.passengers, sums.low_berths) <= 10**6)
    assume(sum(each.count for each in sums.batteries) <= MOST_TURRETS)
    (back,) = ships(usp_block(design))
    assert figures(back.design) == figures(design)


@pytest.mark.parametrize("id", stock_designs())
def test_a_stock_design_survives_a_forum(id):
    design = stock_designs()[id]
    for harm in (str.encode, POSTED["collapsed spaces"], POSTED["decimal commas"]):
        (back,) = ships(harm(usp_block(design)))
        assert figures(back.design) == figures(design)


def test_the_block_is_laid_out_as_the_book_has_it():
    turrets = [triples(40, "beam_laser"), triples(4, "sand")]
    grouping = {"batteries": [{"weapon": "beam_laser", "turrets": 1}, {"weapon": "sand", "turrets": 2}]}
    printed = {"price": "20000.5", "crew": 300, "cargo": 10}
    cruiser = ship(name="Pike", type_code="CA", tons=30_000, turrets=turrets, fire_control=grouping, printed=printed)
    assert usp_block(cruiser) == (
        "CA-Pike            CA-M101663-050000-30000-0  MCr20000.5  30000 tons\n"
        "batteries bearing              2     Y        Crew=300.\n"
        "        batteries              2     Z        TL=12.\n"
        "Passengers=0. Low=0. Cargo=10. Fuel=1800. EP=1800. Agility=1. Troops=0.\n"
        "Z=40. Y=36. Beam lasers.\n"
    )


def test_a_fleet_survives_as_text_and_as_a_file():
    designs = [*stock_designs().values(), ship(name="7 of 9")]
    squadrons = tuple(Squadron(design=design, count=n, names=(f"No. {n}",)) for n, design in enumerate(designs, 1))
    fleet = Fleet(name="Everything", limits=TOURNAMENT, squadrons=squadrons)
    assert read_file(write_file(fleet)).fleet == fleet
    back = ships(usp_fleet(fleet))
    assert [(figures(each.design), each.count) for each in back] == [(figures(s.design), s.count) for s in squadrons]


@settings(seeded, max_examples=400)
@given(
    st.sampled_from([LANTERN, SQUADRON, hgs(), COMPONENTS]),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 3), st.text('0019ZAx .,-=\n"\0٣²', max_size=8)), max_size=4),
)
def test_damaged_text_is_read_or_refused_and_what_is_read_can_be_exported(text, slips):
    for place, lost, typed in slips:
        at = place * len(text) // 1000
        text = text[:at] + typed + text[at + lost :]
    found = []
    with suppress(Unreadable):
        found = read_ships(text).ships
    for each in found:
        assert report(each).usp == report(read_ships(usp_block(each.design)).ships[0]).usp
        assert read_file(write_file(each.design)).ships[0].design == each.design
