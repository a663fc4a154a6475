"""An MQTT broker's address, as people write it."""

import re
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from engine.shapes import Malformed
from firmware_host.text import printable

_MQTT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_LONGEST_LOGIN = 1024


class Broker(Struct, frozen=True):
    host: str
    port: int
    tls: bool
    user: str | None
    password: str | None
    ca: str | None

    def __repr__(self) -> str:
        """Without the user and the password, so that it can be shown."""
        return f"mqtt{'s' * self.tls}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"


def broker_at(
    address: str, user: str | None = None, password: str | None = None, ca: str | None = None
) -> Broker:
    """Raises Malformed, and never quotes the address, which may hold a password."""
    try:
        url = urlsplit(address.strip())
        host, port = url.hostname or "", _MQTT_PORTS[url.scheme] if url.port is None else url.port
        is_whole = re.fullmatch(r"[\w.:%-]+", host.encode("idna").decode()) and url.scheme in _MQTT_PORTS
    except (KeyError, ValueError):
        is_whole = False
    if not (is_whole and port) or url.path.strip("/") or url.query or url.fragment:
        raise Malformed(
            'mqtt is not a broker\'s address. Write "mqtt://HOST:PORT", or "mqtts://HOST:PORT" for TLS, with '
            "a port from 1 to 65535. A password with signs in it goes in mqtt_password."
        )
    user, password = user or unquote(url.username or ""), password or unquote(url.password or "")
    if password and not user:
        raise Malformed("the broker has a password and no user. Add mqtt_user.")
    if any(len(each) > _LONGEST_LOGIN or printable(each) != each for each in (user, password, ca or "")):
        raise Malformed(
            f"mqtt_user, mqtt_password and mqtt_ca are one line of up to {_LONGEST_LOGIN:,} letters."
        )
    if ca and url.scheme != "mqtts":
        raise Malformed("mqtt_ca is for TLS, and the address has none. Begin the address with mqtts://.")
    return Broker(host, port, url.scheme == "mqtts", user or None, password or None, ca or None)
