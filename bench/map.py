"""Time the map's frames in Chromium while it is dragged about: in a vector battle of 100 ships with their salvos in
flight, and in a surface action of 200 vessels, where a plot is dragged too.

python -m bench.map
"""

import shutil
from statistics import median, quantiles
from typing import Any

import httpx
import msgspec
from playwright.sync_api import Browser, Page, sync_playwright

from bench import surface
from bench.rig import running_rig
from bench.rounds import fleets_scenario
from combat.rules.surface.setup import ShipPlan
from shipyard.stock import stock_vessels

FRAMES = 120
# Each frame moves the pointer, and is timed until the next one begins.
DRAG = """async (frames) => {
  const map = document.querySelector(".map svg");
  const { x, y } = map.getBoundingClientRect();
  const times = [];
  let last = await new Promise(requestAnimationFrame);
  for (let n = 0; n < frames; n++) {
    const at = { clientX: x + 300 + 450 * Math.sin(n / 20), clientY: y + 60 + 40 * Math.cos(n / 9) };
    map.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}"""


def surface_scenario(vessels: int) -> dict[str, Any]:
    setup = surface.fleets(vessels)
    ids = {sheet: id for id, sheet in stock_vessels().items()}

    def entry(ship: ShipPlan) -> dict[str, Any]:
        placed = {key: getattr(ship, key) for key in ("name", "at", "course", "height")}
        return placed | {"vessel": ids[ship.sheet], "speed": 12, "known": True}

    seats = [
        {"name": s.name, "ships": [entry(ship) for ship in setup.ships if ship.seat == s.name]} for s in setup.seats
    ]
    return msgspec.to_builtins({"ruleset": "surface", "title": "Fleets", "chart": setup.chart, "seats": seats})


def opened(browser: Browser, url: str, scenario: dict[str, Any], steps: int) -> Page:
    wanted = {"scenario": scenario, "computer": [scenario["seats"][1]["name"]]}
    made = httpx.post(f"{url}/api/battles/", json=wanted, timeout=60).raise_for_status().json()
    page = browser.new_page(viewport={"width": 1440, "height": 860})
    page.goto(made["seats"][0]["join_url"])
    page.get_by_role("button", name="Take the seat").click()
    for step in range(2, 2 + steps):
        page.get_by_role("button", name="Commit orders").click()
        page.wait_for_selector(f'battle-screen[data-step="{step}"]')
    return page


def drag(page: Page, what: str, handle: str | None = None) -> None:
    page.wait_for_selector('.map > svg[data-settled="true"]')
    box = page.locator(handle).bounding_box() if handle else None
    page.mouse.move(*((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) if box else (580, 120)))
    page.mouse.down()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = page.evaluate(DRAG, FRAMES)
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    page.mouse.up()
    spread = f"p95 {quantiles(times, n=20)[-1]:.1f} ms, at worst {max(times):.1f} ms"
    print(f"{what}, {page.locator('.token').count()} pieces: a frame takes {median(times):.1f} ms (median), {spread}")
    print(f"  of which {1000 * metrics['TaskDuration'] / FRAMES:.1f} ms of CPU on the page's thread (mean)")


def main() -> None:
    with running_rig(cluster=False) as rig, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        drag(opened(browser, rig.urls[0], fleets_scenario(100), 3), "Panning a vector battle")
        page = opened(browser, rig.urls[0], surface_scenario(200), 0)
        page.wait_for_selector(".vector .course", state="attached")
        drag(page, "Dragging a plot", ".handle circle")
        drag(page, "Panning a surface action")


if __name__ == "__main__":
    main()
