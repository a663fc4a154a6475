"""One run of the doctor for the owner's page. It has a thread of its own, and the page is its builder."""

import logging
import threading
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.model.finding import Finding, Stopped
from hardware import unexpected

log = logging.getLogger(__name__)

# In seconds.
TO_ANSWER = 300.0  # long enough to fit the servo's horn
TO_STOP = 10.0  # after which a check is taken to hang. The unit waits 15 for a table to stop

_numbers = count(1)


class Question(Struct, frozen=True):
    number: int  # no two have the same, so an answer that comes twice or late answers nothing
    words: str
    answers: Sequence[tuple[str, str]]  # each key, with its words


class CheckupView(Struct, frozen=True):
    number: int
    title: str
    state: Literal["running", "stopping", "done", "stopped", "unanswered"] = "running"
    findings: Sequence[Finding] = ()
    requests: Sequence[str] = ()  # what the builder is to do now
    question: Question | None = None


class Checkup:
    def __init__(self, title: str, wake: Callable[[], None], clock: Callable[[], float]) -> None:
        """`wake` has the table's thread call `advance`."""
        self.view = CheckupView(next(_numbers), title)  # replaced whole, so any thread may read it
        self.stopping = threading.Event()
        self._wake, self._clock = wake, clock
        self._changed = threading.Condition()
        self._answer: str | None = None
        self._requests_are_done = self._has_ended = False
        self._due: float | None = None  # for an answer, or for the check to have stopped
        self._ending: Literal["done", "stopped", "unanswered"] = "done"
        self._jobs = SimpleQueue[tuple[Callable[[], None], Future[None]]]()

    # On the table's thread.

    def begin(self, findings: Generator[Finding, None, None]) -> None:
        threading.Thread(target=self._work, args=(findings,), name="doctor", daemon=True).start()

    @property
    def wake_at(self) -> float | None:
        return self._due

    def advance(self) -> bool:
        """Says whether the check has let go of the parts, or is given up."""
        with suppress(Empty):
            job, result = self._jobs.get_nowait()
            try:
                result.set_result(job())
            except Exception as error:  # which the doctor's thread raises
                result.set_exception(error)
        if self._has_ended or self._due is None or self._clock() < self._due:
            return self._has_ended
        if not self.stopping.is_set():
            self.stop("unanswered")
            return False
        log.warning("A check hangs, so the table takes its parts back without waiting for it.")
        return True

    def finish(self) -> None:
        """Once the table has its parts again."""
        self._show(state=self._ending, requests=(), question=None)

    def close(self) -> None:
        """Waits for the servo to come to rest."""
        self.stop()
        give_up_at = time.monotonic() + TO_STOP
        while not self.advance() and time.monotonic() < give_up_at:
            time.sleep(0.02)

    # On any thread.

    def answer(self, question: int, key: str) -> None:
        with self._changed:
            if (asked := self.view.question) and asked.number == question:
                self._answer, self._due, self._requests_are_done = key, None, True
                self._show(question=None)

    def wait_for_the_next_step(self, after: CheckupView, seconds: float) -> None:
        """So that the page goes from one question to the next with no gap."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.view.question or self.view.requests not in ((), after.requests), seconds
            )

    def stop(self, why: Literal["stopped", "unanswered"] = "stopped") -> None:
        with self._changed:
            if not (self._has_ended or self.stopping.is_set()):
                self._ending, self._due = why, self._clock() + TO_STOP
                self.stopping.set()
                self._show(state="stopping", requests=(), question=None)
        self._wake()

    # On the doctor's thread. The first two raise Stopped.

    def do(self, request: str) -> None:
        with self._changed:
            self._go_on()
            earlier = () if self._requests_are_done else self.view.requests[-1:]
            self._requests_are_done = False
            self._show(requests=(*earlier, request))

    def choose(self, question: str, answers: Mapping[str, str]) -> str:
        with self._changed:
            self._go_on()
            self._answer, self._due = None, self._clock() + TO_ANSWER
            self._show(question=Question(next(_numbers), question, list(answers.items())))
            self._wake()
            self._changed.wait_for(lambda: self._answer is not None or self.stopping.is_set())
            if self._answer is None:
                raise Stopped
            return self._answer

    def on_the_tables_thread(self, job: Callable[[], None]) -> None:
        """Which alone may use the database."""
        self._jobs.put((job, result := Future[None]()))
        self._wake()
        result.result()

    def _work(self, findings: Generator[Finding, None, None]) -> None:
        try:
            with closing(findings), suppress(Stopped):
                for finding in findings:
                    self._note(finding)
                    self._go_on()
        except Exception as error:  # a bug in a check is no reason to stop the table
            log.warning("A check failed. %s", bug := unexpected(error))
            cure = "Download a bug report, and send it to the table's makers"
            self._note(Finding("fail", "doctor", "this check", "broke off", "bug", bug.rstrip("."), cure))
        self._has_ended = True
        self._wake()

    def _note(self, finding: Finding) -> None:
        with self._changed:
            self._show(findings=(*self.view.findings, finding), requests=())

    def _go_on(self) -> None:
        if self.stopping.is_set():
            raise Stopped

    def _show(self, **changes: object) -> None:
        with self._changed:
            self.view = replace(self.view, **changes)
            self._changed.notify_all()
