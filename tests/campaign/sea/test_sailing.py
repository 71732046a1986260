"""Moves, fuel and meetings. A plain hull makes 20 km/h, and burns a tonne an hour."""

import msgspec
import pytest

from campaign.rules.sea import ruleset
from tests.campaign.sea.drill import BLUE, GUN, RED, at, fleet, sail, sea, sheet

HULL, ARMED = {"design": "hull"}, {"design": "armed"}
FAST = {"fast": sheet("Fast", speed=67, weapons=[GUN])}


def test_a_turn_is_eight_hours_over_hexes_of_twenty_kilometres_and_fractions_carry_over():
    war = sea([fleet("Slow", HULL), fleet("Quick", {"design": "fast"})], designs=FAST)
    war.play(Slow=[sail("5905")], Quick=[sail("5905")])
    assert (war.place("Slow"), war.place("Quick")) == ("0905", "2705")  # 160 km and 536 km.
    assert war.wait(1).place("Quick")[:2] == "54"  # 1,072 km.


def test_the_articles_move_is_three_hexes_for_each_centimetre_of_combat_move():
    war = sea([fleet("Slow", HULL)], article_moves=True).play(Slow=[sail("5905")])
    assert war.place("Slow")[:2] == "52"  # 20 km/h is 17 cm of 100 m in five minutes.


def test_a_fleet_keeps_to_its_slowest_and_each_vessel_burns_by_the_hour():
    war = sea([fleet("Pair", HULL, {"design": "fast", "names": ["Escort"]})], designs=FAST).play(Pair=[sail("1305")])
    assert (war.place("Pair"), war.stocks("Pair")["fuel"], war.stocks("Escort")["fuel"]) == ("0905", 92_000, 92_000)
    assert war.wait(1).stocks("Pair")["fuel"] == 88_000  # The last four hexes take four hours.
    assert war.wait(1).stocks("Pair")["fuel"] == 88_000


def test_a_fleet_is_where_each_leg_of_its_forecast_says():
    war, tasks = sea([fleet("Slow", HULL)]), [sail("1305"), {"do": "wait", "turns": 2}, sail("0305")]
    forecast = ruleset.preview(war.view(), {"orders": war.orders({"Slow": tasks})}).fleets["Slow"]
    assert ([leg.arrives for leg in forecast.route], forecast.done) == ([1, 2, 5, 6], 6)
    war.play(Slow=tasks)
    for leg in forecast.route:
        assert war.wait(leg.arrives - war.state.turn).state.forces[BLUE].fleets["Slow"].at == leg.to
    assert "has carried out its orders" in war.news()


def test_a_vessel_goes_only_as_far_as_its_fuel_and_the_forecast_says_so():
    war = sea([fleet("Low", HULL | {"condition": {"fuel_spent": 89}})])
    (warning,) = ruleset.preview(war.view(), {"orders": war.orders({"Low": [sail("3005")]})}).fleets["Low"].warnings
    assert warning.startswith("It will stop at hex 12") and "in turn 3. It is out of fuel" in warning  # noqa: PT018
    war.play(Low=[sail("3005")]).wait(2)
    assert (war.place("Low")[:2], war.stocks("Low")["fuel"]) == ("12", 0)


@pytest.mark.parametrize(("tonnes", "column"), [(999, "09"), (1_000, "05"), (2_000, "03")])
def test_a_tug_of_200_tonnes_halves_its_speed_for_each_1000_that_it_tows(tonnes, column):
    designs = {"tug": sheet("Tug", tonnes=200), "wreck": sheet("Wreck", tonnes=tonnes)}
    wreck = {"design": "wreck", "names": ["Wreck"], "condition": {"engine": True}}
    war = sea([fleet("Tow", {"design": "tug"}, wreck)], designs=designs).play(Tow=[sail("3005")])
    assert (war.place("Tow")[:2], war.stocks("Wreck")["fuel"]) == (column, 100_000)


def test_land_stops_all_but_flyers_a_shoal_stops_deep_hulls_and_aircraft_stay_at_home():
    designs = {
        "deep": sheet("Deep", draft=6),
        "blimp": sheet("Blimp", kind="airship", ceiling=1000),
        "plane": sheet("Plane", kind="aircraft", ceiling=1000),
    }
    fleets = [fleet(name, {"design": name}) for name in ("hull", *designs)]
    ports = [{"name": "Home", "hex": "0101"}, {"name": "Away", "hex": "0703"}]
    war = sea(fleets, designs=designs, rows="..#....\n..#....\n..:....", ports=ports)
    assert "only land at hex 0301" in war.problems(hull=[sail("0301")])
    assert "too little water at hex 0303" in war.problems(deep=[sail("0303")])
    assert "No way to hex 0501 is deep enough" in war.problems(deep=[sail("0501")])
    assert "stays at its base" in war.problems(plane=[sail("0201")])
    assert "off the map" in war.problems(blimp=[sail("0901")])
    war.play(hull=[sail("0501")], blimp=[sail("0501")])
    assert (war.stocks("hull")["fuel"], war.stocks("blimp")["fuel"]) == (94_000, 96_000)


