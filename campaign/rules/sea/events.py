"""The news of the sea."""

from campaign.rules import events
from campaign.rules.events import News, Section, listed
from campaign.rules.ledger import money
from shipyard.rules.digits import counted


class Sailed(News, frozen=True, tag="sailed"):
    fleet: str
    hexes: int
    speed: int
    towed: tuple[str, ...] = ()

    def words(self, place: str) -> str:
        tow = f", with {listed(self.towed)} in tow" if self.towed else ""
        return f"{self.fleet} made {counted(self.hexes, 'hex', 'hexes')} at {self.speed} km/h to {place}{tow}."


class Loaded(News, frozen=True, tag="loaded"):
    section = Section.SUPPLY

    fleet: str
    goods: tuple[str, ...]
    price: int = 0
    short: tuple[str, ...] = ()
    """What it wanted and could not get."""

    def _tail(self, lacks: str) -> str:
        price = f", for {money(self.price)}" * bool(self.price)
        return price + (f". {lacks} {listed(self.short)}" if self.short else "")

    def words(self, place: str) -> str:
        return f"{self.fleet} took on {listed(self.goods or ['nothing'], 5)} at {place}{self._tail('It lacks')}."

    def would(self, place: str) -> str:
        return f"Takes on {listed(self.goods or ['nothing'], 5)}{self._tail('It will still lack')}."


class Landed(News, frozen=True, tag="landed"):
    section = Section.SUPPLY

    fleet: str
    goods: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"{self.fleet} landed {listed(self.goods)} at {place}."

    def would(self, place: str) -> str:
        return f"Lands {listed(self.goods)} at {place}."


class Docked(News, frozen=True, tag="docked"):
    section = Section.YARDS

    ships: tuple[str, ...]
    price: int

    def words(self, place: str) -> str:
        return f"{listed(self.ships)} came out of dock at {place}, mended for {money(self.price)}."

    def would(self, place: str) -> str:
        return f"Mends {listed(self.ships)} for {money(self.price)}."


class Hungry(News, frozen=True, tag="hungry"):
    section = Section.SUPPLY
    startling = True

    ships: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"Rations have run out in {listed(self.ships)}, at {place}."


class Starved(News, frozen=True, tag="starved"):
    section = Section.SUPPLY

    fleet: str
    hands: int

    def words(self, place: str) -> str:
        return f"{self.fleet} lost {counted(self.hands, 'hand')} to hunger."


EVENTS: tuple[type[News], ...] = (*events.EVENTS, Sailed, Loaded, Landed, Docked, Hungry, Starved)
