"""The service's end of the root helper's socket."""

import socket
import sys
from pathlib import Path

import msgspec

from firmware_host import Fault
from firmware_host.helper.requests import Answer, Request

SOCKET = Path("/run/liars-table-helper.sock")
_PATIENCE = 300  # seconds, as long as its unit lets it run


def ask(request: Request) -> Answer:
    """It waits for the answer, so it is not for the table's thread. Raises Fault."""
    if sys.platform == "win32":
        raise Fault("only a table that is installed on a Pi has the root helper.")
    try:
        with socket.socket(socket.AF_UNIX) as line, line.makefile("rb") as heard:
            line.settimeout(_PATIENCE)
            line.connect(str(SOCKET))
            line.sendall(msgspec.json.encode(request))
            line.shutdown(socket.SHUT_WR)
            answer = msgspec.json.decode(heard.read(), type=Answer)
    except (OSError, msgspec.DecodeError) as error:
        raise Fault(f"the root helper did not answer ({error}). Switch the table off and on.") from None
    if answer.refusal:
        raise Fault(answer.refusal)
    return answer
