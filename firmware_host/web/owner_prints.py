"""PDFs for the owner's page, since a card from the image has no terminal to make them in."""

import asyncio
from collections.abc import Callable, Mapping

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from firmware_host.daemon.daemon import Daemon
from firmware_host.web.answers import Refuse
from firmware_host.web.owner_files import require_no_game
from firmware_host.web.table_thread import TableThread

Makers = Mapping[str, Callable[[str], bytes]]


class OwnersPrints:
    def __init__(self, daemon: Daemon, table_thread: TableThread, makers: Callable[[], Makers]) -> None:
        """`makers` loads them, which takes a Pi Zero seconds."""
        self._daemon, self._thread, self._makers = daemon, table_thread, makers
        self._one_at_a_time = asyncio.Lock()  # ReportLab has one list of fonts

    async def pdf(self, request: Request) -> Response:
        what, paper = request.path_params["what"], request.path_params["paper"]
        async with self._one_at_a_time:
            await self._thread.run(lambda: require_no_game(self._daemon.referee.table(), held_too=False))
            make = (await run_in_threadpool(self._makers)).get(what)
            if make is None or paper not in ("a4", "letter"):
                raise Refuse(404, "The table prints no such thing")
            return Response(await run_in_threadpool(make, paper), media_type="application/pdf")
