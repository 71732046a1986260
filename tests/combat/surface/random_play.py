"""Random battles, in which every order is drawn from the choices that were offered."""

from random import Random

import msgspec

from combat.rules.surface import ruleset
from combat.rules.surface.chart import Chart, Shoal
from combat.rules.surface.geometry import Point
from combat.rules.surface.options import Options, Visibility
from combat.rules.surface.orders import FireOrder, Gear, Plot, Shot
from combat.rules.surface.setup import Setup, ShipPlan, Stops, berth_fault
from combat.rules.surface.standing import Doctrine, Helm, Job, Priority, Release, Stance
from shipyard.stock import stock_vessels
from tabletop.rules.codec import Codec
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan

CODEC = Codec(ruleset)
SIZE = 30_000


def near_the_middle(rng, spread):
    return Point(*(SIZE // 2 + rng.randint(-spread, spread) for _ in "xy"))


def random_setup(rng):
    shoals = []
    for _ in range(rng.randint(0, 3)):
        centre = near_the_middle(rng, 3_000)
        outline = tuple(centre.along(bearing, rng.randint(200, 1_200)) for bearing in range(0, 360, 60))
        shoals.append(Shoal(depth=rng.choice((0, 3, 30)), outline=outline))
    chart = Chart(width=SIZE, height=SIZE, shoals=tuple(shoals))
    seats = [SeatPlan(*seat) for seat in (("A", "A"), ("B", "B"), ("A2", "A"), ("C", "C"))][: rng.randint(2, 4)]
    ships, spread = [], rng.choice((400, 2_500))
    for seat in seats:
        for nth in range(rng.randint(1, 3)):
            sheet = rng.choice(list(stock_vessels().values()))
            height = rng.choice((10, 50, 200)) if sheet.kind.flies else -rng.choice((0, 10, 60)) * bool(sheet.depth)
            place = near_the_middle(rng, spread)
            while berth_fault(chart, sheet, place, height):
                place = near_the_middle(rng, 5_000)
            where = {"at": place, "course": rng.randrange(360), "speed": rng.choice((0, 10)), "height": height}
            ships.append(ShipPlan(name=f"{seat.name}-{nth}x", seat=seat.name, sheet=sheet, **where))
    switches = {name: rng.random() < 0.6 for name in ("large_scale", "gentle_collisions", "abandon_ship")}
    switches["replenishment"] = switches["abandon_ship"]
    options = Options(visibility=rng.choice(list(Visibility)), **switches)
    stops = rng.choice(list(Stops))
    return Setup(seats=tuple(seats), ships=tuple(ships), chart=chart, options=options, stops=stops, round_limit=10)


def random_plot(rng, view, id, choice):
    if rng.random() < 0.15:
        return Plot(helm=Helm(stance=rng.choice(list(Stance))))
    out = {g.key: rng.randrange(0, g.most + 1, 10) if g.most else rng.random() < 0.5 for g in choice.gear}
    gear = Gear(**out, tow=rng.choice([None, *choice.tows]))
    height = rng.randrange(choice.limits.lowest, min(choice.limits.highest, choice.limits.lowest + 200) + 1, 10)
    shown = ruleset.preview(view, {"plot": {id: Plot(toward=near_the_middle(rng, 2_000), height=height, gear=gear)}})
    legal, limits = shown.plot[id].plot, shown.plot[id].limits
    quarry = {rng.choice(("ram", "over")): rng.choice(choice.quarries)} if choice.quarries else {}
    course = (view.ships[id].course + rng.randint(-limits.turn, limits.turn)) % 360
    speed = rng.randint(limits.least_speed, limits.most_speed)
    return rng.choice(
        (
            legal,
            Plot(course=course, speed=speed, height=legal.height, gear=gear),
            Plot(height=legal.height, gear=gear, **quarry),
            Plot(speed=choice.limits.least_speed),
        )
    )


def random_fire(rng, view, id, choice):
    if choice.abandon and rng.random() < 0.02:
        return FireOrder(abandon=True)
    if rng.random() < 0.2:
        return FireOrder(doctrine=Doctrine(release=rng.choice(list(Release)), priority=rng.choice(list(Priority))))
    legal = [aim for aim in choice.aims if not aim.why_not]
    rng.shuffle(legal)
    ready = view.ships[id].figures.batteries
    shots = {
        a.weapon: Shot(weapon=a.weapon, target=a.target, mounts=rng.randint(1, ready[a.weapon].ready)) for a in legal
    }
    return FireOrder(
        shots=tuple(shots.values()),
        drops={drop.load: drop.target for drop in choice.drops},
        hands={job: rng.randrange(20) for job in rng.sample(list(Job), 1)},
        priorities=tuple(rng.sample(list(Job), rng.randint(0, 3))),
    )


def random_orders(rng, view, phases):
    offered = ruleset.choices(view, phases)
    return {
        phase: {id: make(rng, view, id, choice) for id, choice in getattr(offered, phase).items()}
        for phase, make in (("plot", random_plot), ("fire", random_fire))
        if phase in phases
    }


def steps(seed, setup=None):
    """For each step its match, the state and commits before it, and the step itself."""
    rng = Random(seed)
    match = Match(ruleset, setup or random_setup(rng), str(seed).encode())
    computer = [seat for seat in match.sides if rng.random() < 0.3]
    step = match.start(computer)
    while not (status := match.status(step.state)).outcome:
        commits = {}
        for seat in status.playing:
            view = match.view(step.state, match.viewer(seat))
            drawn = random_orders(rng, view, match.covered(status))
            for orders in (match.default_orders(view, status), match.suggested_orders(view, status), drawn):
                posted = CODEC.read_orders(msgspec.json.encode(orders))
                assert match.check(view, posted) == [], seed
            if seat not in computer:
                commits[seat] = posted
        before, step = step.state, match.advance(step.state, commits, computer)
        yield match, before, commits, step
