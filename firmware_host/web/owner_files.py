"""Card lists and backups, to and from the owner's page. They hold secrets, so none moves during a game."""

import asyncio
import math
import os
import re
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.cards.card_list import card_list_text, read_card_list, write_card_list
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.entries import CardChange
from firmware_host.model.inputs import OwnersOrder
from firmware_host.model.snapshot import TableSnapshot
from firmware_host.model.wifi import OWN_HOST
from firmware_host.model.words import so_many
from firmware_host.platforms.host import host_name
from firmware_host.storage import Unavailable, backups
from firmware_host.storage.identity import Outlook, Whose
from firmware_host.storage.identity_changes import changes, wifi_changes
from firmware_host.storage.restoring import look_ahead
from firmware_host.web.admission import Admission
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.keys import address_with
from firmware_host.web.owners_view import Outcome, RestoreOutlook, without_commands
from firmware_host.web.request_guard import UPLOADS
from firmware_host.web.server import SLOW_UPLOAD
from firmware_host.web.table_thread import TableThread

_LONGEST_SILENCE = 30.0  # seconds, in an upload
_A_PIECE = 65_536
_WHOSE: dict[str | None, Whose] = {None: None, "backup": "backup", "table": "table"}
_FILE = "That file"
_COPIES_IN_A_RESTORE = 4  # as it was sent, as it is read, and the two new copies of the database


class _File(Struct):
    size: Annotated[int, Meta(ge=0, lt=1 << 60)]


def require_no_game(table: TableSnapshot, held_too: bool = True) -> TableSnapshot:
    if table.in_play or (table.held and held_too):
        raise Refuse(409, "A game is in play. Finish it or end it first")
    if table.is_being_checked:
        raise Refuse(409, "The table is being checked. Wait for the end of that, or stop it")
    if table.wifi_is_changing:
        raise Refuse(409, "The table is changing its Wi-Fi. Wait a moment")
    return table


