"""The list of a player's fleets, for the shipyard's front page."""

from typing import Any

from django import template
from django.http import HttpRequest

from shipyard.fleets import own_fleets
from shipyard.rules.tournament import fleet_sheet
from tabletop.players import current_player

register = template.Library()


@register.inclusion_tag("shipyard/fleet_cards.html")
def fleet_cards(request: HttpRequest) -> dict[str, Any]:
    return {"fleets": [(entry, fleet_sheet(entry.fleet)) for entry in own_fleets(current_player(request))]}
