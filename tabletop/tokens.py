"""Secrets that stand for a player or a seat."""

import secrets
from hashlib import sha256


def new_secret() -> str:
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """What is stored in a secret's place. Secrets are long and random, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()
