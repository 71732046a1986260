"""The real server with the toy game mounted beside battles, and a quicker sweep."""

import os

from traveller.settings import *  # noqa: F403

ROOT_URLCONF = "tests.toy.urls"
SWEEP_SECONDS = float(os.environ.get("TEST_SWEEP_SECONDS", "0.3"))
