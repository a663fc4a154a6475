"""The two keys, the phones' tokens, and the addresses that carry a key."""

import re
import secrets
import socket
from contextlib import suppress
from hashlib import sha256

from msgspec.structs import replace

from firmware_host.model.view import Code
from firmware_host.storage import Unavailable
from firmware_host.storage.settings import Keys, Settings

USUAL_PORT = 8080

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
_LENGTHS = {"join": 10, "owner": 16}  # a longer address would need a QR code too fine for an OLED


def new_key(code: Code) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTHS[code]))


def new_token(earlier: str) -> str:
    """It begins with the device's id, which is that of an earlier token if the device shows one."""
    device = re.match(r"[\w-]{12}(?=\.)", earlier, re.ASCII)
    return f"{device[0] if device else secrets.token_urlsafe(9)}.{secrets.token_urlsafe(24)}"


def digest(token: str) -> str:
    """Only this is stored, so that a backup holds no token. It keeps the device's id."""
    return token[: token.find(".") + 1] + sha256(token.encode()).hexdigest()


def keys_of(settings: Settings, served: tuple[int, bool] | None = None) -> Keys:
    """They are made when they are first needed. Where nothing can be saved, new ones last for this run."""

    def wanted() -> Keys:
        keys = settings.keys() or Keys(new_key("join"), new_key("owner"))
        return replace(keys, port=served[0], lan=served[1]) if served else keys

    if (keys := wanted()) != settings.keys():
        # Again under the lock, since `address` and the table may both be the first to ask.
        with suppress(Unavailable), settings.transaction():
            settings.save_keys(keys := wanted())
    return keys


def address_with(keys: Keys, code: Code) -> str:
    """A browser sends nobody what follows the #, so the key is in no request's address."""
    return f"{pages_at(keys)}{code}#{keys.join if code == 'join' else keys.owner}"


def pages_at(keys: Keys) -> str:
    return f"http://{_own_address() if keys.lan else '127.0.0.1'}:{keys.port or USUAL_PORT}/"


def _own_address() -> str:
    """In figures, since many phones cannot look up a .local name. Connecting by UDP sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
        line.connect(("10.255.255.254", 9))
        return str(line.getsockname()[0])
    return socket.gethostname().partition(".")[0] + ".local"
