"""Counts what Chromium downloads to show a battle with nothing in its cache: `python -m bench.screen --help`."""

import shutil
from collections import Counter

import click
import httpx
from playwright.sync_api import Browser, sync_playwright

from bench.rig import echo_table, running_rig


def cold_load(browser: Browser, url: str, scenario: str) -> list[str]:
    battle = httpx.post(f"{url}/api/battles/", json={"scenario": scenario}, timeout=60, trust_env=False)
    joining = browser.new_page()
    joining.goto(battle.raise_for_status().json()["seats"][0]["join_url"])
    joining.get_by_role("button", name="Take the seat").click()
    joining.wait_for_selector("battle-screen[data-step]")

    page, sizes = browser.new_page(storage_state=joining.context.storage_state()), Counter[str]()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.update(requests=1, http=done["encodedDataLength"]))
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: sizes.update(socket=len(text.encode())))
    )
    page.goto(joining.url)
    page.wait_for_selector("battle-screen[data-step]")
    page.wait_for_load_state("networkidle")
    kilobytes = (sizes["http"], sizes["socket"], sizes["http"] + sizes["socket"])
    return [f"`{scenario}`", str(sizes["requests"]), *(f"{size / 1000:.0f} kB" for size in kilobytes)]


@click.command()
@click.option("--scenario", "scenarios", multiple=True, default=["duel", "skirmish"], show_default=True)
def main(scenarios: tuple[str, ...]) -> None:
    """Bytes on the wire, headers included, from asking for a battle's page until its screen has settled."""
    with running_rig(cluster=False) as rig, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = [cold_load(browser, rig.urls[0], scenario) for scenario in scenarios]
    echo_table(["Battle", "Requests", "HTTP", "Socket", "In all"], rows)


if __name__ == "__main__":
    main()