class OwnersFiles:
    def __init__(self, daemon: Daemon, table_thread: TableThread, admission: Admission) -> None:
        self._daemon, self._thread, self._admission = daemon, table_thread, admission

    async def export_cards(self, _: Request) -> Response:
        cards = (await self._between_games()).decks.enrolled.values()
        return Response(write_card_list(cards), media_type="text/csv")

    async def import_cards(self, request: Request) -> Response:
        with _explained():
            data = b"".join([piece async for piece in _uploaded(request)])
            before = await self._between_games()
            text = await run_in_threadpool(card_list_text, _FILE, UPLOADS[request.url.path], data)
            typed = {plug.kind.bus for plug in self._daemon.readers.wired.values()} == {"keyboard"}
            found = await run_in_threadpool(read_card_list, _FILE, text, before.decks.enrolled, typed)

        def enrol() -> None:
            if require_no_game(self._daemon.referee.table()).decks.enrolled != before.decks.enrolled:
                raise Refuse(409, "The cards changed meanwhile. Try again")
            if found.new:
                self._thread.hand(OwnersOrder(CardChange(enrol=tuple(found.new.values()))))

        await self._thread.run(enrol)
        known = f"; {found.known} known already." if found.known else "."
        news = f"Enrolled {so_many(len(found.new), 'card')}{known}"
        return answer(Outcome(ok=True, news=news, warnings=list(map(_for_the_page, found.warnings))))

    async def back_up(self, _: Request) -> Response:
        before, unsaved = await self._thread.run(
            lambda: (require_no_game(self._daemon.referee.table()), self._daemon.unsaved())
        )
        with _explained(), ExitStack() as on_failure:
            config = await run_in_threadpool(self._daemon.written_config)
            file = await run_in_threadpool(backups.backup_to_send, self._daemon.state, unsaved, config)
            on_failure.enter_context(file)
            if (await self._between_games()).games_begun != before.games_begun:
                raise Refuse(409, "A game began meanwhile. Try again")
            on_failure.pop_all()
        return _Download(file)

    async def may_restore(self, request: Request) -> Response:
        """The page asks first, since a browser hears no refusal until it has sent the whole file."""
        await self._require_room_to_restore((await body_of(request, _File)).size)
        return answer(Outcome(ok=True))

    async def restore(self, request: Request) -> Response:
        """With ?preview it only says what would change. ?identity=backup or table is as for the command."""
        if (asked := request.query_params.get("identity")) not in _WHOSE:
            raise Refuse(400, "The identity is the backup's or the table's. Say backup or table")
        whose = _WHOSE[asked]
        await self._require_room_to_restore(int(request.headers.get("content-length", 0)))
        with _explained(), ExitStack() as on_failure:
            # It has no name, so even a power cut leaves nothing. A Pi's /tmp may be in its small memory.
            file = on_failure.enter_context(TemporaryFile(dir=self._daemon.state))
            async for piece in _uploaded(request):
                await run_in_threadpool(file.write, piece)
            file.seek(0)
            outlook = await run_in_threadpool(self._look_ahead, file)
            file.seek(0)
            if "preview" in request.query_params:
                usually, with_the_backups = (self._changes(outlook, each) for each in (None, "backup"))
                return answer(
                    RestoreOutlook(is_new=outlook.is_new, usually=usually, with_the_backups=with_the_backups)
                )

            def restart() -> None:
                self._require_that_all_is_saved()
                self._daemon.backup_to_restore, self._daemon.identity_to_have = file, whose

            await self._thread.run(restart)
            on_failure.pop_all()
        news = "The table is starting again from that backup."
        return answer(Outcome(ok=True, news=news, warnings=self._changes(outlook, whose)))

    def _look_ahead(self, file: BinaryIO) -> Outlook:
        return look_ahead(self._daemon.state, file, _FILE, self._daemon.written_config())

    def _changes(self, outlook: Outlook, whose: Whose) -> list[str]:
        """On another network the page has another address, at which the browser does not have the key."""
        now, after = outlook.now, outlook.after(whose)
        words = list(changes(now, after, self._daemon.state))
        if any(wifi_changes(now, after)):
            hosts = OWN_HOST, f"{host_name()}.local"
            own, other = (address_with(self._admission.keys, "owner", host) for host in hosts)
            words.append(f"This page is at {own} on the table's own Wi-Fi, and at {other} on any other.")
        return words

    async def _require_room_to_restore(self, size: int) -> None:
        await self._thread.run(self._require_that_all_is_saved)
        with _explained():
            free, needed = shutil.disk_usage(self._daemon.state).free, _COPIES_IN_A_RESTORE * size
        if needed > free:
            raise Refuse(
                413,
                f"Restoring that file needs {math.ceil(needed / 1e6):,} MB, and the table's disk has "
                f"{free // 10**6:,} MB free. Is it the right file? If so, free some space",
            )

    def _require_that_all_is_saved(self) -> None:
        """What a restore replaces is kept, and only what is on the disk can be."""
        require_no_game(self._daemon.referee.table())
        if trouble := self._daemon.persistence.save_the_unsaved():
            raise Refuse(
                507, f"Nothing can be restored while {trouble.cause}. Free some space, or replace it"
            )

    async def _between_games(self) -> TableSnapshot:
        return await self._thread.run(lambda: require_no_game(self._daemon.referee.table()))


async def _uploaded(request: Request) -> AsyncIterator[bytes]:
    request.scope[SLOW_UPLOAD], pieces = True, request.stream()
    try:
        while piece := await asyncio.wait_for(anext(pieces), _LONGEST_SILENCE):
            yield piece
    except (TimeoutError, ClientDisconnect):
        raise Refuse(408, "The file did not arrive whole. Try again", {"connection": "close"}) from None


class _Download(StreamingResponse):
    """It closes its file however it ends. Starlette leaves one that is cut short to the garbage collector."""

    def __init__(self, file: BinaryIO) -> None:
        length = {"content-length": str(os.fstat(file.fileno()).st_size)}
        pieces = iter(lambda: file.read(_A_PIECE), b"")
        super().__init__(pieces, headers=length, media_type="application/vnd.sqlite3")
        self._file = file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._file:
            await super().__call__(scope, receive, send)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Fault, Malformed) as error:
        raise Refuse(400, _for_the_page(str(error))) from None
    except (OSError, Unavailable) as error:
        why = Unavailable.because(error)
        raise Refuse(507, f"The table cannot use its disk ({why}). Check that it has room") from None


def _for_the_page(words: str) -> str:
    """The readers of lists and backups write for a terminal, where a place is `file:line:`."""
    return re.sub(rf"^{_FILE}:(\d+):", r"Line \1:", without_commands(words))
