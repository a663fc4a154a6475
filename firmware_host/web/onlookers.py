"""The onlookers' routes: the table as it is now, and the games that are over. They change nothing."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.history.stats import AllStats
from firmware_host.history.steps import CostliestMove, costliest_moves, steps
from firmware_host.history.story import GameStory, Outline, outline, story
from firmware_host.languages import Language
from firmware_host.model.cues import Cue
from firmware_host.model.game import AnyTableGame
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.teaching import Section
from firmware_host.outputs.output import Output
from firmware_host.referee import Referee
from firmware_host.storage import Unavailable
from firmware_host.storage.backups import open_with_unsaved
from firmware_host.web.answers import answer
from firmware_host.web.feed import Feed
from firmware_host.web.translation import language_of, page

_GAMES_LISTED = 100


class LiveView(OnlookerView, frozen=True, kw_only=True):
    games_over: int
    # What else the page can have of this table.
    sound: bool = False
    panels: bool = False


class Rulebook(Struct, frozen=True):
    game: str
    title: str
    sections: Sequence[Section]


class ListedGame(Outline):
    title: str


class GameList(Struct, frozen=True):
    games: Sequence[ListedGame]


class PastGame(GameStory):
    steps: Sequence[OnlookerView]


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
        unsaved: Callable[[], Mapping[str, bytes]] = dict,
        sound: Callable[[], bool] = bool,
        panels: bool = False,
    ) -> None:
        self.feed = Feed()
        self._referee, self._state, self._unsaved = referee, state, unsaved
        self._past, self._sound, self._panels = _Past(), sound, panels
        self._one_at_a_time = defaultdict[_Question, threading.Lock](threading.Lock)
        self._cached = lru_cache(maxsize=16)(self._read)
        self._publish()

    def play(self, cues: Sequence[Cue]) -> None:
        if cues or self._has_sound != self._sound():
            self._publish()

    def routes(self) -> list[Route]:
        return [
            page("/watch", "watch.html"),
            Route("/api/rules", self._rules),
            Route("/api/view", self.feed.once),
            Route("/api/stream", self.feed.follow),
            Route("/api/games", partial(self._answer, _games)),
            Route("/api/games/{number}", partial(self._answer, _game)),
            Route("/api/games/{number}/costliest", partial(self._answer, _costliest)),
            Route("/api/stats", partial(self._answer, _stats)),
        ]

    def without_phones(self) -> Route:
        """The page asks for the code to join by, and there is none."""
        return Route("/api/invitation", lambda _: JSONResponse(None))

    def _publish(self) -> None:
        self.view, table = self._referee.onlookers(), self._referee.table()
        games, match = table.games_over, self._referee.night.match
        chosen = table.lobby.offer if table.lobby else match
        self._setup, self._chosen = table.setup, {chosen.game.name: chosen.rules} if chosen else {}
        self._past = _Past(games, self._past.edition + (games != self._past.games), table.preferences.family)
        self._has_sound = self._sound()
        self.feed.publish(
            LiveView(**asdict(self.view), games_over=games, sound=self._has_sound, panels=self._panels)
        )

    def _rules(self, request: Request) -> Response:
        """Under the settings of the game that is in play or on offer, and else under the house rules."""

        def rulebook(game: AnyTableGame) -> Rulebook:
            rules = self._chosen.get(game.name) or self._setup.offer(game).rules
            in_short = [Section(game.title, (game.story.rules,))]
            return Rulebook(
                game.name, game.title, game.teaching().rulebook(rules) if game.teaching else in_short
            )

        return answer(list(map(rulebook, self._setup.games.values())), spoken=language_of(request))

    def _answer(self, question: "_Question", request: Request) -> Response:
        # Starlette's own {number:int} raises on thousands of digits.
        if not re.fullmatch("[0-9]{1,18}", number := request.path_params.get("number", "0")):
            return JSONResponse({"error": "that is no game's number. Pick one from the list."}, 404)
        try:
            with self._one_at_a_time[question]:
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


def _games(archive: Archive, *_: object) -> GameList:
    latest = reversed(archive.summaries(last=_GAMES_LISTED))
    return GameList([{**outline(summary), "title": GAMES[summary.game].title} for summary in latest])


def _game(archive: Archive, past: _Past, number: int, spoken: Language) -> PastGame:
    told = story(archive, number, past.family, spoken.say)
    return {**told, "steps": steps(archive.finished(number), past.family)}


def _costliest(archive: Archive, _: _Past, number: int, *__: object) -> list[CostliestMove]:
    return costliest_moves(archive.finished(number))


def _stats(archive: Archive, *_: object) -> AllStats:
    return archive.stats()
