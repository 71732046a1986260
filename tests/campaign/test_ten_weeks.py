"""A referee's whole run of a three-sided campaign."""

import json
from collections import Counter

from tabletop.rules.verify import verify
from tests.campaign.wars import BYSTANDER, at_war, ships, small_war

TRADERS = BYSTANDER | {"credits": 90_000_000, "fleets": [{"name": "Packet", "ships": [{"design": "scout"}]}]}


def test_ten_weeks_in_which_a_result_is_corrected_and_a_player_drops_out(server):
    file = small_war() | {"goals": []}
    file["sides"].append(TRADERS)
    game = at_war(server, file)
    referee, (league, combine, outlanders) = game.referee, game.seats

    (meeting,) = referee.get()["view"]["meetings"]
    ids = {ship["name"]: ship["id"] for ship in meeting["whole"]["ships"]}
    fled, sunk = {"id": ids["=Magpie"], "fate": "withdrawn"}, {"id": ids["Warden 1"], "fate": "destroyed"}
    referee.edit("result", meeting=meeting["id"], winner="Ardent League", ships=[fled, sunk]).raise_for_status()

    players = [league, combine, outlanders]
    for week in range(2, 11):
        if week == 3:
            assert "Warden 1" not in ships(league.get()["view"], "Ardent League")
            referee.edit("result", meeting=meeting["id"], ships=[{"id": ids["Warden 1"]}]).raise_for_status()
            assert "Warden 1" in ships(league.get()["view"], "Ardent League")
        if week == 5:
            referee.act("stand_in", seat=players.pop().name, on=True).raise_for_status()
        for skirmish in (each for each in referee.get()["view"]["meetings"] if each["open"]):
            referee.edit("result", meeting=skirmish["id"]).raise_for_status()
        state = referee.get()
        assert (state["round"], state["waiting_on"]) == (week, [seat.name for seat in players])
        for seat in players:
            seat.commit(state["step"], orders={}).raise_for_status()
        referee.reach(state["step"] + 1)

    books = Counter()
    for line in referee.get("ledger/"):
        books[line["side"], line["good"]] += int(line["change"]) if line["good"] in ("credits", "hulls") else 0
    view = referee.get()["view"]
    for force in view["forces"]:
        side = force["side"]
        assert (books[side, "credits"], books[side, "hulls"]) == (force["credits"], len(ships(view, side)))
    referee.act("end", winner=None).raise_for_status()
    assert verify(json.dumps(outlanders.get("export/"))).not_rerun is None
