"""Surface actions, as the pages and the API offer them."""

from combat.rules.surface import ruleset
from combat.rules.surface.options import Visibility
from combat.rules.surface.report import aftermath
from combat.rules.surface.setup import Stops
from combat.rulesets.rulebook import Choice, Rulebook
from combat.rulesets.surface.scenario import SurfaceScenario, faults
from combat.rulesets.surface.sketch import sketch
from combat.rulesets.surface.trial import trial

VISIBILITY = {
    Visibility.CLEAR.value: "A clear day",
    Visibility.HAZE.value: "Haze or rain",
    Visibility.NIGHT.value: "Night or fog",
}

RULEBOOK = Rulebook(
    rules=ruleset,
    title="Surface action",
    summary="Ships, submarines and flyers on a sea chart, from galleys to grav gunboats.",
    aftermath=aftermath,
    scenario=SurfaceScenario,
    faults=faults,
    built_in=("gun-duel", "galleys", "anchorage", "wolf-and-convoy", "sky-ships"),
    options={
        "visibility": Choice("Visibility", VISIBILITY),
        "large_scale": "The large scale: a centimetre is 100 m, so vessels collide within 100 m",
        "gentle_collisions": "Gentle collisions and groundings. As written, nearly any of them sinks a ship",
        "abandon_ship": "Crews may abandon ship",
        "replenishment": "Cargo is ammunition, which a friend that comes slowly alongside takes on",
    },
    stops={
        Stops.TWO.value: "Two stops a turn: plot, then fire. Best for an evening's play.",
        Stops.ONE.value: "One stop a turn: fire, with the next plot. Best for a turn a day.",
    },
    stops_by_web=lambda options: Stops.ONE,
    stylesheets=("css/map.css", "css/surface.css"),
    manual=("rules-surface", "scenarios-surface"),
    trial_of_vessels=trial,
    sketch=sketch,
)
