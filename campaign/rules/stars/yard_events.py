"""The news of yards, and of work aboard ship."""

from campaign.rules.events import News, Section, listed
from campaign.rules.ledger import at_a_price
from campaign.rules.stars.ships import Job
from shipyard.rules.digits import counted
from shipyard.rules.do_it_yourself import Throw

JOBS = {
    Job.BUILDING: "building",
    Job.REPAIR: "repairs",
    Job.OVERHAUL: "overhaul",
    Job.REFIT: "refit",
    Job.RETROFIT: "retrofit of flexible batteries",
    Job.RECOMMISSIONING: "recommissioning",
    Job.CREW_RETROFIT: "crew's retrofit of flexible batteries",
}


class WorkBegun(News, frozen=True, tag="work_begun"):
    section = Section.YARDS

    ships: tuple[str, ...]
    job: Job
    price: int
    weeks: int | None

    def words(self, place: str) -> str:
        time = f" It will take {counted(self.weeks, 'week')}." if self.weeks else ""
        return f"Work began at {place} on the {JOBS[self.job]} of {listed(self.ships)}{at_a_price(self.price)}.{time}"

    def would(self, place: str) -> str:
        time = f", in {counted(self.weeks, 'week')}" if self.weeks else ", in as many weeks as the dice decide"
        return f"{JOBS[self.job].capitalize()}: {listed(self.ships)}{at_a_price(self.price)}{time}."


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


class Bought(News, frozen=True, tag="bought"):
    section = Section.YARDS

    ships: tuple[str, ...]
    price: int

    def words(self, place: str) -> str:
        return f"Bought for the starting fleet{at_a_price(self.price)}, and ready at {place}: {listed(self.ships)}."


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
        return f"Lays up {listed(self.ships)}, to save on upkeep."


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


EVENTS = (WorkBegun, WorkDone, Launched, Bought, FlawRolled, LaidUp, Mended, Filed)
