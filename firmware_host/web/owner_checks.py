"""The doctor's checks and its bug report, on the owner's page. Each open page sees the same check."""

from collections.abc import Callable, Collection, Generator, Mapping
from typing import Protocol

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from engine.shapes import unknown
from firmware_host.daemon.checkup import Checkup
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.finding import Finding
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.owner_files import require_no_game
from firmware_host.web.table_thread import TableThread

_FOR_THE_NEXT_STEP = 0.3  # seconds


class Doctor(Protocol):
    """On the table's thread, but for `system`."""

    def parts(self) -> list[Finding]: ...
    def voice(self) -> list[Finding]: ...
    def broker(self) -> list[Finding]: ...
    def system(self) -> list[Finding]: ...

    def checks(self) -> Mapping[str, str]:
        """Those that this table has the parts for, with their titles."""

    def examine(self, parts: Collection[str], checkup: Checkup, asks: bool) -> Generator[Finding, None, None]:
        """Nothing is touched until the first finding is asked for."""

    def report(self) -> Callable[[], str]:
        """What it returns writes the bug report, on any other thread."""


class _Begin(Struct, frozen=True, forbid_unknown_fields=True):
    parts: tuple[str, ...] = ()  # none is all
    questions: bool = True


class _Answer(Struct, frozen=True, forbid_unknown_fields=True):
    question: int
    answer: str


class OwnersChecks:
    def __init__(self, daemon: Daemon, table_thread: TableThread, doctor: Callable[[], Doctor]) -> None:
        self._daemon, self._thread, self._doctor = daemon, table_thread, doctor

    async def look(self, _: Request) -> Response:
        return answer(self._last().view)

    async def begin(self, request: Request) -> Response:
        wanted: _Begin = await body_of(request, _Begin)
        doctor, daemon = await run_in_threadpool(self._doctor), self._daemon

        def lend() -> Checkup:
            require_no_game(daemon.referee.table(), held_too=False)
            titles = doctor.checks()
            for part in sorted(set(wanted.parts) - set(titles)):
                raise Refuse(400, unknown("check on this table", part, titles))
            title = ", ".join(titles[part] for part in dict.fromkeys(wanted.parts)) or "Everything"
            checkup = Checkup(title, daemon.loop.wake, daemon.loop.clock)
            daemon.lend_the_parts(checkup, doctor.examine(wanted.parts, checkup, wanted.questions))
            return checkup

        return answer((await self._thread.run(lend)).view)

    async def answer(self, request: Request) -> Response:
        given: _Answer = await body_of(request, _Answer)
        before = (checkup := self._last()).view
        if not (before.question and before.question.number == given.question):
            raise Refuse(409, "That question is no longer open")
        if given.answer not in (keys := dict(before.question.answers)):
            raise Refuse(400, unknown("answer", given.answer, keys))
        checkup.answer(given.question, given.answer)
        await run_in_threadpool(checkup.wait_for_the_next_step, before, _FOR_THE_NEXT_STEP)
        return answer(checkup.view)

    async def stop(self, _: Request) -> Response:
        (checkup := self._last()).stop()
        return answer(checkup.view)

    async def report(self, _: Request) -> Response:
        """Also during a game, since it has no secret."""
        write = await self._thread.run((await run_in_threadpool(self._doctor)).report)
        return PlainTextResponse(await run_in_threadpool(write))

    def _last(self) -> Checkup:
        if self._daemon.checkup is None:
            raise Refuse(404, "Nothing has been checked since the table started")
        return self._daemon.checkup
