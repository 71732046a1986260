"""Vector battles, as the pages and the API offer them."""

from combat.rules.setups import MOST_SIDES
from combat.rules.vector import house, ruleset
from combat.rules.vector.aftermath import aftermath
from combat.rules.vector.setup import Stops
from combat.rulesets.rulebook import Choice, Muster, Rulebook
from combat.rulesets.variants import VARIANTS
from combat.rulesets.vector.faults import faults
from combat.rulesets.vector.muster import vector_setup
from combat.rulesets.vector.scenario import VectorScenario

STOPS = {
    Stops.TWO.value: "Two stops a round: maneuver, then fire. Best for an evening's play.",
    Stops.ONE.value: "One stop a round: fire, with the next maneuver. Best for a turn a day.",
    Stops.EVERY_PHASE.value: "Every phase: a stop for each decision in the round.",
}

WAVES = {1: "All plot at once"} | {waves: f"True turn order, in {waves} waves" for waves in range(2, 7)}

SWITCHES = {
    "always_roll_jump": "Roll for every jump, even a safe and unhurried one",
    **VARIANTS,
}

RULEBOOK = Rulebook(
    rules=ruleset,
    title="Vector battle",
    summary="Ships on a hex map, with thrust, sensors and missiles in flight.",
    aftermath=aftermath,
    scenario=VectorScenario,
    faults=faults,
    built_in=(
        "first-duel",
        "duel",
        "ambush",
        "jump-limit",
        "gas-giant",
        "boarding",
        "convoy",
        "bombardment",
        "carrier-strike",
        "skirmish",
    ),
    options={
        "waves": Choice(
            "Maneuver",
            WAVES,
            "In true turn order the clumsiest ships plot first, and later waves see their counters. "
            "Each wave is one more stop.",
        ),
        **SWITCHES,
    },
    stops=STOPS,
    # One visit a round. True turn order needs its stops for maneuver.
    stops_by_web=lambda options: Stops.ONE if options.waves == 1 else None,
    stylesheets=("css/map.css", "css/helm.css"),
    manual=("rules", "rules-guns", "rules-flight"),
    muster=Muster(
        vector_setup,
        round_limit=house.ROUND_LIMIT,
        most_ships=120,
        most_mounts=15_000,
        most_sides=MOST_SIDES,
        usual_ships=12,
        secrecy="Each side learns of the other's ships only what its sensors find, until the battle is over.",
    ),
    crews=True,
    map_editor=True,
)
