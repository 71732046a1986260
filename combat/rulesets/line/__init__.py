"""Line battles, as the pages and the API offer them."""

from combat.rules.line import ruleset
from combat.rules.line.report import aftermath
from combat.rules.line.setup import MOST_SHIPS, ROUND_LIMIT, Stops
from combat.rulesets.line.muster import line_setup
from combat.rulesets.line.scenario import MOST_MOUNTS, LineScenario, faults
from combat.rulesets.rulebook import Muster, Rulebook
from combat.rulesets.variants import VARIANTS

RULEBOOK = Rulebook(
    rules=ruleset,
    title="Line battle",
    summary="High Guard's fleet action: a line and a reserve on each side, commanded by squadron.",
    aftermath=aftermath,
    scenario=LineScenario,
    faults=faults,
    built_in=("cruiser-duel", "carrier-action", "siege", "trillion-credit"),
    options={
        "flexible_batteries": "Turrets may be regrouped each round",
        **VARIANTS,
        "crew_sections": "A crew hit kills one section, not nine tenths of the crew",
    },
    stops={
        Stops.TWO.value: "Two stops a round: formation, then fire. Best for an evening's play.",
        Stops.ONE.value: "One stop a round: formation and fire together. Best for a turn a day.",
    },
    stops_by_web=lambda options: Stops.ONE,
    stylesheets=("css/line.css",),
    manual=("rules-line",),
    muster=Muster(
        line_setup,
        round_limit=ROUND_LIMIT,
        most_ships=MOST_SHIPS // 2,
        most_mounts=MOST_MOUNTS // 2,
        most_sides=2,
        usual_ships=MOST_SHIPS // 2,
        secrecy="Each side sees the other's ships and their damage, and neither its stores nor its orders.",
    ),
)
