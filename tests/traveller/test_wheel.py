import re
import subprocess
import sys
import sysconfig
import venv

from tests.plumbing.clients import battle, http
from tests.plumbing.server import ROOT, Server


def test_an_installed_wheel_serves_pages_and_battles_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home)
    install = ["--python", home / "bin/python", "install", "--quiet", "--no-deps", "--no-index", "--no-compile", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    # Lends it the libraries. The checkout does not come with them, as a .pth file's own .pth files are not read.
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    with Server(tmp_path / "data", command=[home / "bin/traveller"], cwd=tmp_path) as server:
        page = http.get(server.url).raise_for_status().text
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert {http.get(server.url + asset).status_code for asset in assets} == {200}
        assert battle(server).seats[0].get()["your_move"]
