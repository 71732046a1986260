"""Orders, results and edits made at random, from what each seat is offered."""

from contextlib import suppress
from copy import copy

import msgspec
from msgspec.structs import replace

from campaign.rules.forces import Force, Stance
from campaign.rules.meetings import Fate
from campaign.rules.orders import Form, Party, Transfer, Wait
from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sides import Side
from campaign.rules.stars import edits, ruleset
from campaign.rules.stars.goods import MEASURES
from campaign.rules.stars.meetings import ShipAfter, StarResult
from campaign.rules.stars.orders import Buy, FleetOrder, Jump, Orders, Travel
from campaign.rules.stars.setup import Charter, Options, Outfit, Setup
from campaign.rules.stars.state import Secret
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Table
from combat.rules.jump import Mishap, Voyage
from shipyard.rules import ammunition, reloading
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Wreckage
from shipyard.rules.design import Fuel
from shipyard.stock import stock_designs
from tabletop.rules.dice import Roll
from tabletop.rules.hexes import disc
from tabletop.rules.ruleset import IllegalEdit
from tests.campaign.rules.drill import MCR, fleet, ship, variant

SIDES = ("Blue", "Red", "Green")
CLASSES = ("patrol-cruiser", "far-trader", "crude", "destroyer", "supply-ship", "missile-cruiser", "ships-boat")


def random_setup(**options):
    chart = StarMap((generate_sector("privateer-2", "A"),))
    designs = {key: stock_designs()[key] for key in CLASSES if key != "crude"}
    designs["crude"] = variant("corsair", name="Crude", fuel=Fuel(scoops=True))
    homes = dict(zip(SIDES, map(chart.find, ("Sarmir", "Almir", "Talor")), strict=True))
    ships = [ship(key, key) for key in CLASSES]
    return Setup(
        charter=Charter(
            star_map=chart,
            sides=tuple(Side(name=side, seats=(side,), capital=at, holds=(at,)) for side, at in homes.items()),
            options=Options(weeks=5_000, **options),
        ),
        outfits={
            side: Outfit(
                credits=20_000 * MCR,
                stipend=60 * MCR,
                designs=designs,
                fleets=(fleet("Light", at, *ships[:3]), fleet("Heavy", at, *ships[3:])),
            )
            for side, at in homes.items()
        },
    )


def _task(rng, view, mine, offered):
    offers = [*offered.refuel, offered.restock, offered.repair, *offered.yard, *offered.other]
    offers = [each for each in offers if not each.why_not and (each.price >= 0 or rng.random() < 0.03)]
    parties = [Party(), Party(depot=True), *(Party(ship=each.name) for each in mine.ships)]
    parties += (Party(fleet=name) for name in offered.neighbours)
    good = rng.choice(list(MEASURES))
    near = [at for at in view.charter.star_map.worlds if at.distance(view.sides[1].capital) <= 3]
    return rng.choice(
        [
            Travel(to=rng.choice(near), unrefined=rng.random() < 0.5, running=rng.random() < 0.2),
            Travel(to=rng.choice(near)),
            Jump(to=mine.at + rng.choice(disc(offered.reach))),
            Transfer(good=good, source=rng.choice(parties), target=rng.choice(parties)),
            Buy(good=good, amount=rng.choice([None, 3]), to_depot=rng.random() < 0.3),
            Wait(),
            *(each.task for each in rng.sample(offers, min(4, len(offers)))),
        ]
    )


def random_orders(rng, war, seat):
    view, choices = war.view(seat), war.choices(seat)
    fleets, forms = {}, []
    for mine in view.forces[0].fleets:
        offered = choices.fleets[mine.name]
        if rng.random() < 0.3:
            name = rng.choice([*offered.neighbours, *offered.neighbours, f"Squadron {rng.randrange(3)}"])
            ships = rng.choice([mine.ships, mine.ships, mine.ships[:1]])
            forms.append(Form(fleet=name, ships=tuple(each.name for each in ships)))
        elif mine.halted or not mine.tasks or rng.random() < 0.2:
            tasks = tuple(_task(rng, view, mine, offered) for _ in range(rng.randint(1, 3)))
            fleets[mine.name] = FleetOrder(tasks=tasks, stance=rng.choice(list(Stance)), press_on=rng.random() < 0.3)
    quotes = [quote.order for yard in choices.yards for quote in yard.quotes if not quote.why_not]
    build = (rng.choice(quotes),) if quotes and rng.random() < 0.03 else ()
    return Orders(form=tuple(forms), fleets=fleets, build=build)


