"""The onlookers' routes: the table as it is now, and the games that are over. They change nothing."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import lru_cache, partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from firmware_host import Fault
from firmware_host.games import GAMES, package_of
from firmware_host.history.archive import Archive
from firmware_host.history.stats import by_player
from firmware_host.history.steps import steps
from firmware_host.history.story import outline, story
from firmware_host.languages import Language
from firmware_host.model.cues import Cue
from firmware_host.outputs.output import Output
from firmware_host.referee import Referee
from firmware_host.storage import Unavailable
from firmware_host.storage.backups import open_with_unsaved
from firmware_host.web.answers import answer
from firmware_host.web.feed import Feed
from firmware_host.web.translation import language_of, page

_GAMES_LISTED = 100


class _Past(NamedTuple):
    """A game's last pull is stored before the hammer falls, so the database is not asked what is over."""

    games: int = 0
    edition: int = 0  # a game that is reopened ends a second time
    family: bool = False


class Onlookers(Output):
    def __init__(
        self,
        referee: Referee,
        state: Path,
        extras: Sequence[str] = (),
        unsaved: Callable[[], Mapping[str, bytes]] = dict,
    ) -> None:
        """`extras` are what else the page can have of this table, such as "sound"."""
        self.feed = Feed()
        self._referee, self._state, self._unsaved = referee, state, unsaved
        self._past, self._extras = _Past(), dict.fromkeys(extras, True)
        self._one_at_a_time = threading.Lock()
        self._cached = lru_cache(maxsize=16)(self._read)
        self._publish()

    def play(self, cues: Sequence[Cue]) -> None:
        if cues:
            self._publish()

    def routes(self) -> list[Route]:
        return [
            page("/watch", "watch.html"),
            *(Route(f"/games/{game}/art.svg", partial(_art, game)) for game in GAMES),
            Route("/api/rules", _rules),
            Route("/api/view", self.feed.once),
            Route("/api/stream", self.feed.follow),
            Route("/api/games", partial(self._answer, _games)),
            Route("/api/games/{number}", partial(self._answer, _game)),
            Route("/api/stats", partial(self._answer, _stats)),
        ]

    def without_phones(self) -> Route:
        """The page asks for the code to join by, and there is none."""
        return Route("/api/invitation", lambda _: JSONResponse(None))

    def _publish(self) -> None:
        self.view, table = self._referee.onlookers(), self._referee.table()
        games = table.games_over
        self._past = _Past(games, self._past.edition + (games != self._past.games), table.preferences.family)
        self.feed.publish({**msgspec.structs.asdict(self.view), "games_over": games, **self._extras})

    def _answer(self, question: "_Question", request: Request) -> Response:
        # Starlette's own {number:int} raises on thousands of digits.
        if not re.fullmatch("[0-9]{1,18}", number := request.path_params.get("number", "0")):
            return JSONResponse({"error": "that is no game's number. Pick one from the list."}, 404)
        try:
            with self._one_at_a_time:
                body = self._cached(question, self._past, int(number), language_of(request))
        except Fault as error:
            return JSONResponse({"error": str(error)}, 404)
        except Unavailable:
            return JSONResponse({"error": "the history cannot be read. `liars-table history` says why."}, 503)
        return Response(body, media_type="application/json")

    def _read(self, question: "_Question", past: _Past, number: int, spoken: Language) -> bytes:
        with closing(open_with_unsaved(self._state, self._unsaved())) as database:
            return spoken.json(question(Archive(database, up_to=past.games), past, number, spoken))


_Question = Callable[[Archive, _Past, int, Language], object]


def _art(game: str, _: Request) -> Response:
    return FileResponse(str(files(package_of(game)) / "art.svg"))


def _rules(request: Request) -> Response:
    rules = [{"title": game.title, "rules": game.story.rules} for name, game in GAMES.items()]
    return answer(rules, spoken=language_of(request))


def _games(archive: Archive, *_: object) -> object:
    latest = reversed(archive.summaries()[-_GAMES_LISTED:])
    return {"games": [{**outline(summary), "title": GAMES[summary.game].title} for summary in latest]}


def _game(archive: Archive, past: _Past, number: int, spoken: Language) -> object:
    told = story(archive, number, past.family, spoken.say)
    return {**told, "steps": steps(archive.finished(number), past.family)}


def _stats(archive: Archive, *_: object) -> object:
    summaries = archive.summaries()
    return {"games": len(summaries), "players": by_player(summaries)}
