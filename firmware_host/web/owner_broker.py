"""The MQTT broker, on the owner's page. Its password comes in, and never goes out."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from engine.shapes import Malformed
from firmware_host.broker import Broker, broker_at, is_a_certificate
from firmware_host.config import BrokerChoice
from firmware_host.daemon.daemon import Daemon
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.owner_files import require_no_game
from firmware_host.web.owners_view import Outcome, saved
from firmware_host.web.table_thread import TableThread

_A_CERTIFICATE = re.compile(
    r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----", re.ASCII
)
_NO_ADDRESS = (
    "That is not a broker's address. Give its name or its IP address, such as 192.168.1.20. "
    "If its port is not the usual one, add a colon and the port"
)


class _Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    address: str | None  # None switches it off
    tls: bool = False  # unless the address says
    user: str = ""
    # For these None keeps what this same broker has, and "" is none.
    password: str | None = None
    ca: str | None = None


class OwnersBroker:
    def __init__(self, daemon: Daemon, table_thread: TableThread) -> None:
        self._daemon, self._thread = daemon, table_thread

    async def choose(self, request: Request) -> Response:
        wanted: _Wanted = await body_of(request, _Wanted)
        wanted = replace(wanted, ca=wanted.ca and _certificates_in(wanted.ca))

        def save() -> Outcome:
            before = self._daemon.config.broker
            choice = BrokerChoice() if wanted.address is None else _choice(wanted, before)
            outcome = self._save(choice)
            if before and before.password and choice.user and not choice.password and wanted.password is None:
                lost = "The old password was for another broker or user, so it is not used. Type this one's."
                return replace(outcome, warnings=[*outcome.warnings, lost])
            return outcome

        return answer(await self._thread.run(save))

    async def go_back(self, _: Request) -> Response:
        """To the config's."""
        return answer(await self._thread.run(lambda: self._save(None)))

    def _save(self, choice: BrokerChoice | None) -> Outcome:
        daemon = self._daemon
        require_no_game(daemon.referee.table(), held_too=False)
        own = None if choice and choice.broker == daemon.as_configured.broker else choice
        if own and own.ca and not is_a_certificate(own.ca):  # the config's file, which may be moved
            own = replace(own, ca=_certificates_in(_text_of(Path(own.ca))))
        daemon.choose(replace(daemon.settings.owners_choices(), broker=own))
        return saved(daemon)


def _choice(wanted: _Wanted, before: Broker | None) -> BrokerChoice:
    """Raises Refuse."""
    address = (wanted.address or "").strip()
    if "@" in address:
        raise Refuse(400, "Give the user and the password in their own fields, and not in the address")
    try:
        place = broker_at(address if "://" in address else f"mqtt{'s' * wanted.tls}://{address}")
    except Malformed:
        raise Refuse(400, _NO_ADDRESS) from None
    if wanted.tls and not place.tls:
        raise Refuse(400, "Encryption is on, and mqtt:// means that it is off. Leave that out of the address")
    if wanted.ca and not place.tls:
        raise Refuse(400, "A certificate is for an encrypted connection. Switch Encryption on")
    if wanted.password and not wanted.user.strip():
        raise Refuse(400, "A password needs a user. Give that too")
    is_there = before is not None and str(before) == str(place)
    ca = before.ca if before and is_there and wanted.ca is None else wanted.ca or None
    user, password = wanted.user.strip() or None, wanted.password
    # Another CA could vouch for another machine at the same address.
    if password is None and before and is_there and (user, ca) == (before.user, before.ca):
        password = before.password
    try:
        return BrokerChoice(str(place), user, password or None, ca)
    except ValueError:
        raise Refuse(400, "The user and the password are each one line of up to 1,024 letters") from None


def _text_of(ca: Path) -> str:
    """Raises Refuse."""
    try:
        return ca.read_text(errors="replace")
    except OSError:
        raise Refuse(400, "The config's certificate cannot be read. Pick the CA's file") from None


def _certificates_in(text: str) -> str:
    """Without a private key that the file may have too. Raises Refuse."""
    import ssl

    certificates = "\n".join(_A_CERTIFICATE.findall(text))
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=certificates)
    except (ssl.SSLError, ValueError):
        raise Refuse(
            400, "That file has no certificate. Pick the CA's PEM file, whose name often ends in .crt or .pem"
        ) from None
    return certificates