def _mauled(rng, combatant):
    def throw(count):
        dice = tuple(rng.randint(1, 6) for _ in range(count))
        return Roll("", dice, sum(dice))

    profile, condition = combatant.profile, combatant.condition
    batteries = armament(profile, condition).default
    for battery in batteries:
        if battery.weapon in ammunition.COUNTED:
            condition = reloading.after_reloading(profile, ammunition.after_firing(profile, condition, battery), 1, ())
    casualty = Casualty(profile, condition, batteries, (), throw)
    for _ in range(rng.randrange(3)):
        casualty.roll_on(rng.choice([Table.SURFACE, Table.RADIATION]), {"factor": 5})
    return casualty.condition


def random_result(rng, meeting):
    ships = []
    for each in meeting.ships:
        own = next(force.side for force in meeting.forces if force.seat == each.seat)
        condition = _mauled(rng, each)
        fate = rng.choice([*Fate, *[Fate.PRESENT] * 4, *[Fate.WITHDRAWN] * 3])
        fate = Fate.DESTROYED if Wreckage.VAPORIZED in condition.wreckage else fate
        captor = next(force.seat for force in meeting.forces if force.side != own) if fate is Fate.CAPTURED else None
        ships.append(ShipAfter(id=each.id, fate=fate, captor=captor, condition=condition))
    return StarResult(meeting=meeting.id, winner=rng.choice([None, *meeting.sides]), ships=tuple(ships))


def random_edit(rng, war):
    side = rng.choice(war.state.playing)
    force, world = war.state.forces[side], rng.choice(list(war.setup.charter.star_map.worlds))
    name, squadron = rng.choice([*force.ships, "Nobody"]), rng.choice([*force.fleets, "Nothing"])
    home = next(each.capital for each in war.setup.charter.sides if each.name == side)
    if len(force.ships) < 5:
        return edits.Place(side=side, fleet=f"Relief {war.state.turn}", at=home, design=rng.choice(CLASSES), count=2)
    return rng.choice(
        [
            edits.Grant(side=side, credits=rng.randint(-100, 500) * MCR),
            edits.Move(side=side, fleet=squadron, to=home),
            edits.Damage(side=side, ship=name, rolls=1, hull=5),
            edits.SetShip(side=side, ship=name, mend=True, flawed=True),
            edits.Supply(side=side, ship=name, good=rng.choice(list(MEASURES)), amount=rng.randint(-3, 3)),
            edits.Supply(side=side, at=world, good="fuel", amount=50_000),
            edits.SetHolder(at=world, side=side),
            *(random_result(rng, meeting) for meeting in war.state.meetings if not meeting.open),
        ]
    )


def random_week(rng, war):
    """Orders go in unchecked, as a draft does when time runs out."""
    orders = {side: random_orders(rng, war, side) for side in war.state.playing}
    war.took(*ruleset.resolve(war.setup, war.state, orders, war.dice()))
    while meeting := next((each for each in war.state.meetings if each.open), None):
        war.edit(random_result(rng, meeting))
    with suppress(IllegalEdit):
        war.edit(random_edit(rng, war))
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(war.state), type=ruleset.STATE)
    assert stored == war.state
    war.state = stored


def with_other_secrets(war, side):
    """The same war, but every other side has nothing, and every ship of this one is flawed and has misjumped."""
    state, twin = war.state, copy(war)
    doom = Secret(flawed=True, voyage=Voyage(hours=168, mishap=Mishap.FAILED))
    twin.state = replace(
        state,
        forces={name: force if name == side and not state.posts else Force() for name, force in state.forces.items()},
        intelligence={side: state.intelligence[side]},
        posts={name: replace(post, inbound=(), outbound=()) for name, post in state.posts.items() if name == side},
        taken={},
        hits={},
        secrets={side: dict.fromkeys(state.forces[side].ships, doom)},
    )
    twin.records = [record for record in war.records if side in record.seen_by]
    return twin
