"""Orders for sensors and the helm, drawn at random. What the choices do not list is tried, and kept if legal."""

from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.orders import BEST, DetectionOrder, Intent, JumpOrder, Plot, Transfer
from combat.rules.vector.standing import Helm, Stance
from tabletop.rules.hexes import disc
from tests.combat.rules.random_gunnery import some


def helm(rng):
    if rng.random() < 0.5:
        return Helm()
    return Helm(stance=rng.choice(list(Stance)), range=rng.randint(0, 8), flee_at=rng.choice([0, 60]))


def detection(rng, view, offered, ship):
    order = DetectionOrder(
        sensors=some(rng, offered.sensors),
        radio=rng.choice([None, True, False]),
        transponder=rng.random() < 0.1,
        hail="Heave to." * (rng.random() < 0.05),
        surrender=rng.random() < 0.005,
        quarter=rng.random() < 0.8,
    )
    return DetectionOrder(sensors=order.sensors) if ruleset.check(view, "detection", {ship: order}) else order


def maneuver(rng, view, offered, ship):
    options, own = offered.maneuver[ship], view.ships[ship]
    if rng.random() < 0.1 and ship in offered.carried.maneuver:
        return offered.carried.maneuver[ship]
    plot = Plot(to=rng.choice([own.counter, rng.choice(options.reach)]))
    places = [name for world in view.worlds for name in (world.name, *(site.name for site in world.sites))]
    beside = [piece.id for piece in (*view.ships.values(), *view.contacts.values()) if piece.at == own.at]
    tries = []
    if options.intents and rng.random() < 0.6:
        intent = rng.choice(options.intents + (Intent.DOCK, Intent.RAM) * len(beside[1:3]))
        goal = rng.choice(disc(10)) if intent is Intent.GO_TO else None
        target = rng.choice([BEST, *view.contacts, *view.ships, *places, *beside])
        tries += [{"intent": intent, "to": goal, "target": target, "range": rng.randint(0, 8)}]
        tries += [{"quick": rng.random() < 0.7}]
    amounts = {name: rng.randint(0, 30) for name in some(rng, ("missiles", "sand", "cargo", "troops"))}
    tries += [{"undock": rng.random() < 0.15}, {"board": rng.random() < 0.7}]
    tries += [{"transfer": Transfer(**amounts, take=rng.random() < 0.5)}] if own.mooring else []
    tries += [{"launch": some(rng, options.craft)[:1]}, {"helm": helm(rng) if rng.random() < 0.1 else None}]
    if options.parsecs and rng.random() < 0.04:
        parsecs, direction = rng.choice(options.parsecs), rng.randint(1, 6)
        tries.append({"jump": JumpOrder(parsecs=parsecs, direction=direction, unhurried=rng.random() < 0.2)})
    for change in tries:
        if any(change.values()) and not ruleset.check(view, "maneuver", {ship: replace(plot, **change)}):
            plot = replace(plot, **change)
    return plot
