import re
import subprocess
import sys

from markdown.extensions.toc import slugify

from tests.plumbing.clients import battle
from tests.plumbing.server import ROOT


def test_the_bot_in_the_api_guide_takes_a_seat_and_plays_its_own_tactics_to_the_end(server):
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    navy, raider = battle(server, computer=["Raider"]).seats
    command = [sys.executable, "-c", bot, navy.keys["join_url"]]
    said = subprocess.check_output(command, text=True, timeout=120)
    record = raider.get("export/")
    assert said.endswith(f" won. {record['outcome']['reason']}\n")
    assert all(
        tactic in str([step["orders"].get("Navy") for step in record["steps"]]) for tactic in ("hold_range", "one_big")
    )

    again = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (again.returncode, "Traceback" in again.stderr) == (1, False)


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading_that_exist():
    def leads_somewhere(page, file, heading):
        target = page.parent / file if file else page
        if not (heading and target.exists()):
            return target.exists()
        return heading in {slugify(title, "-") for title in re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)}

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, *link) for page in pages for link in re.findall(r"]\(([\w./-]*)#?([\w-]*)\)", page.read_text())]
    assert links
    assert [link for link in links if not leads_somewhere(*link)] == []
