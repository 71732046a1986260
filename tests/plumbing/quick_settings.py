"""The real settings, with passwords that cost nothing to check."""

from traveller.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
