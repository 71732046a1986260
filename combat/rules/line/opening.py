"""The first state of a line battle."""

from functools import lru_cache
from math import isqrt

from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.line.fight import is_empty
from combat.rules.line.options import Options
from combat.rules.line.orders import CombatOrder, Doctrine, FormationOrder, Posting, Standing, Station
from combat.rules.line.setup import Phase, Setup, ShipPlan
from combat.rules.line.ships import (
    MAIN,
    Figures,
    Interior,
    Ship,
    ShipClass,
    Skills,
    Squadron,
    figures,
    firepower,
)
from combat.rules.line.state import Engagement, State
from combat.rules.line.supply import is_tender
from shipyard.rules.ammunition import COUNTED, expended
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.crew import Skill
from shipyard.rules.profile import Profile, size_code
from tabletop.rules.dice import Dice

_NEW = Condition()


@lru_cache(maxsize=1024)
def under(options: Options, profile: Profile) -> Profile:
    flexible = profile.flexible if options.flexible_batteries else ()
    return replace(profile, flexible=flexible, long_missile_groups=options.long_missile_groups)


@lru_cache(maxsize=1024)
def class_of(profile: Profile) -> ShipClass:
    built = figures(profile, Condition(), Skills())
    return ShipClass(
        name=profile.name,
        tons=profile.tons,
        size=size_code(profile.tons),
        tech_level=profile.tech_level,
        configuration=profile.configuration,
        fibre_optic=profile.fibre_optic,
        batteries=len(armament(profile, Condition()).default),
        weight=isqrt(profile.tons * max(1, firepower(built.batteries, built.computer))),
        built=built,
    )


@lru_cache(maxsize=1024)
def _as_new(profile: Profile, skills: Skills) -> Figures:
    return figures(profile, _NEW, skills, class_of(profile).built)


class Muster:
    """Adds ships to a state. Ids follow the order of arrival, which both sides know."""

    def __init__(self, state: State) -> None:
        self.state = replace(
            state,
            ships=dict(state.ships),
            squadrons=dict(state.squadrons),
            classes=dict(state.classes),
            profiles=dict(state.profiles),
            interiors=dict(state.interiors),
            standing=dict(state.standing),
        )
        self._designs = {(ship.side, state.profiles[ship.design]): ship.design for ship in state.ships.values()}
        self._squadrons = {(squadron.seat, squadron.name): squadron.id for squadron in state.squadrons.values()}

    def design(self, side: str, profile: Profile) -> str:
        """Sides share no class, which would tell each that the other's stocks were like its own."""
        state = self.state
        if (side, profile) not in self._designs:
            id = self._designs[side, profile] = f"c{len(state.classes) + 1}"
            state.classes[id], state.profiles[id] = class_of(profile), profile
        return self._designs[side, profile]

    def squadron(self, side: str, seat: str, name: str, posting: Posting, doctrine: Doctrine) -> str:
        """The orders are those with which it begins, if it is new."""
        state = self.state
        if (seat, name) not in self._squadrons:
            id = self._squadrons[seat, name] = f"q{len(state.squadrons) + 1}"
            state.squadrons[id] = Squadron(id=id, name=name, side=side, seat=seat)
            formation, combat = state.standing[seat].formation, state.standing[seat].combat
            state.standing[seat] = Standing(
                replace(formation, squadrons=formation.squadrons | {id: posting}),
                replace(combat, squadrons=combat.squadrons | {id: doctrine}),
            )
        return self._squadrons[seat, name]

    def add(self, plan: ShipPlan, side: str) -> Ship:
        state, condition = self.state, plan.condition
        design = self.design(side, under(state.options, plan.profile))
        profile, built = state.profiles[design], state.classes[design].built
        station = Station.RESERVE if plan.reserve or not built.fights or is_tender(profile) else Station.LINE
        posting = Posting(station=station, when_empty=bool(plan.aboard))
        doctrine = Doctrine(together=state.options.squadron_fire and profile.small_craft)
        pilot = Skill.PILOT_SMALL_CRAFT if profile.small_craft else Skill.PILOT
        skills = Skills(plan.crew.high_guard_level(Skill.TACTICS), plan.crew.high_guard_level(pilot))
        ship = Ship(
            id=f"s{len(state.ships) + 1}",
            name=plan.name,
            side=side,
            squadron=self.squadron(side, plan.seat, plan.squadron_name, posting, doctrine),
            design=design,
            figures=figures(profile, condition, skills, built) if condition != _NEW else _as_new(profile, skills),
            station=Station.ABOARD if plan.aboard else station,
            fate=End.DESTROYED if Wreckage.VAPORIZED in condition.wreckage else None,
        )
        state.ships[ship.id] = ship
        empty = state.options.count_ammunition and is_empty(profile, condition)
        spent = tuple(expended(condition, weapon) for weapon in COUNTED) if condition != _NEW else ()
        state.interiors[ship.id] = Interior(condition=condition, skills=skills, empty=empty, spent_before=spent)
        return ship


def start(setup: Setup, dice: Dice) -> State:
    sides = {seat.name: seat.side for seat in setup.seats}
    muster = Muster(
        State(
            round=1,
            phase=Phase.FORMATION,
            sides=tuple(dict.fromkeys(sides.values())),
            ships={},
            squadrons={},
            classes={},
            engagements={MAIN: Engagement()},
            sites={site.name: site for site in setup.sites},
            bases=setup.bases,
            options=setup.options,
            playing=tuple(sides),
            profiles={},
            interiors={},
            standing=dict.fromkeys(sides, Standing(FormationOrder(), CombatOrder())),
        )
    )
    planned = [(plan, muster.add(plan, sides[plan.seat])) for plan in setup.ships]
    ids = {(ship.side, ship.name): ship.id for _, ship in planned}
    for plan, ship in planned:
        if plan.aboard:
            muster.state.ships[ship.id] = replace(ship, carrier=ids[ship.side, plan.aboard])
    return replace(muster.state, flaws=tuple(ship.id for plan, ship in planned if plan.flawed))
