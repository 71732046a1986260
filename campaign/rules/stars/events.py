"""The news of a star campaign, beyond what any theatre has."""

from campaign.rules import events
from campaign.rules.events import News, Section, listed
from campaign.rules.ledger import at_a_price, money
from campaign.rules.stars import yard_events
from campaign.rules.stars.orders import Source
from combat.rules.jump import Mishap, Voyage
from shipyard.rules.digits import counted

SOURCES = {
    Source.DEPOT: "from the depot",
    Source.REFINED: "refined from the starport",
    Source.UNREFINED: "unrefined from the starport",
    Source.OCEAN: "from the ocean",
    Source.GAS_GIANT: "from the gas giant",
}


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
        return f"{self.fleet} took on {self.fuel} at {place}, {SOURCES[self.source]}{at_a_price(self.price)}."

    def would(self, place: str) -> str:
        return f"Takes on {self.fuel} at {place}, {SOURCES[self.source]}{at_a_price(self.price)}."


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
        took = f"{self.fleet} took on {listed(self.goods, 9)} at {place}{at_a_price(self.price)}."
        return took + (f" It still lacks {listed(self.short, 9)}." if self.short else "")

    def would(self, place: str) -> str:
        takes = f"Takes on {listed(self.goods, 9)}{at_a_price(self.price)}." if self.goods else ""
        return f"{takes} Not to be had here: {listed(self.short, 9)}.".strip() if self.short else takes


class Sold(News, frozen=True, tag="sold"):
    section = Section.SUPPLY

    what: str
    price: int

    def words(self, place: str) -> str:
        return f"Sold at {place}: {self.what}{at_a_price(self.price)}."

    def would(self, place: str) -> str:
        return f"Sells {self.what}{at_a_price(self.price)}."


class Hired(News, frozen=True, tag="hired"):
    section = Section.SUPPLY

    ship: str
    tons: int
    passengers: int
    price: int
    mail: bool = False

    def words(self, place: str) -> str:
        return f"{self.ship} took on {self._load} at {place}, worth {money(self.price)} at the next starport."

    def would(self, place: str) -> str:
        return f"{self.ship} takes on {self._load}, worth {money(self.price)} at the next starport."

    @property
    def _load(self) -> str:
        freight = f"{counted(self.tons, 'ton')} of freight"
        return f"{'the mail, ' * self.mail}{freight} and {counted(self.passengers, 'passenger')}"


class Paid(News, frozen=True, tag="paid"):
    section = Section.ACCOUNTS

    ship: str
    price: int

    def words(self, place: str) -> str:
        return f"Fares for {self.ship} at {place}: {money(self.price)}."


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


class HavenChosen(News, frozen=True, tag="haven_chosen"):
    battle: str
    haven: str | None

    def words(self, place: str) -> str:
        where = f"make for {self.haven}" if self.haven else "go where their captains think best"
        return f"Ships that jump out of the battle of {self.battle} are to {where}."


EVENTS: tuple[type[News], ...] = (
    *events.EVENTS,
    *yard_events.EVENTS,
    *(Jumped, JumpCheck, SecretRoll, Voyaged, Arrived, Misjumped, Lost, Harmed, Departed, Refuelled, RanDry, Stocked),
    *(Sold, InDebt, Bombarded, Hired, Paid, HavenChosen),
)
