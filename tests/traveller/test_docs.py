import re
import subprocess
import sys

from tests.plumbing.server import ROOT


def test_the_bot_in_the_api_guide_plays_a_duel_to_its_end(server):
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert subprocess.check_output([sys.executable, "-c", bot, server.url], text=True, timeout=120).strip()
