"""What a spectator may know: no more of anything than the side in play that knows least."""

from combat.rules.vector.contacts import Contact, Track, contact
from combat.rules.vector.salvo import seen, shows
from combat.rules.vector.setup import Setup
from combat.rules.vector.ships import Ship
from combat.rules.vector.state import State
from combat.rules.vector.view import View
from tabletop.rules.ruleset import SPECTATORS


def spectate(setup: Setup, state: State) -> View:
    sides = {seat.side for seat in setup.seats if seat.name in state.playing} or set(state.tracks)
    fleets = {side: {ship.id: ship for ship in state.ships.values() if ship.side == side} for side in sides}
    salvos = [
        seen(salvo, {})
        for salvo in state.salvos.values()
        if all(shows(salvo, fleets[side], state.tracks[side]) for side in sides)
    ]
    return View(
        seat=SPECTATORS,
        side="",
        round=state.round,
        round_limit=setup.round_limit,
        phase=state.phase,
        ships={},
        contacts={ship.id: known for ship in state.ships.values() if (known := _known_to_all(state, ship, sides))},
        salvos=tuple(salvos),
        worlds=state.worlds,
        rings={world.name: world.rings for world in state.worlds},
        wave=state.wave,
        options=state.options,
        goals=(),
        lessons=(),
    )


def _known_to_all(state: State, ship: Ship, sides: set[str]) -> Contact | None:
    others = sides - {ship.side}
    tracks = [track for side in others if (track := state.tracks[side].get(ship.id)) and not track.ghost]
    if not tracks or len(tracks) < len(others):
        return None
    # A side's own label for a contact would tell how many it had found before.
    label, detail = f"Contact {ship.id[:3].upper()}", min(track.detail for track in tracks)
    locked, ramming = all(track.shows_computer for track in tracks), all(track.ramming for track in tracks)
    return contact(ship, Track(label, detail, locked, ramming=ramming))
