"""Times My games and talk for a busy account: `python -m bench.my_games --help`."""

import click
import httpx

from bench.endpoints import measure
from bench.rig import running_rig


@click.command()
@click.option("--games", default=500, show_default=True)
@click.option("--cluster", is_flag=True, help="On PostgreSQL and Redis.")
def main(games: int, cluster: bool) -> None:
    """Sit in that many duels, commit in half of them, talk in one, and time the lists."""
    with running_rig(cluster=cluster) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        token = http.post("/api/accounts/", json={"name": "bench", "password": "five hundred duels"}).json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        for number in range(games):
            battle = http.post("/api/battles/", json={"scenario": "duel"}).raise_for_status().json()
            url, secret = f"/api/battles/{battle['id']}/", battle["seats"][0]["join_url"].partition("#")[2]
            http.post(f"{url}join/", json={"secret": secret}).raise_for_status()
            if number % 2:
                http.post(f"{url}orders/", json={"step": 1, "orders": {}}).raise_for_status()
        for _ in range(500):
            http.post(f"{url}talk/", json={"channel": "table", "text": "Heave to. " * 8}).raise_for_status()
        click.echo("With 500 lines of talk:")
        measure(http, "talk/", "GET", f"{url}talk/")
        measure(http, "talk/", "POST", f"{url}talk/", json={"channel": "table", "text": "Never."})
        del http.headers["Authorization"]
        http.cookies["traveller_player"] = token
        click.echo(f"{len(http.get('/api/games/').json())} games:")
        for page in ("/games/", "/", "/api/games/"):
            measure(http, page, "GET", page)


if __name__ == "__main__":
    main()
