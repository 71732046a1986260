"""Chromium under Playwright."""

import shutil
from contextlib import contextmanager

from tests.plumbing.programs import require

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LEAN = ["--in-process-gpu", "--disable-software-rasterizer", "--enable-features=NetworkServiceInProcess2"]


@contextmanager
def chromium():
    """Meanwhile Playwright keeps an event loop running in this thread, which bars the ORM and asyncio.run()."""
    from playwright.sync_api import sync_playwright

    # The shell draws no window around each player's page, and so takes much less CPU.
    path = shutil.which("chromium-headless-shell") or require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + LEAN)
        yield browser
        browser.close()
