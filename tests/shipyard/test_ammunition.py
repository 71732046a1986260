from msgspec.structs import replace

from shipyard.rules.ammunition import aboard, after_firing, in_store, next_shot, ready_shots
from shipyard.rules.batteries import Battery, armament
from shipyard.rules.condition import Condition, WeaponLoss
from shipyard.rules.reloading import after_reloading
from tests.combat.rules.positions import ESCORT, MISSILE, bay, triples


def carrying(mounts, missiles=100):
    return replace(ESCORT, mounts=(mounts,), missiles=missiles)


def fired(profile, times, turrets=(1,), condition=None):
    condition = condition or Condition()
    for _ in range(times):
        condition = after_firing(profile, condition, Battery(MISSILE, turrets))
    return condition


def shots(profile, condition):
    arms = armament(profile, condition)
    return [ready_shots(arms, condition, MISSILE, number) for number in arms.mounts]


def test_a_launcher_holds_three_shots_and_every_missile_is_counted():
    profile = carrying(triples(1, MISSILE))
    assert [shots(profile, fired(profile, times)) for times in range(4)] == [[3], [2], [1], [0]]
    assert [aboard(profile, fired(profile, times), MISSILE) for times in range(5)] == [109, 106, 103, 100, 100]


def test_each_idle_gunner_reloads_one_turret_the_emptiest_first():
    profile = carrying(triples(3, MISSILE))
    spent = fired(profile, 2, (2, 3), fired(profile, 1, (1, 2, 3)))
    assert shots(profile, after_reloading(profile, spent, gunners=1, busy={2})) == [2, 0, 3]
    assert shots(profile, after_reloading(profile, spent, gunners=0, busy=())) == [2, 0, 0]


def test_loaders_keep_up_with_fire():
    profile = carrying(triples(1, MISSILE, loaders=True))
    loaded = after_reloading(profile, fired(profile, 1), gunners=0, busy={1})
    assert (shots(profile, loaded), in_store(profile, loaded, MISSILE)) == ([3], 97)


def test_a_bay_without_loaders_has_only_its_ready_rounds():
    profile = carrying(bay(MISSILE, 9, launchers=9, shots=4))
    spent = after_reloading(profile, fired(profile, 1), gunners=5, busy=())
    assert (shots(profile, spent), aboard(profile, spent, MISSILE)) == ([3], 100 + 27)


def test_the_last_missiles_in_the_stores_make_a_short_salvo():
    profile = carrying(triples(1, MISSILE), missiles=2)
    loaded = after_reloading(profile, fired(profile, 3), gunners=1, busy=())
    assert next_shot(armament(profile, loaded), loaded, MISSILE, 1) == 2


def test_mending_a_launcher_conjures_no_missiles():
    profile = carrying(triples(1, MISSILE))
    hit = replace(fired(profile, 3), weapon_losses=(WeaponLoss(MISSILE, ((1, 1),)),))
    mended = replace(after_reloading(profile, hit, gunners=1, busy=()), weapon_losses=())
    assert (shots(profile, mended), in_store(profile, mended, MISSILE), aboard(profile, mended, MISSILE)) == (
        [2],
        94,
        100,
    )
