"""Draws a key for the players or for the owner."""

import secrets

from firmware_host.model.view import Code

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
_LENGTHS = {"join": 10, "owner": 16}  # a longer address would need a QR code too fine for an OLED


def new_key(code: Code) -> str:
    return random_letters(_LENGTHS[code])


def random_letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))
