"""A real SMTP server, and a stand-in for a Discord webhook, both on loopback."""

import json
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from time import monotonic

from aiosmtpd.controller import Controller

from tests.plumbing.programs import eventually, free_port


class Receiver:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


class Mailbox(Receiver):
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received = []

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30, server_hostname="localhost")
        self._controller.start()

    def stop(self):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def to(self, address):
        return [mail for recipients, mail in self.received if address in recipients]

    def await_mail(self, address, number=1):
        return eventually(lambda: self.to(address)[number - 1 :])[0]


class Webhooks(Receiver):
    def __init__(self):
        self.port = free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.received = []
        self.tries = []
        self.answers = {}
        """By path, the (status, headers) of the next answers. After those it accepts."""

    def start(self):
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                path = self.path.partition("?")[0]
                status, headers = (outer.answers.get(path) or [(204, {})]).pop(0)
                outer.tries.append((path, monotonic()))
                if status < 300:
                    outer.received.append((path, message))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def to(self, url):
        return [message for path, message in self.received if url.endswith(path)]

    def await_post(self, url, number=1):
        return eventually(lambda: self.to(url)[number - 1 :])[0]
