import pytest
from msgspec.structs import replace

from campaign.rules.stars import building, refits
from campaign.rules.stars.edits import FileDesign, SetWorld
from campaign.rules.stars.orders import Build, CrewRetrofit, Jump, Orders, Overhaul, Refit, Repair, Retrofit
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.ships import class_of
from shipyard.rules.computers import Computer
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.crew import Crew, Person, Quality, Skill, Training
from shipyard.rules.design import Design, FireControl, Service, Turrets
from shipyard.rules.weapons import Weapon
from tabletop.rules.ruleset import REFEREE
from tests.campaign.rules.drill import (
    BLUE,
    GIANT,
    HOME,
    MARKET,
    MCR,
    OUTPOST,
    RED,
    SEA,
    do,
    fleet,
    ship,
    variant,
    war,
)

JUMP_DRIVE = 64 * MCR
"""Jump-3 in 400 tons: 16 tons at MCr4."""
WORN, BROKEN = Condition(lowered={System.JUMP: 1}), Condition(disabled=(System.JUMP,))
LASERS = Turrets(count=2, weapons=(Weapon.BEAM_LASER,) * 2)
ARMED = {"armed": variant("far-trader", name="Armed", turrets=(LASERS,), fire_control=FireControl())}


def repair_of(at, condition):
    return war([fleet("Main", at, ship("Ant", condition=condition))]).choices().fleets["Main"].repair


