"""Every reader either reads a spoilt file or refuses it with its own error, and never hangs."""

import json
import signal
from contextlib import contextmanager, suppress

import pytest

from campaign import sector_files
from campaign.rules.sectors.joining import joined
from campaign.scenarios.files import read_campaign
from campaign.theatres import register_theatres
from combat.rulesets import register_rulesets
from combat.scenarios.files import ScenarioError, read_scenario
from shipyard import ship_files
from shipyard.rules.exchange.own_files import write_file
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.rules.vessels.reader import read_vessels
from shipyard.rules.vessels.writer import write_vessel
from shipyard.stock import stock_designs
from shipyard.text_files import text_of
from tabletop.rules.verify import Unverified, verify
from tests.campaign.sectors.test_reader import COLUMNS, LEGACY, TABS
from tests.campaign.wars import SMALL_WAR, at_war
from tests.fuzz.mangling import chances, mangled_json, mangled_text
from tests.plumbing.clients import battle
from tests.plumbing.programs import ROOT
from tests.shipyard.exchange.posts import LANTERN, SQUADRON
from tests.shipyard.exchange.test_shipyard_files import COMPONENTS, hgs

HANG_CPU_SECONDS = 10


class Hung(BaseException):
    pass


@contextmanager
def watched(given, folder):
    """Keeps the input at fault, and stops a reader that hangs."""

    def stop(*_):
        raise Hung

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_CPU_SECONDS)
    try:
        yield
    except (Exception, Hung) as error:
        (folder / "input").write_bytes(given)
        raise AssertionError(f"The input is in {folder / 'input'}") from error
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def texts(pattern):
    return [path.read_text() for path in sorted(ROOT.glob(pattern))]


def ships(data):
    return [ship_files.report(ship) for ship in ship_files.read_file(data).ships]


def vessels(data):
    return [write_vessel(vessel) for vessel in read_vessels(text_of(data))]


def sector(data):
    reading = sector_files.read_file(data)
    return joined([reading]), [sector_files.report(world) for world in reading.sector.worlds]


DESIGNS = stock_designs().values()
READERS = {
    "usp": (ships, Unreadable, 150, lambda: [LANTERN, SQUADRON] * 5 + [usp_block(design) for design in DESIGNS]),
    "hgs": (ships, Unreadable, 150, lambda: [hgs(), hgs(), COMPONENTS]),
    "design": (ships, Unreadable, 100, lambda: [write_file(design).decode() for design in DESIGNS]),
    "vessel": (vessels, Unreadable, 150, lambda: texts("shipyard/stock_vessels/*.txt")),
    "sector": (sector, Unreadable, 150, lambda: [TABS, COLUMNS, LEGACY]),
    "scenario": (lambda data: read_scenario(data, "f"), ScenarioError, 60, lambda: texts("combat/scenarios/*.toml")),
    "campaign": (
        lambda data: read_campaign(data, "f"),
        ScenarioError,
        30,
        lambda: [SMALL_WAR.read_text(), *texts("campaign/scenarios/*.toml")],
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_file_is_read_or_refused(name, tmp_path):
    read, refusal, count, samples = READERS[name]
    samples, refused = samples(), []
    assert read(samples[0].encode())
    for chance in chances(name, count):
        data = mangled_text(chance, chance.choice(samples))
        with watched(data, tmp_path):
            try:
                read(data)
            except refusal as error:
                refused.append(str(error))
    assert refused
    assert all(refused)


@pytest.mark.parametrize("part", ["a", '"a.\\""', " 'a' "])
@pytest.mark.parametrize("place", ["{} = 1", "[{}]", "seats = {{ {} = 1 }}"])
def test_a_dotted_key_that_would_swamp_the_parser_is_refused(part, place):
    text = 'title = "Deep"\n' + place.format(".".join([part] * 101))
    for read in (read_scenario, read_campaign):
        with pytest.raises(ScenarioError, match=r"^f: line 2: A dotted key may have at most 100 parts$"):
            read(text.encode(), "f")


def exports(server):
    for scenario in ("duel", "cruiser-duel", "gun-duel", "galleys"):
        game = battle(server, scenario, referee=True)
        for step in (1, 2):
            for seat in game.seats:
                seat.commit(step, **seat.get("?suggest=1")["suggested_orders"] or {})
            game.referee.reach(step + 1)
        yield game
    war = at_war(server)
    yield war


def test_a_spoilt_export_is_verified_or_refused(target, tmp_path):
    register_rulesets()
    register_theatres()
    samples = []
    for game in exports(target):
        game.referee.act("roll").raise_for_status()
        game.referee.act("end", winner=None).raise_for_status()
        samples.append(game.referee.get("export/"))
        assert verify(json.dumps(samples[-1])).not_rerun is None
    for chance in chances("export", 30):
        export = chance.choice(samples)
        part = chance.choice(["setup", "steps", chance.choice(list(export))])
        text = json.dumps(export | {part: mangled_json(chance, export[part])})
        with watched(text.encode(), tmp_path), suppress(Unverified):
            verify(text)
