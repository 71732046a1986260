"""The real server with the toy game mounted beside battles, and a quicker sweep."""

import os
from datetime import datetime
from pathlib import Path

from django.utils import timezone

from tests.plumbing.quick_settings import *  # noqa: F403

ROOT_URLCONF = "tests.toy.urls"
SWEEP_SECONDS = float(os.environ.get("TEST_SWEEP_SECONDS", "0.3"))
PRESENCE_SECONDS = float(os.environ.get("TEST_PRESENCE_SECONDS", "0.3"))

if clock := os.environ.get("TEST_CLOCK"):
    timezone.now = lambda: datetime.fromisoformat(Path(clock).read_text())
