"""Tells systemd that the table is ready, what it is doing, and that its main loop still turns."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress

from firmware_host.games.words import listed, so_many
from firmware_host.referee.table import Referee

_PINGS_TO_A_WATCHDOG = 4


class Notifier:
    """Without systemd's NOTIFY_SOCKET it does nothing."""

    def __init__(self) -> None:
        address, watchdog = os.environ.get("NOTIFY_SOCKET", ""), os.environ.get("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        watched = (
            address and watchdog.isdecimal() and os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
        )
        self._interval = int(watchdog) / 1e6 / _PINGS_TO_A_WATCHDOG if watched else 0
        self.ping_at = 0.0 if self._interval else None
        self._status = ""

    def ready(self, referee: Referee, troubles: Sequence[str] = ()) -> None:
        self._status = status(referee, troubles)
        self._send("READY=1", f"STATUS={self._status}")

    def turned(self, referee: Referee, now: float, troubles: Sequence[str] = ()) -> None:
        """Only the main loop calls this, so a loop that is wedged starves the watchdog."""
        if self.ping_at is not None and now >= self.ping_at:
            self.ping_at = now + self._interval
            self._send("WATCHDOG=1")
        # During a scene the referee is ahead of what it has told.
        if self._address and referee.takes_cards and (doing := status(referee, troubles)) != self._status:
            self._status = doing
            self._send(f"STATUS={doing}")

    def stopping(self, why: str) -> None:
        self._send("STOPPING=1", f"STATUS={why}")

    def failed(self, why: str) -> None:
        self._send(f"STATUS={why}")

    def _send(self, *lines: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto("\n".join(lines).encode(errors="replace"), socket.MSG_DONTWAIT, self._address)


def status(referee: Referee, troubles: Sequence[str] = ()) -> str:
    names, pads = referee.evening.house.names, referee.pads
    match = referee.play.match if referee.play else None
    if match is None:
        doing = f"In the lobby, with {so_many(len(referee.box.enrolled), 'card')} enrolled"
    elif match.sight.winner:
        doing = f"{match.game.title}: {match.names[match.sight.winner]} has won"
    else:
        awaited = listed([names[seat] for seat in names if referee.step(seat) != "wait"])
        where = f", round {match.round_under_way.number}" if match.round_under_way else ""
        doing = f"{match.game.title}{where}" + (f": waiting for {awaited}" if awaited else "")
    down = [f"the reader of seat {seat} is down" for seat in names if pads.is_down(seat)]
    return "; ".join((doing, *troubles, *(down if pads.kinds else ["no seat has a reader"])))
