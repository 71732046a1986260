"""PostgreSQL, Redis and nginx, each started on a free port with its data in a temporary folder."""

import atexit
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import psycopg

from tests.plumbing.programs import ROOT, eventually, free_port, require

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="traveller-service-"))

    def start(self):
        self.process = self._launch()
        eventually(lambda: self.process.poll() is not None or self._answers())
        assert self.process.poll() is None, f"{self.process.args} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    def __init__(self):
        self.program = require("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def _launch(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.folder, **QUIET)


class Postgres(Service):
    stop_signal = signal.SIGINT  # Does not wait for clients.

    def __init__(self, *settings):
        self.settings = [f"--{setting}" for setting in settings]
        initdb = require("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        super().__init__()
        self.program = Path(initdb).with_name("postgres")
        self.options = {"cwd": self.folder, **QUIET}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        command = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, **self.options)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}"
        self._numbers = count()

    def crash(self):
        """With no checkpoint, so that the next start must recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self, template="template0"):
        name = f"traveller{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url}/{name}"

    def _launch(self):
        command = [self.program, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self.settings]
        return subprocess.Popen(command, **self.options)

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Nginx(Service):
    """The deployment guide's own configuration, with our ports and certificate in place of its."""

    def __init__(self, tls=False):
        self.program = require("nginx", "/usr/sbin")
        super().__init__()
        self.folder.chmod(0o755)  # Under root, its workers are another user's.
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.plain_port = free_port()
        self.upstream_ports = []
        self.certificate = self.folder / "fullchain.pem"
        if tls:
            request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=traveller"
            files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
            subprocess.run([require("openssl"), *request.split(), *files.split()], cwd=self.folder, check=True, **QUIET)

    def _site(self):
        (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)
        ports = dict(zip(("8001", "8002"), self.upstream_ports, strict=True))
        site = re.sub(r"(?<=127.0.0.1:)800[12]", lambda found: str(ports[found[0]]), site)
        site = re.sub(r".*listen \[::\].*\n", "", site).replace("listen 80", f"listen 127.0.0.1:{self.plain_port}")
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        if self.certificate.exists():
            return site.replace("/etc/letsencrypt/live/games.example.org", str(self.folder))
        return re.sub(r" ssl(?=;)|ssl_certificate.*", "", site)

    def _launch(self):
        spools = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {spools}\n{self._site()} }}"
        )
        return subprocess.Popen([self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"], **QUIET)


def _until_exit(service):
    atexit.register(service.__enter__().__exit__)
    return service


@cache
def shared_postgres():
    """One for all the tests in this process. None of them cuts the power, so it need not wait for the disk."""
    return _until_exit(Postgres("fsync=off", "full_page_writes=off", "autovacuum=off"))


@cache
def shared_redis():
    return _until_exit(Redis())
