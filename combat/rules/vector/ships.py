"""A ship on the map. Its own side may know all of it."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import globes
from combat.rules.checks import Check
from combat.rules.globes import FULLY_ON
from combat.rules.laying import Declared
from combat.rules.vector.figures import Figures, figures
from combat.rules.vector.gunnery_orders import FireOrder
from combat.rules.vector.options import Options
from combat.rules.vector.orders import DetectionOrder, Plot, Sensor
from combat.rules.vector.setup import NOBODY, Arrival, Post
from combat.rules.vector.standing import Doctrine, Helm
from combat.rules.vector.workload import EXTRA_TASK, Hand, Roster, Task, roster
from shipyard.rules import condition as rules
from shipyard.rules.batteries import Armament, armament
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.crew import QUALITY_SKILL, Crew, Skill
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import ORIGIN, Hex

DOCKED_THRUST = 1
LEAST_TO_DODGE = 100
OTHER_TASKS = 6
GUIDING = 1_000_000
"""The first station of those who fly salvos."""

_NO_LOCK = ((), (Sensor.RADSCANNER,))


class Fate(StrEnum):
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    SURRENDERED = "surrendered"
    CAPTURED = "captured"
    JUMPED = "jumped"
    ABOARD = "aboard"
    """A craft in its carrier."""
    INBOUND = "inbound"
    """Still in jump space."""


OFF_THE_MAP = (Fate.DESTROYED, Fate.JUMPED, Fate.ABOARD, Fate.INBOUND)
DEFEATED = (Fate.DISABLED, Fate.DESTROYED, Fate.SURRENDERED, Fate.CAPTURED)


FAIR_GAME = (None, Fate.DISABLED)
"""A disabled ship may be repaired and fight again, so it may still be attacked."""


class Mooring(Struct, frozen=True):
    partner: str
    leads: bool
    """The pair moves by this ship's plot."""
    complete: bool = False