def test_fleets_that_would_pass_in_mid_turn_meet_where_their_tracks_cross():
    war = sea([fleet("East", ARMED, at="1105")], [fleet("West", ARMED, at="1905")])
    war.play(East=[sail("1905")], red={"West": [sail("1105")]})
    assert war.place("East") == war.place("West", RED) == "1505"
    assert (war.stocks("East")["fuel"], len(war.state.meetings)) == (96_000, 1)
    assert "Sighted at hex 1505: 1 ship of Red" in war.news()


@pytest.mark.parametrize(
    ("hunter", "stance", "meets", "seen"),
    [
        ("guard", "guard", False, True),
        ("patrol", "guard", True, True),
        ("guard", "evade", False, False),
        ("patrol", "evade", True, True),
    ],
)
def test_only_a_patrol_turns_aside_for_an_enemy_in_the_next_hex(hunter, stance, meets, seen):
    war = sea([fleet("Hunter", ARMED, stance=hunter)], [fleet("Quarry", HULL, at="0504", stance=stance)])
    war.play(Hunter=[sail("0905")])
    assert (bool(war.state.meetings), bool(war.view().sightings)) == (meets, seen)


def test_a_meeting_is_a_surface_action_with_the_damage_and_stores_that_the_vessels_have():
    hurt = ARMED | {"condition": {"flotation": 30, "fuel_spent": 40, "ammunition_spent": {"0": 3}}}
    war = sea([fleet("Hurt", hurt, at="0505")], [fleet("Foe", ARMED, at="0505")]).play()
    plan = ruleset.plan(war.setup, war.state, war.match.calls(war.state)[0].id)
    condition = plan.setup.ships[0].condition
    assert (plan.ruleset, condition.flotation, condition.fuel_spent, condition.ammunition_spent) == (
        "surface",
        30,
        40,
        {0: 3},
    )
    war.fight()
    assert "battle of hex 0505" in war.news()


def test_a_result_takes_its_share_of_the_hold_and_can_be_corrected():
    designs = {"trader": sheet("Trader", cargo=100)}
    laden = {"design": "trader", "hold": {"cargo": 60, "fuel": 20}}
    war = sea([fleet("Trader", laden, at="0505")], [fleet("Foe", ARMED, at="0505")], designs).play()
    result = {"kind": "result", "meeting": war.state.meetings[0].id}
    hit = {"id": "Blue: Trader", "condition": {"cargo_lost": 60, "fuel_spent": 5, "flotation": 150, "fire": 9}}
    war.edit(result | {"winner": RED, "ships": [hit | {"fate": "captured", "captor": RED}]})
    assert (war.stocks("Trader", RED)["cargo"], war.stocks("Trader", RED)["fuel"]) == (30_000, 105_000)
    war.edit(result | {"ships": [{"id": "Blue: Trader"}]})
    (shown,) = war.view().forces[0].fleets[0].ships
    assert (shown.speed, shown.damage) == (10, ("flotation 150 of 300",))


def test_what_the_enemy_does_out_of_sight_changes_nothing_that_a_seat_is_sent():
    def seen(red, **tasks):
        war = sea([fleet("Own", ARMED)], red).play(Own=[sail("0905")], red=tasks)
        view = war.view(BLUE)
        told = war.match.told(war.records, war.match.viewer(BLUE), view)
        return msgspec.json.encode([view, told, ruleset.choices(view, ["orders"]), ruleset.suggest(view, "orders")])

    lurking = [fleet("Lurker", ARMED, at="0504", stance="evade"), fleet("Far", HULL)]
    assert seen([fleet("Far", ARMED)]) == seen(lurking, Far=[sail("5005")])


def test_the_referee_cannot_put_a_vessel_on_land():
    war = sea([fleet("Own", HULL)], rows="\n".join(["." * 59 + "#"] * 9))
    with pytest.raises(ValueError, match="too little water at hex 6001"):
        war.edit({"kind": "move", "side": BLUE, "fleet": "Own", "to": at("6001")})
    war.edit({"kind": "place", "side": BLUE, "fleet": "New", "at": at("0303"), "design": "Hull", "count": 2})
    assert war.state.forces[BLUE].fleets["New"].ships == ("Hull", "Hull 2")


