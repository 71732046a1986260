"""Time the map's frames in Chromium while it is dragged about, in a battle of 100 ships with their salvos in flight.

python -m bench.map
"""

import shutil
from statistics import median, quantiles

import httpx
from playwright.sync_api import sync_playwright

from bench.rig import running_rig
from bench.rounds import fleets_scenario

FRAMES = 120
# Each frame moves the pointer, and is timed until the next one begins.
DRAG = """async (frames) => {
  const map = document.querySelector("hex-map svg");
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


def main() -> None:
    wanted = {"scenario": fleets_scenario(100), "computer": ["Raiders"]}
    with running_rig(cluster=False) as rig, sync_playwright() as playwright:
        made = httpx.post(f"{rig.urls[0]}/api/battles/", json=wanted, timeout=60).raise_for_status().json()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1440, "height": 860})
        page.goto(made["seats"][0]["join_url"])
        page.get_by_role("button", name="Take the seat").click()
        for step in (2, 3, 4):
            page.get_by_role("button", name="Commit orders").click()
            page.wait_for_selector(f'battle-screen[data-step="{step}"]')
        page.wait_for_selector('hex-map svg[data-settled="true"]')
        page.mouse.move(580, 120)
        page.mouse.down()
        times = page.evaluate(DRAG, FRAMES)
        pieces = page.locator(".token").count()
        spread = f"p95 {quantiles(times, n=20)[-1]:.1f} ms, at worst {max(times):.1f} ms"
        print(f"{pieces} pieces: a frame takes {median(times):.1f} ms (median), {spread}")


if __name__ == "__main__":
    main()
