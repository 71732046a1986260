"""All that the pages, the API and the commands know of a ruleset."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from reprlib import repr as abridged
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from combat.muster import Flotilla, Force, Terms
from combat.rules.aftermath import Reckoning
from combat.rulesets.scenario import Fault, Scenario
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import AnyRuleset

S = TypeVar("S", bound=Struct)


class Choice(NamedTuple):
    """The words for an option that is not just on or off."""

    label: str
    values: Mapping[Any, str]
    hint: str = ""


class Muster(NamedTuple):
    """How fleets of starships are brought to battle."""

    setup: Callable[[Sequence[Force], Terms], Any]
    """With the usual stops and options. `Terms.round_limit` is set. It may raise a ValueError in a player's words."""
    round_limit: int
    most_ships: int
    most_mounts: int
    """Turrets and bays. Both limits are for one side."""
    most_sides: int
    usual_ships: int
    """The most on a side for which it is chosen unasked."""
    secrecy: str
    """A sentence on what each side learns of the other's ships."""


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    rules: AnyRuleset
    """Its setup has `options`, a struct with a default for everything, and `stops` if there is a choice of them."""
    title: str
    """What a battle is called, as it would begin a sentence: "Vector battle"."""
    summary: str
    aftermath: Reckoning
    scenario: type[Scenario]
    faults: Callable[[Any], Iterable[Fault]] = lambda scenario: ()
    """What is wrong with a well-formed scenario. If it finds nothing, what `setup()` raises is the fault."""
    built_in: tuple[str, ...]
    """The ids of files in combat/scenarios/, in the order in which a newcomer should meet them."""
    options: Mapping[str, str | Choice] = field(default_factory=dict)
    """By field, the words on the new-battle form. A plain label is for an option that is on or off."""
    stops: Mapping[str, str] = field(default_factory=dict)
    """By value, the words for each choice of stops."""
    stops_by_web: Callable[[Any], str | None] = lambda options: None
    """Given the options, the stops to use on a clock of hours or days, if not the scenario's."""
    stylesheets: tuple[str, ...] = ()
    """Under static/, for the battle screen. Its script is static/NAME/main.js."""
    manual: tuple[str, ...]
    """The pages of docs/, without ".md", that make up /rules/NAME/."""
    muster: Muster | None = None
    trial_of_vessels: Callable[[Sequence[Flotilla]], Any] | None = None
    """A setup in which two flotillas of vessels meet on even terms."""
    crews: bool = False
    """`combat.crews` can share out its ships by post."""
    map_editor: bool = False
    """The map editor can write its scenarios. The others are edited as text."""
    sketch: Callable[[Any], Any] | None = None
    """A scenario's chart, for templates/combat/sketch.html to draw beside its text."""

    @property
    def name(self) -> str:
        return self.rules.NAME

    @property
    def script(self) -> str:
        return f"{self.name}/main.js"

    @cached_property
    def _setup_types(self) -> dict[str, Any]:
        return {part.name: part.type for part in msgspec.structs.fields(self.rules.SETUP)}

    @property
    def options_type(self) -> Any:
        return self._setup_types["options"]

    def plain_options(self, options: Any = None) -> dict[str, Any]:
        """Every one, as JSON would have it. With none given, the defaults."""
        plain: dict[str, Any] = msgspec.to_builtins(asdict(options or self.options_type()))
        return plain

    def read_options(self, given: Mapping[str, Any]) -> Any:
        try:
            return msgspec.convert(given, self.options_type)
        except msgspec.ValidationError as error:
            known = ", ".join(self.options_type.__struct_fields__)
            raise Refusal(f"The options are malformed. {error}. The {self.name} ruleset has: {known}.") from None

    def arranged(
        self, setup: Any, stops: str | None = None, options: Mapping[str, Any] | None = None, *, by_web: bool = False
    ) -> Any:
        """The setup with these stops, and these options in place of all its own. Raises a Refusal if they clash."""
        changes = {"options": setup.options if options is None else self.read_options(options)}
        if stops := stops or (self.stops_by_web(changes["options"]) if by_web else None):
            if stops not in self.stops:
                choices = f"has these: {', '.join(self.stops)}" if self.stops else "has no choice of them"
                raise Refusal(f"There are no `stops` called {abridged(stops)}. The {self.name} ruleset {choices}.")
            changes["stops"] = msgspec.convert(stops, self._setup_types["stops"])
        return amended(setup, **changes)

    def unusual(self, options: Any) -> list[str]:
        """In words, the options that are not at their defaults."""
        usual, words = self.options_type(), []
        for name, label in self.options.items():
            if (value := getattr(options, name)) == getattr(usual, name):
                continue
            if isinstance(label, Choice):
                words.append(f"{label.label}: {label.values.get(value, value)}")
            else:
                words.append(f"{label}: {'yes' if value else 'no'}")
        return words


@contextmanager
def refusing() -> Iterator[None]:
    """The rules refuse a setup with a ValueError in a player's words."""
    try:
        yield
    except ValueError as error:
        raise Refusal(f"{str(error).rstrip('.')}.") from None


def amended(setup: S, **changes: Any) -> S:
    """Made anew, so that the rules check it."""
    with refusing():
        return type(setup)(**asdict(setup) | changes)
