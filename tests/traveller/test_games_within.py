"""What accounts, notices and the operator's pages make of a game within a game."""

from tests.plumbing.programs import eventually
from tests.tabletop.test_subgames import inside, new_league
from tests.traveller.people import Person
from tests.traveller.test_notices import by_mail, by_webhook


def bout_for(person, seats):
    game = new_league(person.server, {"seats": seats}, referee=False)
    red = person.take(game.seats[0])
    red.commit(1, pair={"whom": "Blue"}).raise_for_status()
    for seat in game.seats[1:]:
        seat.commit(1).raise_for_status()
    red.reach(2)
    return red


def test_a_bout_is_told_by_mail_and_by_webhook_only_if_no_other_player_could_overhear(site, mailbox, webhooks):
    for seats, overheard in ((["Red", "Blue", "Green"], False), (["Red", "Blue"], True)):
        me = Person(site)
        address, url = by_mail(me, mailbox), by_webhook(me, webhooks)
        red = bout_for(me, seats)
        eventually(lambda: any(mail["Subject"] == "Your move: A bout" for mail in mailbox.to(address)))  # noqa: B023
        eventually(lambda: any("turn 2" in post["content"] for post in webhooks.to(url)))  # noqa: B023
        if overheard:
            eventually(lambda: any("A bout" in post["content"] for post in webhooks.to(url)))  # noqa: B023
        else:
            assert inside(red).game.id not in str(webhooks.to(url))


def test_a_bout_follows_its_player_into_an_account_and_onto_another_device(site):
    guest = Person(site)
    bout = inside(bout_for(guest, ["Red", "Blue"])).game
    phone = guest.sign_up().on_another_device()
    phone.at(bout).commit(1).raise_for_status()
    assert guest.at(bout).ask("GET").status_code == 403
    assert bout.id in [game["id"] for game in phone.get("games/")]