def test_fleets_that_change_hexes_with_each_other_head_on_meet():
    war = sea([fleet("East", ARMED, at="0101")], [fleet("West", ARMED, at="0108")])
    war.play(East=[sail("0108")], red={"West": [sail("0101")]})
    assert war.place("East") == war.place("West", RED) in ("0104", "Home")
    assert len(war.state.meetings) == 1
    assert war.stocks("East")["fuel"] + war.stocks("West", RED)["fuel"] == 200_000 - 7_000


def test_a_fleet_that_evades_slips_past_one_that_comes_head_on():
    war = sea([fleet("East", ARMED, at="0101")], [fleet("West", HULL, at="0108", stance="evade")])
    war.play(East=[sail("0108")], red={"West": [sail("0101")]})
    assert (war.place("East"), war.place("West", RED), war.state.meetings) == ("0108", "0101", ())


def test_a_patrol_burns_fuel_to_close_but_does_not_leave_the_dock_to():
    hurt = ARMED | {"condition": {"flotation": 30}}
    forces = [fleet("Patrol", hurt, stance="patrol")], [fleet("Quarry", HULL, at="0104")]
    free = sea(*forces).play()
    assert (free.place("Patrol"), free.stocks("Patrol")["fuel"]) == ("0104", 99_000)
    docked = sea(*forces).play(Patrol=[{"do": "dock"}])
    assert (docked.place("Patrol"), docked.state.meetings) == ("Home", ())


@pytest.mark.parametrize("seats", [["Computer", "Ann"], ["Ann", "Computer"]])
def test_a_computer_seat_orders_only_its_own_fleets_while_a_person_plays_on_its_side(seats):
    fleets = [fleet("Shared", ARMED), fleet("Idle", ARMED), fleet("Its own", ARMED, commander="Computer")]
    war = sea(fleets, seats=seats)
    war.give({"Ann": war.orders({"Shared": [sail("0108")]}), "Computer": ruleset.deputise(war.view("Computer"), "")})
    assert (war.place("Shared"), war.place("Idle")) == ("0108", "Home")
    assert war.place("Its own") != "Home"
    war.give({seat: ruleset.deputise(war.view(seat), "orders") for seat in seats})
    assert war.place("Idle") != "Home"


def test_the_referee_damages_a_vessel_and_keeps_depots_in_ports():
    war = sea([fleet("Own", HULL)])
    damage = {"kind": "damage", "side": BLUE, "ship": "Own"}
    war.edit(damage | {"flotation": 60}).edit(damage | {"flotation": 50, "engine": True})
    (shown,) = war.view().forces[0].fleets[0].ships
    assert (shown.damage, shown.stocks["fuel"]) == (("flotation 190 of 300", "engine wrecked"), 100_000)
    with pytest.raises(ValueError, match="Own has 190 left"):
        war.edit(damage | {"flotation": 190})
    with pytest.raises(ValueError, match="A depot needs a port"):
        war.edit({"kind": "supply", "side": BLUE, "at": at("0303"), "good": "fuel", "amount": 1})


@pytest.mark.parametrize("fate", [{}, {"fate": "captured", "captor": RED}])
def test_an_oiler_that_has_refilled_its_bunkers_pays_only_the_difference_that_a_correction_makes(fate):
    oiler = fleet("Oiler", {"design": "oiler", "hold": {"fuel": 100}}, at="0505")
    war = sea([oiler], [fleet("Foe", ARMED, at="0505")], {"oiler": sheet("Oiler", cargo=100)}).play()
    result = {"kind": "result", "meeting": war.state.meetings[0].id}
    for lost, left in ((30, 170_000), (10, 190_000), (45, 155_000)):
        hit = result | {"ships": [{"id": "Blue: Oiler", "condition": {"fuel_spent": lost}} | fate]}
        assert war.edit(hit).edit(hit).stocks("Oiler", RED if fate else BLUE)["fuel"] == left


def test_shots_made_good_from_the_hold_are_corrected_by_the_difference_and_the_next_battle_starts_afresh():
    tender = fleet("Tender", {"design": "tender", "hold": {"ammunition": 2}}, at="0505")
    war = sea([tender], [fleet("Foe", ARMED, at="0505")], {"tender": sheet("Tender", cargo=10, weapons=[GUN])}).play()

    def left_after(meeting, shots):
        fired = {"id": "Blue: Tender", "condition": {"ammunition_spent": {"0": shots}}}
        return war.edit({"kind": "result", "meeting": meeting.id, "ships": [fired]}).stocks("Tender")["ammunition"]

    (first,) = war.state.meetings  # It has ten shots of 100 kg in its magazine, and twenty in its hold.
    assert [left_after(first, shots) for shots in (8, 8, 3, 10)] == [2200, 2200, 2700, 2000]
    assert left_after(war.play().state.meetings[-1], 4) == 1600
