"""Time the campaign screen in Chromium: opening, dragging the map, and planning a route: `python -m bench.star_map`."""

import shutil
from statistics import median
from time import perf_counter
from typing import Any

import httpx
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from bench.campaign import FLEET
from bench.map import DRAG, FRAMES
from bench.rig import Rig, echo_table, running_rig
from bench.sectors import as_file
from campaign.rules.sectors.generator import generate_sector

REPEATS = 5
SETTLED = '.map svg[data-settled="true"]'
OPENED = f"() => document.querySelector('{SETTLED} .terrain') && performance.now()"


def war(sectors: int, sides: int, fleets: int) -> dict[str, Any]:
    files = [{"text": as_file(generate_sector(f"screen {n}"))} for n in range(sectors)]
    navy = [{"name": f"Fleet {n}", "ships": [{"design": design} for design in FLEET]} for n in range(fleets)]
    realms = [{"name": f"Side {n}", "worlds": 100, "credits": 10**11, "fleets": navy} for n in range(sides)]
    return {"title": "A large war", "map": {"sectors": files}, "sides": realms}


def cpu_seconds() -> float:
    """Of the server and the browser, which are both children of this process."""
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def opening(browser: Browser, cookies: Any, url: str) -> tuple[Page, float, float]:
    """With nothing cached, until the map is drawn: the page, and the milliseconds by the clock and of CPU."""
    page = browser.new_context(storage_state=cookies, viewport={"width": 1440, "height": 860}).new_page()
    page.wait_for_timeout(2_000)  # For the new window to finish starting.
    began = cpu_seconds()
    page.goto(url, wait_until="commit")
    took = page.wait_for_function(OPENED).json_value()
    return page, took, 1000 * (cpu_seconds() - began)


def dragging(page: Page) -> float:
    page.wait_for_selector(SETTLED)
    page.mouse.move(580, 120)
    page.mouse.down()
    frame: float = median(page.evaluate(DRAG, FRAMES))
    page.mouse.up()
    return frame


def routing(page: Page) -> float:
    """From giving a destination until its route is drawn."""
    page.get_by_role("button", name="Table").click()
    far = page.locator("dialog table").last.get_by_role("button").last.inner_text()
    page.keyboard.press("Escape")
    page.get_by_label("Destination").fill(far)
    page.get_by_label("Destination").fill(page.locator("#Destination option").first.get_attribute("value") or far)
    began = perf_counter()
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.querySelector('.route.in-hand')")
    return 1000 * (perf_counter() - began)


def measure(rig: Rig, browser: Browser, sectors: int, sides: int, fleets: int) -> list[str]:
    wanted = {"scenario": war(sectors, sides, fleets)}
    made = httpx.post(f"{rig.urls[0]}/api/campaigns/", json=wanted, timeout=120).raise_for_status().json()
    page = browser.new_context().new_page()
    page.goto(made["seats"][0]["join_url"])
    page.get_by_role("button", name="Take the seat").click()
    page.wait_for_selector(SETTLED)
    cookies, url, times = page.context.storage_state(), page.url, []
    for _ in range(REPEATS):
        page.context.close()
        page, *took = opening(browser, cookies, url)
        times.append(took)
    route, near = routing(page), dragging(page)
    for _ in range(12):
        page.get_by_role("button", name="Zoom out").click()
    figures = (*map(median, zip(*times, strict=True)), route, near, dragging(page))
    page.context.close()
    return [str(sectors), f"{sides * fleets * len(FLEET):,}", *(f"{figure:,.0f} ms" for figure in figures)]


def main() -> None:
    with running_rig(cluster=False) as rig, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = [measure(rig, browser, *size) for size in ((1, 2, 5), (16, 8, 25))]
    echo_table(["Sectors", "Ships", "Opening", "Its CPU", "A route", "A frame, near", "A frame, whole map"], rows)


if __name__ == "__main__":
    main()
