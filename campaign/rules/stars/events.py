"""The news of a star campaign, beyond what any theatre has."""

from campaign.rules import events
from campaign.rules.events import News, Section, listed
from campaign.rules.ledger import money
from campaign.rules.stars.orders import Source
from campaign.rules.stars.ships import Job
from combat.rules.jump import Mishap, Voyage
from shipyard.rules.digits import counted
from shipyard.rules.do_it_yourself import Throw

SOURCES = {
    Source.DEPOT: "from the depot",
    Source.REFINED: "refined from the starport",
    Source.UNREFINED: "unrefined from the starport",
    Source.OCEAN: "from the ocean",
    Source.GAS_GIANT: "from the gas giant",
}
JOBS = {
    Job.BUILDING: "building",
    Job.REPAIR: "repairs",
    Job.OVERHAUL: "overhaul",
    Job.REFIT: "refit",
    Job.RETROFIT: "retrofit of flexible batteries",
    Job.RECOMMISSIONING: "recommissioning",
    Job.CREW_RETROFIT: "crew's retrofit of flexible batteries",
}


def _for(price: int) -> str:
    return f" for {money(price)}" if price else ""


class Jumped(News, frozen=True, tag="jumped"):
    fleet: str
    destination: str
    parsecs: int

    def words(self, place: str) -> str:
        if not self.parsecs:
            return f"{self.fleet} made a micro-jump at {place}."
        return f"{self.fleet} jumped from {place} for {self.destination}, {counted(self.parsecs, 'parsec')} away."

    def would(self, place: str) -> str:
        return f"Jumps {counted(self.parsecs, 'parsec')} to {self.destination}."


class JumpCheck(News, frozen=True, tag="jump_check"):
    ship: str
    skill: str
    success: bool

    def words(self, place: str) -> str:
        return f"{self.ship} {'passed' if self.success else 'failed'} its {self.skill} check for the jump."


class SecretRoll(News, frozen=True, tag="secret_roll"):
    ship: str
    purpose: str

    def words(self, place: str) -> str:
        return f"{self.ship} rolled {sum(self.dice)} for {self.purpose.replace('_', ' ')}."


class Voyaged(News, frozen=True, tag="voyaged"):
    """For the referee, as the jump is made."""

    ship: str
    voyage: Voyage

    def words(self, place: str) -> str:
        disaster = f", with a disaster ({self.voyage.disaster})" if self.voyage.disaster else ""
        return f"In secret: the jump of {self.ship} ends in {self.voyage.mishap or 'no mishap'}{disaster}."


class Arrived(News, frozen=True, tag="arrived"):
    fleet: str

    def words(self, place: str) -> str:
        return f"{self.fleet} came out of jump at {place}."


class Misjumped(News, frozen=True, tag="misjumped"):
    startling = True

    fleet: str
    ships: tuple[str, ...]
    mishap: Mishap
    days_out: int = 0

    def words(self, place: str) -> str:
        what = {
            Mishap.NO_JUMP: f"failed to jump, staying at {place}",
            Mishap.MISEXIT: f"came out {counted(self.days_out, 'day')} from {place}, too far out to act this week",
            Mishap.STARTING_SYSTEM: f"came out far off in the system of {place}, where the jump began",
            Mishap.FAILED: f"spent a week in jump and came out again at {place}",
            Mishap.MISDIRECTED: f"misjumped to {place}",
        }
        return f"{listed(self.ships)} ({self.fleet}) {what[self.mishap]}."


class Lost(News, frozen=True, tag="lost"):
    startling = True

    ships: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"Nothing more has been heard of {listed(self.ships)} since the jump from {place}."


class Harmed(News, frozen=True, tag="harmed"):
    startling = True

    ship: str
    result: str
    harm: str

    def words(self, place: str) -> str:
        return f"{self.ship} is damaged. {self.result}{f': {self.harm}' if self.harm else ''}."


class Departed(News, frozen=True, tag="departed"):
    section = Section.INTELLIGENCE

    other: str
    tons: int
    heading: str

    def words(self, place: str) -> str:
        return f"About {self.tons:,} tons of {self.other} shipping jumped out of {place}, heading {self.heading}."


class Refuelled(News, frozen=True, tag="refuelled"):
    section = Section.SUPPLY

    fleet: str
    fuel: str
    source: Source
    price: int

    def words(self, place: str) -> str:
        return f"{self.fleet} took on {self.fuel} at {place}, {SOURCES[self.source]}{_for(self.price)}."

    def would(self, place: str) -> str:
        return f"Takes on {self.fuel} at {place}, {SOURCES[self.source]}{_for(self.price)}."


class RanDry(News, frozen=True, tag="ran_dry"):
    section = Section.SUPPLY
    startling = True

    fleet: str
    ships: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"{listed(self.ships)} ({self.fleet}) ran out of fuel at {place}, and cannot fight until refuelled."


