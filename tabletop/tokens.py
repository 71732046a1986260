"""Secrets: those that stand for a player or a seat, and the keys of dice."""

import secrets
from hashlib import sha256

from tabletop.rules.dice import KEY_BYTES


def new_dice_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def new_secret() -> str:
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """What is stored in a secret's place. Secrets are long and random, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()
