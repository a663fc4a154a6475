"""The table's end of the speech process. It never waits for it, and starts another if it dies."""

import logging
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

import msgspec

from firmware_host.outputs.voice.orders import Clip, Health, Order, Report

log = logging.getLogger(__name__)

_FIRST_RETRY, _LAST_RETRY = 1.0, 300.0  # seconds
_MOST_UNSENT = 64  # batches of orders


def _send(unsent: SimpleQueue[bytes | None], pipe: IO[bytes]) -> None:
    with suppress(OSError), pipe:
        for orders in iter(unsent.get, None):
            pipe.write(orders)
            pipe.flush()


class SpeechProcess:
    def __init__(self, voice: str, language: str, state: Path, speaker: str | None) -> None:
        self.troubles: dict[str, str] = {"voice": ""}  # by part
        self.on_clip: Callable[[bytes], object] = lambda wav: None  # on another thread
        self._voice, self._state, self._speaker = voice, str(state), speaker or ""
        self._language, self._is_open = language, False
        self._process: subprocess.Popen[bytes] | None = None
        self._unsent = SimpleQueue[bytes | None]()  # each process has its own
        self._closed, self._lock = threading.Event(), threading.Lock()

    def open(self) -> None:
        if not self._is_open:
            self._is_open, first = True, self._start()
            threading.Thread(target=self._keep_running, args=(first,), name="voice", daemon=True).start()

    def obey(self, orders: Sequence[Order]) -> None:
        """Orders that a dead or stalled process cannot take are dropped."""
        if self._process and self._unsent.qsize() < _MOST_UNSENT:
            self._unsent.put(msgspec.json.encode(orders) + b"\n")

    def close(self) -> None:
        self._closed.set()
        self._stop()

    def _start(self) -> "subprocess.Popen[bytes] | None":
        arguments = self._voice, self._language, self._state, self._speaker
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that Ctrl-C is the table's alone
            )
        except OSError:
            return None
        unsent = SimpleQueue[bytes | None]()
        threading.Thread(target=_send, args=(unsent, process.stdin), name="voice orders", daemon=True).start()
        # If memory runs out, the kernel should kill this process and not the table.
        with suppress(OSError):
            Path(f"/proc/{process.pid}/oom_score_adj").write_bytes(b"1000")
        with self._lock:
            self._unsent, self._process = unsent, process
        if self._closed.is_set():
            self._stop()
        return process

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            self._unsent.put(None)
        if process:
            process.kill()  # its aplay then has no more input, and ends

    def _keep_running(self, process: "subprocess.Popen[bytes] | None") -> None:
        retry = _FIRST_RETRY
        while True:
            if process and process.stdout:
                with process.stdout, suppress(msgspec.DecodeError):  # it died within a line
                    for line in process.stdout:
                        self._hear(msgspec.json.decode(line, type=Report))
                self._stop()
                process.wait()
            if self._closed.is_set():
                return
            self._hear(
                Health(
                    "speech process", "It has died, perhaps for lack of memory. Run: liars-table doctor voice"
                )
            )
            if self._closed.wait(retry):
                return
            process, retry = self._start(), min(2 * retry, _LAST_RETRY)

    def _hear(self, report: Report) -> None:
        if isinstance(report, Clip):
            self._hear(Health("speech process"))
            self.on_clip(report.wav)
        elif report.trouble != self.troubles.get(report.part, ""):
            self.troubles = {**self.troubles, report.part: report.trouble}
            if report.trouble:
                log.warning("The %s is down: %s. The table plays on.", report.part, report.trouble)
            else:
                log.info("The %s is back.", report.part)
