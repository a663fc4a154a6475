"""The socket that the pages are served on."""

import errno
import socket
import sys
from contextlib import suppress

from firmware_host import Fault
from firmware_host.platforms import this_system

USUAL_PORT, ANY_PORT = 8080, 0
MOST_CONNECTIONS = 200

_NEAR_THE_USUAL = range(USUAL_PORT, USUAL_PORT + 20)
_EVERYWHERE, _LOOPBACK = "0.0.0.0", "127.0.0.1"


def listen(port: int, lan: bool) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        if port and sys.platform != "linux":
            _require_unused(port, _LOOPBACK if lan else _EVERYWHERE)
        return socket.create_server((_EVERYWHERE if lan else _LOOPBACK, port), backlog=MOST_CONNECTIONS)
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "it is in use, perhaps by another table. Stop that, or pick another port",
            errno.EACCES: this_system.WHY_A_PORT_IS_FORBIDDEN,
        }.get(error.errno or 0, f"{error.strerror}. Pick another port")
        raise Fault(f"cannot serve the pages on port {port}: {cause}.") from None


def listen_near(port: int, last: int | None, lan: bool) -> socket.socket:
    """For a port that nobody has asked for. The last one comes first, since a browser keeps its seats by the
    page's address, unless it is far from the usual one: then it was asked for, for that run alone."""
    near = _NEAR_THE_USUAL if port == USUAL_PORT else ()
    for each in (last, *near) if last and (last in near or not near) else near:
        with suppress(Fault):
            return listen(each, lan)
    return listen(ANY_PORT, lan)


def _require_unused(port: int, host: str) -> None:
    """Windows and macOS let one program have a port on loopback and another have it on every address.
    This computer's own browser would then get the wrong one."""
    with socket.socket() as trial:
        if sys.platform != "win32":  # where it would mean "take it from its holder"
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))
