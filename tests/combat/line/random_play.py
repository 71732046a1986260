"""Random fleets, and random orders from among those that are offered."""

from msgspec.structs import replace

from combat.rules.line import referee, ruleset
from combat.rules.line.options import Options
from combat.rules.line.orders import (
    RULES,
    BatteryOrder,
    BreakOff,
    CombatOrder,
    Doctrine,
    FormationOrder,
    Posting,
    Range,
    Spread,
    Station,
    Warheads,
)
from combat.rules.line.setup import Setup, ShipPlan, Stops
from combat.rules.sites import Site
from shipyard.rules.condition import System
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.weapons import Weapon
from shipyard.stock import stock_designs
from tabletop.rules.ruleset import SeatPlan

DESIGNS = [design for design in stock_designs().values() if design.tons <= 50_000]


def maybe(rng, chance=0.15):
    return rng.random() < chance


def random_setup(rng):
    seats = [SeatPlan(name, name.split()[0]) for name in ("Navy", "Raider", *["Navy Two"] * maybe(rng, 0.3))]
    ships = []
    for seat in seats:
        for nth in range(rng.randint(1, 3)):
            profile = profile_of(rng.choice(DESIGNS))
            if maybe(rng):
                profile = replace(profile, black_globe=rng.randint(1, 4), deadfall=100, frozen_watches=1)
            like = {"seat": seat.name, "squadron": f"Q{nth}", "crew": Crew(quality=rng.choice(list(Quality)))}
            names = [f"{seat.name} {nth}.{n}" for n in range(rng.randint(1, 3))]
            ships += [ShipPlan(name=name, profile=profile, flawed=maybe(rng, 0.3), **like) for name in names]
            fighter = replace(
                ships[-1], profile=profile_of(stock_designs()["fighter"]), squadron="Wing", aboard=names[0]
            )
            ships += [replace(fighter, name=f"{names[0]} F{n}") for n in range(3 * (profile.tons > 100 and maybe(rng)))]
    return Setup(
        seats=tuple(seats),
        ships=tuple(ships),
        sites=(Site(name="Port", side="Raider", defence=rng.randint(0, 9)),) * maybe(rng, 0.25),
        options=Options(**{name: maybe(rng, 0.7) for name in Options.__struct_fields__}),
        stops=rng.choice(list(Stops)),
        round_limit=8,
    )


def random_orders(rng, view, phases):
    choices = ruleset.choices(view, phases)
    own = [ship for ship in view.led_by(view.seat) if maybe(rng)]
    orders = {}
    if "formation" in phases:
        squadrons = {id: _posting(rng, menu) for id, menu in choices.squadrons.items() if maybe(rng, 0.6)}
        ships = {ship.id: _posting(rng, choices.squadrons[ship.squadron]) for ship in own}
        orders["formation"] = FormationOrder(range=rng.choice([None, *Range]), squadrons=squadrons, ships=ships)
    if "combat" in phases:
        squadrons = {id: _doctrine(rng, view, menu) for id, menu in choices.squadrons.items() if maybe(rng, 0.6)}
        ships = {ship.id: _doctrine(rng, view, choices.squadrons[ship.squadron]) for ship in own}
        shown = ruleset.preview(view, {"combat": CombatOrder(ships=ships)}).batteries
        for ship in own:
            attacks = choices.squadrons[ship.squadron].weapons
            by_hand = {
                (b.weapon, b.turrets): _target(rng, view) if b.weapon in attacks else None
                for b in shown[ship.id]
                if b.post is not None and maybe(rng, 0.3)
            }
            batteries = tuple(
                BatteryOrder(weapon=w, turrets=turrets, target=at) for (w, turrets), at in by_hand.items()
            )
            ships[ship.id] = replace(ships[ship.id], batteries=batteries)
        orders["combat"] = CombatOrder(squadrons=squadrons, ships=ships)
    return orders


def _posting(rng, menu):
    station = rng.choice(menu.stations) if maybe(rng, 0.4) else Station.LINE
    return Posting(station=station, fall_back=rng.choice((0, 1, 50, 100)), when_empty=maybe(rng, 0.5))


def _target(rng, view):
    enemies = [id for id, piece in (view.ships | view.squadrons).items() if piece.side != view.side]
    return rng.choice([None, *RULES, *enemies])


def _doctrine(rng, view, menu):
    return Doctrine(
        target=_target(rng, view),
        targets={weapon: _target(rng, view) for weapon in menu.weapons if maybe(rng)},
        spread=rng.choice(list(Spread)),
        defence=rng.choice((0, 50, 100)),
        sand=not maybe(rng),
        warheads=rng.choice(list(Warheads)),
        intense=rng.choice([0, *menu.intense]),
        grouping={weapon: rng.choice(each).turrets for weapon, each in menu.groupings.items() if maybe(rng, 0.5)},
        priority=tuple(rng.sample(list(Weapon), rng.randint(0, 2))),
        together=menu.together and maybe(rng, 0.7),
        racks_cast_sand=menu.racks_cast_sand and maybe(rng, 0.3),
        split=rng.randint(1, menu.split),
        emergency=maybe(rng),
        globe=rng.choice(menu.globe),
        break_off=rng.choice(list(BreakOff)) if maybe(rng, 0.1) else None,
        save_cripples=maybe(rng),
        pursue=maybe(rng, 0.6),
        board=not maybe(rng),
        resupply=not maybe(rng),
        bombard=rng.choice([None, *menu.bombards]),
    )


def random_edit(rng, setup, state):
    ship, seat = rng.choice(list(state.ships)), rng.choice(setup.seats).name
    return rng.choice(
        [
            referee.AddShip(name=f"Added {len(state.ships)}", seat=seat, like=ship),
            referee.PostShip(ship, rng.choice(list(Station))),
            referee.DamageShip(ship, rng.choice(list(System)), rng.randint(-3, 9)),
            referee.MendShip(ship),
            referee.RestockShip(ship),
            referee.RemoveShip(ship),
            referee.FlawShip(ship),
            referee.GrantModifier(ship, rng.randint(-3, 3)),
            referee.HandShip(ship, seat),
            referee.SetRange(rng.choice(list(Range))),
            referee.ChangeOptions(replace(state.options, split_bays=False, squadron_fire=False, racks_fire_sand=False)),
        ]
    )
