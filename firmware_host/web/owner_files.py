"""Card lists and backups, to and from the owner's page. They hold secrets, so none moves during a game."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.cards.card_list import read_card_list, write_card_list
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.entries import CardChange
from firmware_host.model.inputs import OwnersOrder
from firmware_host.model.snapshot import TableSnapshot
from firmware_host.model.words import so_many
from firmware_host.storage import Unavailable, backups
from firmware_host.text import read_text
from firmware_host.web.answers import Refuse, answer
from firmware_host.web.request_guard import UPLOADS
from firmware_host.web.server import SLOW_UPLOAD
from firmware_host.web.table_thread import TableThread

_LONGEST_SILENCE = 30.0  # seconds, in an upload
_A_PIECE = 65_536
_FILE = "That file"


def require_no_game(table: TableSnapshot, held_too: bool = True) -> TableSnapshot:
    if table.in_play or (table.held and held_too):
        raise Refuse(409, "A game is in play. Finish it or end it first")
    return table


class OwnersFiles:
    def __init__(self, daemon: Daemon, table_thread: TableThread) -> None:
        self._daemon, self._thread = daemon, table_thread

    async def export_cards(self, _: Request) -> Response:
        cards = (await self._between_games()).decks.enrolled.values()
        return Response(write_card_list(cards), media_type="text/csv")

    async def import_cards(self, request: Request) -> Response:
        with _explained():
            data = b"".join([piece async for piece in _uploaded(request)])
            before = await self._between_games()
            text = await run_in_threadpool(read_text, _FILE, "card list", UPLOADS[request.url.path], data)
            typed = {plug.kind.bus for plug in self._daemon.readers.wired.values()} == {"keyboard"}
            found = await run_in_threadpool(read_card_list, _FILE, text, before.decks.enrolled, typed)

        def enrol() -> None:
            if require_no_game(self._daemon.referee.table()).decks.enrolled != before.decks.enrolled:
                raise Refuse(409, "The cards changed meanwhile. Try again")
            if found.new:
                self._thread.hand(OwnersOrder(CardChange(enrol=tuple(found.new.values()))))

        await self._thread.run(enrol)
        known = f"; {found.known} known already." if found.known else "."
        return answer(
            {"news": f"Enrolled {so_many(len(found.new), 'card')}{known}", "warnings": found.warnings}
        )

    async def back_up(self, _: Request) -> Response:
        before = await self._between_games()
        with _explained(), NamedTemporaryFile(prefix="liars-table-") as scratch:
            await run_in_threadpool(backups.write_backup, self._daemon.state, file := Path(scratch.name))
            if (await self._between_games()).games_begun != before.games_begun:
                raise Refuse(409, "A game began meanwhile. Try again")
            length = {"content-length": str(file.stat().st_size)}
            return StreamingResponse(
                _pieces(file.open("rb")), headers=length, media_type="application/vnd.sqlite3"
            )

    async def restore(self, request: Request) -> Response:
        await self._between_games()
        # Beside the data, since a Pi's /tmp may be in its small memory.
        with (
            _explained(),
            NamedTemporaryFile(prefix=".unfinished-upload-", dir=self._daemon.state) as scratch,
        ):
            async for piece in _uploaded(request):
                await run_in_threadpool(scratch.write, piece)
            scratch.flush()
            await run_in_threadpool(lambda: backups.open_backup(Path(scratch.name), _FILE).close())

            def restart() -> None:
                require_no_game(self._daemon.referee.table())
                self._daemon.backup_to_restore = Path(scratch.name).open("rb")  # noqa: SIM115

            await self._thread.run(restart)
        return answer({"news": "The table is starting again from that backup."})

    async def _between_games(self) -> TableSnapshot:
        return await self._thread.run(lambda: require_no_game(self._daemon.referee.table()))


async def _uploaded(request: Request) -> AsyncIterator[bytes]:
    request.scope[SLOW_UPLOAD], pieces = True, request.stream()
    try:
        while piece := await asyncio.wait_for(anext(pieces), _LONGEST_SILENCE):
            yield piece
    except (TimeoutError, ClientDisconnect):
        raise Refuse(408, "The file did not arrive whole. Try again", {"connection": "close"}) from None


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    with closing(file):
        yield from iter(lambda: file.read(_A_PIECE), b"")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Fault, Malformed) as error:
        raise Refuse(400, str(error)) from None
    except (OSError, Unavailable) as error:
        raise Refuse(507, f"The table cannot use its disk ({error}). Check that it has room") from None
