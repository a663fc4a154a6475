"""Publishes the console's events to an MQTT broker. All that can wait is done on a thread of its own."""

import json
import logging
import socket
import threading
import time
import zlib
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from engine.game import plain
from firmware_host.broker import Broker
from firmware_host.model.cues import Cue, Tell
from firmware_host.outputs.mqtt.connection import EVENT, STATUS, Connection, Trouble
from firmware_host.outputs.mqtt.home_assistant import DISCOVERY, discovery
from firmware_host.outputs.output import Output

log = logging.getLogger(__name__)

MOST_WAITING = 10_000  # events
# In seconds.
TOO_OLD = 60.0  # so that the lights do not flash for a bang of long ago
_FIRST_RETRY, _LAST_RETRY = 0.25, 2.0
_AT_EXIT, _AT_EXIT_WITHOUT_AN_ANSWER, _AT_EXIT_IN_TROUBLE = 5.0, 1.0, 0.2


def messages(cues: Sequence[Cue]) -> list[str]:
    return [json.dumps(plain(cue.event)) for cue in cues if isinstance(cue, Tell)]


class Mqtt(Output):
    def __init__(self, broker: Broker, state: Path, after: "Mqtt | None" = None) -> None:
        """It lets `after` finish first, whose "offline" could otherwise follow this one's "online"."""
        self.broker, self._after, self.has_connected = broker, after, False
        # The id outlasts a power cut, so the broker drops the old connection before our new "online".
        self._client_id = f"liars-table-{zlib.crc32(ascii((socket.gethostname(), state)).encode()):08x}"
        self.trouble: Trouble | None = None
        self._waiting = deque[tuple[float, str]](maxlen=MOST_WAITING)
        self._unconfirmed: tuple[float, str] | None = None
        self._news, self._closing, self._sent = threading.Event(), threading.Event(), 0
        self._thread = threading.Thread(target=self._keep_connected, name="mqtt", daemon=True)

    def open(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def play(self, cues: Sequence[Cue]) -> None:
        for message in messages(cues):
            self._waiting.append((time.monotonic(), message))
            self._news.set()

    def leave(self) -> None:
        """Without waiting."""
        self._closing.set()
        self._news.set()

    def close(self) -> None:
        """Waits only for a broker that is taking the last events."""
        self.leave()
        give_up_at, sent = time.monotonic() + _AT_EXIT, -1
        while self._thread.is_alive() and sent != self._sent and time.monotonic() < give_up_at:
            sent = self._sent
            self._thread.join(_AT_EXIT_IN_TROUBLE if self.trouble else _AT_EXIT_WITHOUT_AN_ANSWER)

    def _keep_connected(self) -> None:
        if self._after:
            self._after.close()
        self._after, retry = None, _FIRST_RETRY
        while True:
            is_the_last_try = self._closing.is_set()
            try:
                with closing(Connection(self.broker, self._client_id, will="offline")) as connection:
                    connection.send(STATUS, "online", retain=True)
                    log.info("The MQTT broker at %s is connected.", self.broker)
                    self.trouble, self.has_connected, retry = None, True, _FIRST_RETRY
                    connection.send(DISCOVERY, discovery(), retain=True)
                    self._publish(connection)
                    connection.send(STATUS, "offline", retain=True)
                    connection.say_goodbye()
                    return
            except Trouble as trouble:
                if not self.trouble or trouble.fault != self.trouble.fault:
                    log.warning("The MQTT broker at %s %s The table plays on.", self.broker, trouble)
                self.trouble = trouble
                if is_the_last_try or trouble.fault == "no-extra":
                    return
            self._closing.wait(retry)
            retry = min(2 * retry, _LAST_RETRY)

    def _publish(self, connection: Connection) -> None:
        """One event at a time, so that a lost connection cannot change their order."""
        while not self._closing.is_set() or self._unconfirmed or self._waiting:
            if not (self._unconfirmed or self._waiting):
                self._news.wait(1)
                self._news.clear()
                connection.keep_alive()
                continue
            told_at, message = self._unconfirmed = self._unconfirmed or self._waiting.popleft()
            if time.monotonic() - told_at < TOO_OLD:
                connection.send(EVENT, message)
            self._unconfirmed, self._sent = None, self._sent + 1
