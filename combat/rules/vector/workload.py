"""Who aboard does each task, and what it costs them to do more than one."""

from functools import lru_cache

from msgspec import Struct

from shipyard.rules.crew import QUALITY_SKILL, UNSKILLED, Crew, Person, Skill

EXTRA_TASK = -2
UNLED = -1
INSPIRING_MARGIN = 5

Task = tuple[Skill, int]
"""A skill, and which of several stations that need it."""


class Hand(Struct):
    person: Person | None
    """None for an unnamed hand."""
    tasks: int = 0


class Roster:
    def __init__(self, crew: Crew, hands: int, tasks: tuple[Task, ...]) -> None:
        self._crew = crew
        self._named = [Hand(person) for person in crew.people[:hands]]
        self._unnamed = [Hand(None) for _ in range(0 if crew.named_only else min(hands - len(self._named), len(tasks)))]
        idle = self._unnamed[::-1]
        self._commander = max(
            self._skilled(Skill.LEADERSHIP), key=lambda h: self.level(h, Skill.LEADERSHIP), default=None
        )
        self.doing: dict[Task, Hand] = {}
        for task in tasks:
            free = [hand for hand in self._skilled(task[0]) if not hand.tasks]
            hand = self._best(free, task[0]) if free else idle.pop() if idle else self._best(self._everyone, task[0])
            hand.tasks += 1
            self.doing[task] = hand

    @property
    def _everyone(self) -> list[Hand]:
        return self._named + self._unnamed or [Hand(Person(name="Nobody"))]

    def _skilled(self, skill: Skill) -> list[Hand]:
        return [hand for hand in self._named if hand.person and hand.person.level(skill)]

    def _best(self, hands: list[Hand], skill: Skill) -> Hand:
        """Other things being equal, the commander is left free to command."""
        return max(hands, key=lambda h: (self.level(h, skill) + EXTRA_TASK * h.tasks, h is not self._commander))

    def level(self, hand: Hand, skill: Skill) -> int:
        return hand.person.level(skill) or UNSKILLED if hand.person else QUALITY_SKILL[self._crew.quality]

    def rolls(self, task: Task) -> Hand:
        """Whoever has the task or, if the check is no task, whoever is best at it."""
        return self.doing.get(task) or self._best(self._skilled(task[0]) or self._everyone, task[0])

    def sensor_operators(self, sensors: int) -> list[tuple[Hand, int]]:
        """Who works each sensor, and how many that person works. Idle named operators help where they do better."""
        first = self.rolls((Skill.SENSORS, 0))
        idle = (hand for hand in self._skilled(Skill.SENSORS) if not hand.tasks and hand is not self._commander)
        hands = [first, *(hand for hand in idle if hand is not first)]
        skills = [self.level(hand, Skill.SENSORS) + EXTRA_TASK * max(0, hand.tasks - 1) for hand in hands]
        dealt: list[int] = []
        for _ in range(sensors):
            dealt.append(
                max(range(len(hands)), key=lambda n: (skills[n] + EXTRA_TASK * dealt.count(n), n not in dealt))
            )
        return [(hands[n], dealt.count(n)) for n in dealt]

    @property
    def free_commander(self) -> Hand | None:
        return self._commander if self._commander and not self._commander.tasks else None

    def command(self, margin: int | None) -> int:
        """What this round's Leadership check, if there was one, does for everyone."""
        led = -1 if margin is None or not self.free_commander else margin
        if led < 0 and sum(hand.tasks > 1 for hand in self._everyone) >= 2:
            return UNLED
        return int(led >= INSPIRING_MARGIN)


roster = lru_cache(maxsize=1024)(Roster)
