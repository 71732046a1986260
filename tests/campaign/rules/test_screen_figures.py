"""What the view and the preview give the screen, so that it need hold no rule."""

from campaign.rules.orders import Form, Wait
from campaign.rules.stars.orders import Orders, Travel
from shipyard.rules.weapons import Weapon
from tests.campaign.rules.drill import GIANT, HOME, War, fleet, setup_of, ship


def test_a_fleet_that_the_draft_splits_off_has_choices_of_its_own():
    war = War(setup_of([fleet("Convoy", HOME, ship("Warden"), ship("Tinker", "free-trader"))]))
    split = war.preview(Orders(form=(Form(fleet="Escort", ships=("Warden",)),))).choices
    assert war.choices().fleets["Convoy"].jump == 1
    assert {name: each.jump for name, each in split.items()} == {"Convoy": 1, "Escort": 3}
    assert list(war.fleets()) == ["Convoy"]


def test_a_repeating_queue_is_shown_whole_from_the_task_in_hand():
    out, rest, back = Travel(to=GIANT), Wait(turns=3), Travel(to=HOME)
    war = War(setup_of([fleet("Beat", HOME, tasks=(out, rest, back), repeat=True)])).wait(2)
    assert war.view().forces[0].fleets[0].tasks == (rest, back, out)


def test_only_a_civilian_design_has_batteries_to_retrofit():
    designs = War(setup_of([fleet("Fleet", HOME)])).view().forces[0].designs
    assert (set(designs["yacht"].fixed), designs["destroyer"].fixed) == ({Weapon.BEAM_LASER, Weapon.SAND}, ())
