"""Between fleets, ranges and odds are listed for the nearest contacts, or for one ship in full."""

from combat.rules.vector import ruleset
from tests.combat.rules.positions import Battle, ship

FOES = [f"Foe {distance}" for distance in range(1, 26)]


def fleets():
    foes = (ship(name, "Navy", (distance, 0)) for distance, name in enumerate(FOES, 1))
    return Battle(ship("Van", "Raiders"), ship("Rear", "Raiders", (26, 0)), *foes).at("fire").view("Raiders")


def aims(preview, name):
    return set(preview.fire[name].batteries[0].shots)


def test_each_ship_is_given_its_twenty_nearest_contacts():
    preview = ruleset.preview(fleets(), {"fire": {}})
    assert aims(preview, "Van") == set(preview.choices.ranges["Van"]) == set(FOES[:20])
    assert aims(preview, "Rear") == set(preview.choices.fire["Rear"].weapons[0].targets) == set(FOES[5:])


def test_the_ship_in_focus_is_given_every_contact_and_the_others_keep_their_batteries():
    view = fleets()
    whole, preview = (ruleset.preview(each, {"fire": {}}) for each in (view, ruleset.focused(view, "Van")))
    assert (aims(preview, "Van"), aims(preview, "Rear")) == (set(FOES), set())
    assert preview.choices.ranges["Van"]["Foe 25"] == 25
    assert [b.target for b in preview.fire["Rear"].batteries] == [b.target for b in whole.fire["Rear"].batteries]
