import subprocess
import sys
import sysconfig
import venv
from zipfile import ZipFile

from tests.plumbing.server import ROOT, Server
from tests.traveller.tour import Tour

MOVED = ("docs", "templates", "static")
PACKAGES = ("traveller", "tabletop", "shipyard", "combat", "campaign")


def test_an_installed_wheel_has_every_file_serves_every_page_and_restores_its_backup(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    files = [path for top in (*MOVED, *PACKAGES) for path in (ROOT / top).rglob("*.*") if path.suffix != ".pyc"]
    packed = {name.removeprefix("traveller/") for name in ZipFile(wheel).namelist()}
    assert {path.relative_to(ROOT).as_posix().removeprefix("traveller/") for path in files} - packed == set()

    home = tmp_path / "venv"
    venv.create(home)
    install = ["--python", home / "bin/python", "install", "--quiet", "--no-deps", "--no-index", "--no-compile", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    # Lends it the libraries. The checkout does not come with them, as a .pth file's own .pth files are not read.
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    traveller, backup = home / "bin/traveller", tmp_path / "games.zip"
    with Server(tmp_path / "data", command=[traveller], cwd=tmp_path) as server:
        tour = Tour(server)
        subprocess.run([traveller, "backup", backup, "--data", server.data], cwd=tmp_path, env=server.env, check=True)
    restored = Server(tmp_path / "restored", command=[traveller], cwd=tmp_path)
    subprocess.run([traveller, "restore", backup, "--data", "restored"], cwd=tmp_path, env=restored.env, check=True)
    with restored as tour.server:
        addresses = [*tour.pages, *tour.screens, "/static/vector/main.js", "/static/admin/css/base.css"]
        assert [address for address in addresses if tour.ask("GET", address).status_code != 200] == []
