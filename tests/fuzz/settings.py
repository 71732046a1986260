"""Fixed dice, so that a run can be repeated, and passwords that cost nothing to check."""

from tests.plumbing.fixed_dice import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
