"""The real settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile

if "TRAVELLER_PORT" not in os.environ:  # A server that a test started has been given its own.
    os.environ["TRAVELLER_DATA"] = tempfile.mkdtemp(prefix="traveller-tests-")
    atexit.register(shutil.rmtree, os.environ["TRAVELLER_DATA"], ignore_errors=True)
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "TRAVELLER_URL"):
        os.environ.pop(name, None)
    if os.environ.get("TEST_CLUSTER"):
        os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/traveller"  # conftest.py puts in the real port.

from tests.plumbing.quick_settings import *  # noqa: F403