@pytest.mark.parametrize(
    ("at", "condition", "price", "weeks"),
    [
        (HOME, WORN, JUMP_DRIVE // 4, 1),
        (HOME, BROKEN, JUMP_DRIVE // 2, 4),
        (MARKET, BROKEN, JUMP_DRIVE, 8),
        (OUTPOST, WORN, JUMP_DRIVE // 2, 2),
        (HOME, Condition(hull_lost=113), 11 * MCR, 1),
    ],
)
def test_what_repairs_cost_and_take(at, condition, price, weeks):
    offer = repair_of(at, condition)
    assert (offer.why_not, offer.price, offer.weeks) == (None, price, weeks)


def test_class_c_mends_no_critical_damage_class_d_nothing_and_no_yard_a_higher_tech_level():
    assert "Critical damage needs a class A or B" in repair_of(OUTPOST, BROKEN).why_not
    assert "this one is class D" in repair_of(SEA, WORN).why_not
    game = war([fleet("Main", MARKET, ship("Ant", "destroyer", condition=WORN))])
    assert "is TL13, and this world is TL12" in game.choices().fleets["Main"].repair.why_not


def test_a_fleet_sails_once_its_repairs_are_done():
    game = war([fleet("Main", HOME, ship("Ant", condition=BROKEN))]).play(do("Main", Repair(), Jump(to=GIANT)))
    assert game.wait(2).ship("Ant").condition == BROKEN
    assert game.play().ship("Ant").condition == Condition()
    assert game.play().fleets()["Main"].at == GIANT


def test_ships_wait_their_turn_in_a_full_yard():
    giants = (ship(name, "battleship", condition=Condition(hull_lost=1)) for name in "ABCDE")
    game = war([fleet("Main", HOME, *giants)]).play(do("Main", Repair()))
    assert [game.ship(name).condition.hull_lost for name in "ABCDE"] == [0, 0, 0, 0, 1]
    assert game.play().ship("E").condition.hull_lost == 0


def test_a_machinist_makes_one_ordinary_repair_a_week_in_flight():
    crew = Crew(people=(Person(name="Chief", skills=(Training(Skill.MACHINIST, 12),)),))
    worn = Condition(lowered={System.MANEUVER: 2})
    game = war([fleet("Main", HOME, ship("Ant", crew=crew, condition=worn))]).play(do("Main", Jump(to=GIANT)))
    assert game.ship("Ant").condition.lowered == {System.MANEUVER: 1}


def test_an_overhaul_is_a_thousandth_of_the_price_and_two_weeks_and_a_retrofit_can_share_them():
    game = war([fleet("Main", HOME, ship("Ant", "armed", overhaul_due=3))], designs=ARMED, upkeep=Upkeep.RUNNING_COSTS)
    price = game.view().forces[0].designs["armed"].price
    game.play(do("Main", Overhaul(), Retrofit())).play()
    assert (game.spent("overhaul"), game.ship("Ant").overhaul_due) == (price // 1_000, 54)
    assert game.spent("retrofit") == 4 * MCR * 20 // 100 + MCR
    assert (game.ship("Ant").design, game.ship("Ant").works) == ("Armed (flexible)", ())
    assert class_of(game.state.forces[BLUE].designs["Armed (flexible)"]).profile.flexible == (Weapon.BEAM_LASER,)


def test_a_yard_retrofit_needs_class_a_or_b_and_a_low_law_level_unless_the_referee_permits():
    order = do("Main", Retrofit(ships=("Ant",)))
    assert "class A or B" in war([fleet("Main", OUTPOST, ship("Ant", "armed"))], designs=ARMED).problems(order)[0]
    assert "already, at no cost" in war([fleet("Main", HOME, ship("Ant"))]).problems(order)[0]
    game = war([fleet("Main", MARKET, ship("Ant", "armed"))], designs=ARMED)
    assert "law level A" in game.problems(order)[0]
    assert game.edit(SetWorld(at=MARKET, permits_retrofits=True)).problems(order) == []


def crew_job(task=None, *others, quality=Quality.AVERAGE, at=HOME, **totals):
    ships = ship("Ant", "armed", crew=Crew(quality=quality)), *others
    game = war([fleet("Main", at, *ships)], designs=ARMED).load(**totals)
    return game.play(do("Main", task or CrewRetrofit(ship="Ant")))


def test_the_crew_takes_a_week_a_turret_repeats_a_failure_and_pays_a_tenth_for_parts():
    game = crew_job(fit=[8, 9, 9])
    assert game.spent("crew_retrofit") == 4 * MCR // 10 + MCR
    assert game.play().ship("Ant").design == "armed", "a crew of five makes one shift"
    assert game.play().ship("Ant").design == "Armed (flexible)"


def test_a_green_crew_lacks_the_skills():
    game = war([fleet("Main", HOME, ship("Ant", "armed", crew=Crew(quality=Quality.GREEN)))], designs=ARMED)
    assert "nobody with Gunnery" in game.problems(do("Main", CrewRetrofit(ship="Ant")))[0]


def test_a_skilled_crew_writes_its_own_software_at_a_throw_a_week():
    task = CrewRetrofit(ship="Ant", write_software=True)
    game = crew_job(task, quality=Quality.VETERAN, fit=[9, 9], Write=[4, 4, 10])
    assert game.spent("crew_retrofit") == 4 * MCR // 10
    assert game.play().ship("Ant").works
    assert not game.play().ship("Ant").works


def test_salvaged_parts_are_free_if_they_survive_and_leave_the_donor_without():
    task = CrewRetrofit(ship="Ant", salvage="Bee", write_software=True)
    totals = {"fit": [9, 9], "Write": [10], "Salvage": [6, 6, 6, 5]}
    game = crew_job(task, ship("Bee"), quality=Quality.VETERAN, at=GIANT, **totals)
    assert game.spent("crew_retrofit") == MCR // 10
    assert class_of(game.state.forces[BLUE].designs[game.ship("Bee").design]).profile.flexible == ()


def test_the_fatal_flaw_is_11_or_more_and_only_the_referee_sees_it():
    sound, flawed = crew_job(fit=[9, 9], flaw=[10]), crew_job(fit=[9, 9], flaw=[11])
    assert sound.sent(BLUE) == flawed.sent(BLUE)
    assert sound.play().sent(BLUE) == flawed.play().sent(BLUE)
    assert flawed.view(REFEREE).forces[0].fleets[0].ships[0].secret.flawed
    assert sound.view(REFEREE).forces[0].fleets[0].ships[0].secret is None


def test_a_yard_mends_a_flaw_that_has_struck():
    game = war([fleet("Main", HOME, ship("Ant", condition=Condition(wreckage=(Wreckage.FATAL_FLAW,))))])
    assert game.play(do("Main", Repair())).wait(3).ship("Ant").condition == Condition()


THOUSAND = class_of(Design(name="Kilo", tons=1_000, tech_level=12, service=Service.MILITARY))


@pytest.mark.parametrize(
    ("haste", "weeks"), [({}, 120), ({"double_yard": True}, 86), ({"double_yard": True, "extra_percent": 100}, 60)]
)
def test_a_thousand_tons_takes_120_weeks_or_86_in_twice_the_yard_or_60_at_the_ceiling(haste, weeks):
    assert (
        building.contract(THOUSAND, Build(design="Kilo", at=HOME, **haste), THOUSAND.sheet.bill.weeks, first=True).weeks
        == weeks + 4
    )


def test_a_sister_ship_costs_four_fifths_and_is_built_two_fifths_faster():
    game = war([fleet("Main", HOME, ship("Ant"))])
    order = Orders(build=(Build(design="patrol-cruiser", at=HOME, name="Bee"),))
    (quote,) = game.preview(order).builds
    assert (quote.price, quote.weeks, quote.weekly) == (251_265_600, 46, 251_265_600 // 64)
    assert not game.play(order).wait(44).ship("Bee").active
    assert game.play().spent("building") == quote.price
    assert game.fleets()["New ships at Home"].ships == ("Bee",)
    assert game.stocks("Bee") == {"fuel": 136_000, "crew": 15}


def test_a_hull_stands_still_while_it_cannot_be_paid_for():
    game = war([], credits=10 * MCR).play(Orders(build=(Build(design="patrol-cruiser", at=HOME),)))
    assert game.wait(10).ship("Warden").works[0].weeks == 68 - 2


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Build(design="scout", at=MARKET), "Only a class A starport"),
        (Build(design="dreadnought", at=HOME), "too large for a yard of 805,000 tons"),
        (Build(design="battleship", at=HOME, count=3, double_yard=True), "1,200,000 tons of yard"),
        (Build(design="scout", at=SEA), "a world that you hold, or where you have ships"),
    ],
)
def test_a_ship_that_cannot_be_built_says_why(order, cause):
    assert cause in war([fleet("Main", MARKET)]).problems(Orders(build=(order,)))[0]


def test_a_design_that_is_filed_can_be_built_and_no_other_side_hears_of_it():
    game = war([fleet("Main", HOME)])
    before = game.sent(RED)
    game.edit(FileDesign(seat=BLUE, id="mine", design=variant("scout", name="Swift")))
    assert game.sent(RED) == before
    assert game.play(Orders(build=(Build(design="Swift", at=HOME),))).ship("Swift").is_unfinished


def test_a_minor_refit_is_110_percent_of_the_new_part_less_a_quarter_of_the_old_and_a_tenth_of_the_time():
    old = variant("patrol-cruiser", computer=Computer("3"))
    designs = {"old": old, "new": replace(old, name="New", computer=Computer("4"))}
    game = war([fleet("Main", HOME, ship("Ant", "old", cargo=5))], designs=designs)
    stocks = game.stocks("Ant")
    assert refits.terms(class_of(old), class_of(designs["new"]), 64) == (33 * MCR - 18 * MCR // 4, 7)
    assert game.play(do("Main", Refit(design="new"))).wait(6).ship("Ant").design == "new"
    assert game.stocks("Ant") == stocks


def test_a_major_refit_is_150_percent_and_a_quarter_of_the_time_and_no_drive_or_hull_may_grow():
    old = variant("patrol-cruiser")
    assert refits.terms(class_of(old), class_of(replace(old, jump=2)), 64)[1] == 16
    assert refits.terms(class_of(old), class_of(replace(old, jump=2)), 64)[0] >= 48 * MCR * 150 // 100
    for change in ({"maneuver": 5}, {"armor": old.armor + 1}, {"configuration": 1}):
        assert any(refits.obstacles(old, replace(old, **change)))
