"""The two keys, the phones' tokens, and the addresses that carry a key."""

import re
import secrets
from contextlib import suppress
from hashlib import sha256

from msgspec.structs import replace

from firmware_host.model.view import Code
from firmware_host.storage import Unavailable
from firmware_host.storage.new_key import new_key
from firmware_host.storage.settings import Keys, Settings
from firmware_host.web.ports import USUAL_PORT


def new_token(earlier: str) -> str:
    """It begins with the device's id, which is that of an earlier token if the device shows one."""
    device = re.match(r"[\w-]{12}(?=\.)", earlier, re.ASCII)
    return f"{device[0] if device else secrets.token_urlsafe(9)}.{secrets.token_urlsafe(24)}"


def digest(token: str) -> str:
    """Only this is stored, so that a backup holds no token. It keeps the device's id."""
    return token[: token.find(".") + 1] + sha256(token.encode()).hexdigest()


def keys_of(settings: Settings, served: tuple[int, bool, str | None] | None = None) -> Keys:
    """They are made when they are first needed. Where nothing can be saved, new ones last for this run."""

    def wanted() -> Keys:
        keys = settings.keys() or Keys(new_key("join"), new_key("owner"))
        return replace(keys, port=served[0], lan=served[1], address=served[2]) if served else keys

    if (keys := wanted()) != settings.keys():
        # Again under the lock, since `address` and the table may both be the first to ask.
        with suppress(Unavailable), settings.transaction():
            settings.save_keys(keys := wanted())
    return keys


def address_with(keys: Keys, code: Code, host: str) -> str:
    """A browser sends nobody what follows the #, so the key is in no request's address."""
    return f"{pages_at(keys, host)}{code}#{keys.join if code == 'join' else keys.owner}"


def pages_at(keys: Keys, host: str) -> str:
    """A host that was given may have a port of its own, which is forwarded to the table's."""
    return f"http://{host}/" if ":" in host else f"http://{host}:{port_of(keys)}/"


def port_of(keys: Keys) -> int:
    return keys.port or USUAL_PORT
