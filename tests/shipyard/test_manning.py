from itertools import product
from random import Random

from msgspec.structs import replace

from shipyard.rules.batteries import Battery, armament
from shipyard.rules.condition import Condition
from shipyard.rules.manning import FIRE_CONTROL, man
from shipyard.rules.profile import Mounts
from tests.combat.rules.positions import ESCORT, LASER, MISSILE, SAND, bay


def trader(turrets=2, gunners=2, stations=1):
    mounts = (Mounts(count=turrets, weapons=(LASER, MISSILE, SAND)),)
    return armament(replace(ESCORT, mounts=mounts, turret_gunners=gunners, fire_control=stations), Condition())


def posts(arms, *batteries):
    return man(arms, batteries, [None] * len(batteries))


BOTH_LASERS = Battery(LASER, (1, 2))
MISSILE_1, SAND_1, MISSILE_2, SAND_2 = (Battery(weapon, (turret,)) for turret in (1, 2) for weapon in (MISSILE, SAND))


def test_fire_control_takes_both_lasers_and_each_turret_gunner_her_missile_and_sand():
    assert posts(trader(), BOTH_LASERS, MISSILE_1, SAND_1, MISSILE_2, SAND_2) == {
        0: FIRE_CONTROL,
        1: 1,
        2: 1,
        3: 2,
        4: 2,
    }


def test_a_turret_gunner_cannot_take_both_lasers_and_also_her_own_missile():
    assert len(posts(trader(stations=0), BOTH_LASERS, MISSILE_1, MISSILE_2)) == 2


def test_if_a_turret_gunner_takes_the_lasers_fire_control_fires_her_missile_or_her_sand_but_not_both():
    others = [MISSILE_2, SAND_2]
    assert len(posts(trader(), BOTH_LASERS, MISSILE_1, *others)) == 4
    assert len(posts(trader(), BOTH_LASERS, SAND_1, *others)) == 4
    assert posts(trader(), BOTH_LASERS, MISSILE_1, SAND_1, *others)[0] == FIRE_CONTROL, "she must give up the lasers"


def test_a_bay_has_a_crew_of_its_own():
    arms = armament(replace(ESCORT, mounts=(bay(MISSILE, 9),), turret_gunners=0), Condition())
    assert posts(arms, Battery(MISSILE, (1,))) == {0: 1}


def is_legal(arms, batteries, targets, chosen):
    """The article's rule, put to one assignment. None is a battery left without a gunner."""
    turrets = set(chosen) - {None, FIRE_CONTROL}
    if len(turrets) > arms.profile.turret_gunners or chosen.count(FIRE_CONTROL) > arms.profile.fire_control:
        return False
    for turret in turrets:
        hers = [n for n, post in enumerate(chosen) if post == turret]
        own_weapons = all(batteries[n].turrets == (turret,) for n in hers)
        if any(turret not in batteries[n].turrets for n in hers) or (len(hers) > 1 and not own_weapons):
            return False
        if len({targets[n] for n in hers} - {None}) > 1:
            return False
    return True


def test_the_matching_mans_as_many_batteries_as_brute_force_can():
    rng = Random(0)
    for _ in range(400):
        count = rng.randint(1, 4)
        arms = trader(count, rng.randint(0, count), rng.randint(0, 2))
        batteries = []
        for weapon in (LASER, MISSILE, SAND):
            groups = {turret: rng.randrange(3) for turret in range(1, count + 1)}
            batteries += [Battery(weapon, tuple(t for t in groups if groups[t] == g)) for g in set(groups.values())]
        batteries = rng.sample(batteries, min(6, len(batteries)))
        targets = [rng.choice([None, "a", "b"]) for _ in batteries]
        assignments = product(*[(None, FIRE_CONTROL, *battery.turrets) for battery in batteries])
        fewest = min(each.count(None) for each in assignments if is_legal(arms, batteries, targets, each))
        found = man(arms, batteries, targets)
        assert is_legal(arms, batteries, targets, [found.get(n) for n in range(len(batteries))])
        assert len(batteries) - len(found) == fewest