class Ship(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the battle screen reads has no default, and so is always sent."""

    id: str
    name: str
    side: str
    place: int
    """In its side's order of battle."""
    posts: dict[Post, str]
    profile: Profile
    crew: Crew
    condition: Condition
    figures: Figures
    fate: Fate | None
    """None while it is in action."""
    at: Hex
    vector: Hex
    burn: Hex = ORIGIN
    sensors: tuple[Sensor, ...]
    holds: dict[str, tuple[Sensor, ...]]
    """By contact, the sensors of this ship that hold it."""
    batteries: tuple[Declared, ...] = ()
    last_plot: Plot = Plot()
    last_fire: FireOrder = FireOrder()
    repairs: dict[str, int] = {}
    """Points put into unfinished jobs."""
    rounds_unarmed: int = 0
    options: Options
    turrets: dict[int, str]
    squadron: str | None
    helm: Helm
    doctrine: Doctrine
    guiding: int = 0
    """Salvos that its gunners fly by hand."""
    globe: int
    """The tenths of the time for which its black globe is on."""
    stored: int
    """The energy points in its capacitors."""
    fired_intensely: bool = False
    signals: DetectionOrder = DetectionOrder()
    """This round's radio and transponder."""
    repairing: bool = False
    trades: tuple[Skill, ...] = ()
    """The skills with which it is repairing, if not Engineering alone."""
    led_by: int | None = None
    """The margin of its commander's Leadership check this round."""
    tactics: tuple[int, ...] = ()
    """This round's Tactics margin, and the dice that break a tie."""
    wave: int
    thrust: int
    charge: int = 0
    """Thousandths of a hex of thrust that a weak drive has built up."""
    fall: Hex = ORIGIN
    """Thousandths of a hex of gravity that have built up."""
    landed: str | None
    mark: str | None = None
    """What this round's intent was worked out against."""
    ramming: str | None = None
    """The ship whose hex it has reached."""
    mooring: Mooring | None
    steady: bool = False
    """It is docking, and may not maneuver."""
    boarding: int = 0
    """Rounds for which its boarders have been fighting."""
    captor: str | None = None
    """The side whose boarders took it."""
    astrogating: int = 0
    """Rounds spent on an unhurried jump."""
    carrier: str | None = None
    arrival: Arrival | None = None
    unrefined: bool = False
    cargo: int
    troops: int
    favour: int
    """The referee's modifier to all its checks."""

    @property
    def counter(self) -> Hex:
        return self.at + self.vector

    @property
    def arms(self) -> Armament:
        return armament(self.profile, self.condition)

    @property
    def has_fired(self) -> bool:
        return any(battery.spent for battery in self.batteries)

    @property
    def thousandths(self) -> int:
        """Its acceleration, in thousandths of a G."""
        return 0 if self.fate or self.globe == FULLY_ON else self.figures.acceleration * self.thrust

    @property
    def reach(self) -> int:
        """The hexes by which it can move its counter this round."""
        if self.steady or (self.mooring and not self.mooring.leads):
            return 0
        hexes = (self.thousandths + self.charge) // 1000 if self.thousandths else 0
        return min(hexes, DOCKED_THRUST) if self.mooring else hexes

    @property
    def can_evade(self) -> bool:
        return self.thousandths >= LEAST_TO_DODGE and not self.landed and not self.steady

    @property
    def seats(self) -> set[str]:
        return {*self.posts.values(), *self.turrets.values()} - {NOBODY}

    @property
    def can_see(self) -> bool:
        return bool(self.sensors) and not self.fate and self.globe != FULLY_ON

    @property
    def fit_troops(self) -> int:
        return 0 if Wreckage.TROOPS in self.condition.wreckage else self.troops

    @property
    def has_hands(self) -> bool:
        return self.condition.wounded < self.profile.aboard

    @property
    def short_handed(self) -> int:
        """House: the fit share out the tasks of the wounded, and everyone pays for the average load."""
        wounded = self.condition.wounded
        return -(-EXTRA_TASK * wounded // max(1, self.profile.aboard - wounded))

    @property
    def tasks(self) -> tuple[Task, ...]:
        """Ruling: a task stays with a person until its phase comes round again."""
        duties = {
            self._piloting: self.figures.acceleration,
            Skill.SENSORS: self.sensors,
            Skill.FORCE_FIELD: self.profile.meson_screen,
            Skill.ASTROGATION: self.last_plot.jump,
            Skill.COMMUNICATIONS: self.signals.hail,
        }
        # The first battery at a turret gunner's post stands for all of her mixed weapons.
        guns = {
            b.task[1]: b.task
            for b in reversed(self.batteries)
            if b.factor and (b.target or b.spent) and b.weapon is not Weapon.SAND
        }
        return (
            *((skill, 0) for skill, wanted in duties.items() if wanted),
            *reversed(guns.values()),
            *((Skill.GUNNER_MISSILE, GUIDING + nth) for nth in range(self.guiding)),
            *((trade, 0) for trade in self.trades or (Skill.ENGINEERING,) * self.repairing),
        )

    @property
    def _piloting(self) -> Skill:
        return Skill.PILOT_SMALL_CRAFT if self.profile.small_craft else Skill.PILOT

    def roster(self, task: Task | None = None) -> Roster | None:
        """With the task added if it is new. None when there is plainly an unnamed hand for everything."""
        hands = self.profile.aboard - self.profile.troops
        if (
            not self.crew.people
            and not self.crew.named_only
            and hands > OTHER_TASKS + len(self.batteries) + self.guiding
        ):
            return None
        tasks = self.tasks
        if task and not any(task == had or task[1] == had[1] != 0 for had in tasks):
            tasks += (task,)
        return roster(self.crew, max(1, hands - self.condition.wounded * self.crew.named_only), tasks)

    def check(self, skill: Skill, station: int = 0, /, **modifiers: int) -> Check:
        """`station` tells gunners apart, as `Declared.task` gives it."""
        skill = self._piloting if skill is Skill.PILOT else skill
        crew = self.roster((skill, station) if station or skill is Skill.ENGINEERING else None)
        if crew is None:
            return Check(QUALITY_SKILL[self.crew.quality], **modifiers, referee=self.favour, wounded=self.short_handed)
        hand = crew.rolls(next((task for task in crew.doing if task[1] == station != 0), (skill, station)))
        return self.check_by(crew, hand, skill, **modifiers)

    def check_by(self, crew: Roster, hand: Hand, skill: Skill, /, **modifiers: int) -> Check:
        return Check(
            crew.level(hand, skill),
            **modifiers,
            referee=self.favour,
            wounded=0 if self.crew.named_only else self.short_handed,
            extra_tasks=EXTRA_TASK * max(0, hand.tasks - 1),
            command=crew.command(self.led_by),
        )

    def with_globe(self, tenths: int) -> "Ship":
        tenths = globes.nearest_setting(self.profile, self.condition, tenths)
        return self if tenths == self.globe else replace(self, globe=tenths)

    def drained(self) -> "Ship":
        if not self.stored:
            return self
        return replace(self, stored=max(0, self.stored - globes.drain(self.profile, self.condition, self.globe)))

    def has_lock(self, contact: str) -> bool:
        return self.holds.get(contact, ()) not in _NO_LOCK

    def wrecked(self) -> "Ship":
        return self.in_condition(replace(self.condition, hull_lost=2 * self.figures.full_hull))

    def in_condition(self, condition: Condition) -> "Ship":
        now = figures(self.profile, condition)
        fate = None
        if now.hull <= -now.full_hull or Wreckage.VAPORIZED in condition.wreckage:
            fate = Fate.DESTROYED
        elif self.fate not in FAIR_GAME:
            fate = self.fate
        elif now.hull <= 0 or rules.is_dry(self.profile, condition) or condition.wounded >= self.profile.aboard:
            fate = Fate.DISABLED
        return replace(self, condition=condition, figures=now, fate=fate)
