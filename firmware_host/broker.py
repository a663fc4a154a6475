"""An MQTT broker's address, as people write it."""

import re
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from engine.shapes import Malformed
from firmware_host.text import printable

_MQTT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_LONGEST_LOGIN = 1024
_WITH_A_LOGIN = 'With a user and a password, it is "mqtt://USER:PASSWORD@HOST:PORT".'
#: No encoder leaves one of these signs as it is, or encodes a letter or a figure.
_NOT_ENCODED = re.compile(
    r"[#?/ ]|%(?![0-9a-f]{2})|%(3[0-9]|[46][1-9a-f]|[57][0-9a]|[01].|7f)", re.IGNORECASE
)


class Broker(Struct, frozen=True):
    host: str
    port: int
    tls: bool
    user: str | None
    password: str | None
    ca: str | None  # a file, or else the certificate that was given on the owner's page

    @property
    def place(self) -> str:
        """As people write it: with no port, if that is the usual one."""
        return str(self).partition("://")[2].removesuffix(f":{_MQTT_PORTS['mqtts' if self.tls else 'mqtt']}")

    def __repr__(self) -> str:
        """Without the user and the password, so that it can be shown."""
        return f"mqtt{'s' * self.tls}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"


def broker_at(
    address: str, user: str | None = None, password: str | None = None, ca: str | None = None
) -> Broker:
    """Raises Malformed, and never quotes the address, which may hold a password."""
    # The login is taken out first, since a password may have any of the signs that divide an address.
    scheme, slashes, rest = address.strip().partition("://")
    login, _, place = rest.rpartition("@")
    try:
        url = urlsplit(scheme + slashes + place)
        host, port = url.hostname or "", _MQTT_PORTS[url.scheme] if url.port is None else url.port
        is_whole = re.fullmatch(r"[\w.:%-]+", host.encode("idna").decode()) and url.scheme in _MQTT_PORTS
    except (KeyError, ValueError):
        is_whole = False
    if not (is_whole and port) or url.path.strip("/") or url.query or url.fragment:
        raise Malformed(
            'mqtt is not a broker\'s address. Write "mqtt://HOST:PORT", or "mqtts://HOST:PORT" for TLS, with '
            f"a port from 1 to 65535. {_WITH_A_LOGIN}"
        )
    its_user, _, its_password = login.partition(":")
    user, password = user or _decoded(its_user), password or _decoded(its_password)
    if password and not user:
        raise Malformed(f"the broker has a password and no user. {_WITH_A_LOGIN}")
    file = "" if is_a_certificate(ca) else ca or ""
    if any(len(each) > _LONGEST_LOGIN or printable(each) != each for each in (user, password, file)):
        raise Malformed(
            f"the broker's user, password and CA file are each one line of up to {_LONGEST_LOGIN:,} letters."
        )
    if ca and url.scheme != "mqtts":
        raise Malformed("mqtt_ca is for TLS, and the address has none. Begin the address with mqtts://.")
    return Broker(host, port, url.scheme == "mqtts", user or None, password or None, ca or None)


def is_a_certificate(ca: str | None) -> bool:
    return bool(ca and ca.startswith("-----BEGIN CERTIFICATE-----"))


def _decoded(text: str) -> str:
    """Only if it is percent-encoded throughout. "50%off" and "dice%42" are passwords as they stand."""
    try:
        return text if _NOT_ENCODED.search(text) else unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
