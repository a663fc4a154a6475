"""Who may ask. A page of another site can reach loopback too, by its own name or by a form."""

import re
from ipaddress import IPv4Address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from firmware_host.platforms.host import host_name
from firmware_host.web.lookout import Lookout

LONGEST_HEAD, LONGEST_BODY = 16_384, 1024
#: The routes that take a file, each with its most MiB. They check the owner's key before they read it.
UPLOADS = {
    "/api/owner/cards": 2,
    "/api/owner/broker": 1,
    "/api/owner/restore": 1 << 20,  # the disk's room limits a backup
}

_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class RequestGuard:
    def __init__(self, app: ASGIApp, lan: bool, lookout: Lookout) -> None:
        self._app, self._lookout, self._names = app, lookout, {"localhost", "127.0.0.1", "[::1]"}
        if lookout.address:
            self._names.add(lookout.address.partition(":")[0])
        self._domains = ("", ".local", ".lan", ".home.arpa") if lan else ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if "authorization" in Headers(scope=scope) or scope["path"] == "/api/invitation":
                    MutableHeaders(scope=message)["cache-control"] = "no-store"
            await send(message)

        await (self._objection(scope) or self._app)(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not scope["client"]:
            return _refusal(403, "The connection has closed.")
        client = IPv4Address(scope["client"][0])
        if client.is_global and not self._lookout.is_a_neighbour(client):
            self._lookout.refused("other network")
            return _refusal(403, "The table answers the local network only. Join the Wi-Fi that it is on.")
        if str(client) != scope["server"][0]:
            if self._lookout.wifi:
                self._lookout.wifi.was_reached()
            if scope["path"].startswith(("/join", "/api/seat")):
                self._lookout.phone_came()
        by_name = [host_name() + domain for domain in self._domains]
        if re.sub(r":\d{1,5}$", "", host) not in (*self._names, *by_name, scope["server"][0]):
            self._lookout.refused("other name")
            return _refusal(403, "That is not this table's name. Use the address that it printed.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return _refusal(403, "A page of another site asked for this. Open the table's own page.")
        # h11 measures only a head that comes in pieces.
        lines = (scope["raw_path"], scope["query_string"], *map(b": ".join, scope["headers"]))
        if len(b"\r\n".join(lines)) > LONGEST_HEAD:
            return _refusal(431, f"A request's address and headers are {LONGEST_HEAD} bytes at most.")
        mib = UPLOADS.get(scope["path"], 0)
        if "transfer-encoding" in headers:
            return _refusal(413, "A request must state its length.")
        if int(headers.get("content-length", 0)) > (mib << 20 or LONGEST_BODY):
            most = f"{mib} MiB" if mib else f"{LONGEST_BODY} bytes"
            return _refusal(413, f"That is too large for the table, which takes {most} at most.")
        return None


def _refusal(status: int, why: str) -> PlainTextResponse:
    return PlainTextResponse(why + "\n", status, {"connection": "close"})