class Stocked(News, frozen=True, tag="stocked"):
    section = Section.SUPPLY

    fleet: str
    goods: tuple[str, ...]
    price: int
    short: tuple[str, ...] = ()

    def words(self, place: str) -> str:
        if not self.goods:
            return f"{self.fleet} could not get {listed(self.short or ('anything',), 9)} at {place}."
        took = f"{self.fleet} took on {listed(self.goods, 9)} at {place}{_for(self.price)}."
        return took + (f" It still lacks {listed(self.short, 9)}." if self.short else "")

    def would(self, place: str) -> str:
        takes = f"Takes on {listed(self.goods, 9)}{_for(self.price)}." if self.goods else ""
        return f"{takes} Not to be had here: {listed(self.short, 9)}.".strip() if self.short else takes


class Sold(News, frozen=True, tag="sold"):
    section = Section.SUPPLY

    what: str
    price: int

    def words(self, place: str) -> str:
        return f"Sold at {place}: {self.what}{_for(self.price)}."

    def would(self, place: str) -> str:
        return f"Sells {self.what}{_for(self.price)}."


class WorkBegun(News, frozen=True, tag="work_begun"):
    section = Section.YARDS

    ships: tuple[str, ...]
    job: Job
    price: int
    weeks: int | None

    def words(self, place: str) -> str:
        time = f" It will take {counted(self.weeks, 'week')}." if self.weeks else ""
        return f"Work began at {place} on the {JOBS[self.job]} of {listed(self.ships)}{_for(self.price)}.{time}"

    def would(self, place: str) -> str:
        time = f", in {counted(self.weeks, 'week')}" if self.weeks else ", in as many weeks as the dice decide"
        return f"{JOBS[self.job].capitalize()}: {listed(self.ships)}{_for(self.price)}{time}."


class WorkDone(News, frozen=True, tag="work_done"):
    section = Section.YARDS

    ships: tuple[str, ...]
    job: Job
    throws: tuple[Throw, ...] = ()

    def words(self, place: str) -> str:
        empty = " A new ship has fuel and crew, but no ammunition." * (self.job is Job.BUILDING)
        return f"Finished at {place}: the {JOBS[self.job]} of {listed(self.ships)}.{empty}"


class Launched(WorkDone, frozen=True, tag="launched"):
    startling = True


class FlawRolled(News, frozen=True, tag="flaw_rolled"):
    """For the referee alone."""

    section = Section.YARDS

    ship: str
    throws: tuple[Throw, ...]

    def words(self, place: str) -> str:
        flawed = any(throw.success for throw in self.throws)
        return f"In secret: the crew's work on {self.ship} will have {'a' if flawed else 'no'} fatal flaw."


class LaidUp(News, frozen=True, tag="laid_up"):
    section = Section.YARDS

    ships: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"Laid up in ordinary at {place}: {listed(self.ships)}."

    def would(self, place: str) -> str:
        return f"Lays up {listed(self.ships)}, at a tenth of the upkeep."


class Mended(News, frozen=True, tag="mended"):
    section = Section.YARDS

    ship: str
    what: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"The crew of {self.ship} patched up its {listed(self.what)}."


class Filed(News, frozen=True, tag="filed"):
    section = Section.YARDS

    design: str

    def words(self, place: str) -> str:
        return f"The plans of the {self.design} class are on file."


class InDebt(News, frozen=True, tag="in_debt"):
    section = Section.ACCOUNTS
    startling = True

    def words(self, place: str) -> str:
        return "The treasury is overdrawn. Nothing can be bought or built until it is not."


class Bombarded(News, frozen=True, tag="bombarded"):
    section = Section.WAR
    startling = True

    attacker: str
    attacks: int
    """None were made in a week of siege."""
    hits: int
    capitulates: bool
    razed: bool

    def words(self, place: str) -> str:
        what = f"bombarded {place} with {counted(self.attacks, 'attack')}" if self.attacks else f"is starving {place}"
        end = " Its starport is destroyed." if self.razed else " It capitulates." if self.capitulates else ""
        return f"{self.attacker} {what}. It has now taken {counted(self.hits, 'hit')}.{end}"


EVENTS: tuple[type[News], ...] = (
    *events.EVENTS,
    *(Jumped, JumpCheck, SecretRoll, Voyaged, Arrived, Misjumped, Lost, Harmed, Departed, Refuelled, RanDry, Stocked),
    *(Sold, WorkBegun, WorkDone, Launched, FlawRolled, LaidUp, Mended, Filed, InDebt, Bombarded),
)
SECTIONS = {str(event.__struct_config__.tag): event.section for event in EVENTS}
"""By kind, where an event belongs in the week's news."""
