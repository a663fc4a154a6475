"""Checks the key that a request brings, and limits how fast keys can be guessed."""

import math
import secrets
import time
from collections.abc import Callable

from starlette.requests import Request

from engine.phrases import _
from firmware_host.model.view import Code
from firmware_host.storage.settings import Keys
from firmware_host.web.answers import Refuse
from firmware_host.web.lookout import Lookout

WRONG_AT_ONCE, SECONDS_A_GUESS = 10, 1.0  # from one address
_MOST_ADDRESSES = 256  # any more share one allowance

_WRONG = {
    "join": _("That is not this table's key. Scan its code again"),
    "owner": "That is not the owner's key. Check it, or scan the owner's code again",
}


def bearer(request: Request) -> str:
    scheme, _space, credential = request.headers.get("authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def is_on_this_machine(request: Request) -> bool:
    return bool(request.client and request.client.host == request.scope["server"][0])


class Admission:
    """It is used on the server's event loop alone."""

    def __init__(
        self, keys: Keys, clock: Callable[[], float] = time.monotonic, lookout: Lookout | None = None
    ) -> None:
        self.keys, self._clock, self.lookout = keys, clock, lookout or Lookout()
        self._forgiven_at: dict[str, float] = {}
        self.owner_came = False

    def require(self, code: Code, key: str, request: Request) -> None:
        """Past the limit even the right key is refused, or the refusal would tell a guesser as much."""
        now, asker = self._clock(), request.client.host if request.client else ""
        self._forgiven_at = {each: at for each, at in self._forgiven_at.items() if at > now}
        if asker not in self._forgiven_at and len(self._forgiven_at) >= _MOST_ADDRESSES:
            asker = ""
        forgiven_at = self._forgiven_at.get(asker, now)
        if (wait := forgiven_at - now - (WRONG_AT_ONCE - 1) * SECONDS_A_GUESS) > 0:
            raise Refuse(429, _("Too many wrong keys. Wait a moment"), {"retry-after": str(math.ceil(wait))})
        right = self.keys.join if code == "join" else self.keys.owner
        if not secrets.compare_digest(key.strip().lower().encode(), right.encode()):
            self._forgiven_at[asker] = forgiven_at + SECONDS_A_GUESS
            if code == "join" and key:  # with none, its own page tells it to scan the code
                self.lookout.refused("old key")
            raise Refuse(403, _WRONG[code])
        self.owner_came |= code == "owner"
