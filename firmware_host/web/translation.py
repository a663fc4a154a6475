"""Which language a request is answered in, and the pages with their words."""

import json
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from engine.phrases import _
from engine.shapes import Malformed
from firmware_host.config import language_called
from firmware_host.games import GAMES
from firmware_host.languages import LANGUAGES, Language, language

STATIC = Path(__file__).with_name("static")
_FOR_PLAYERS = 'class="unworded"'  # on the root of each page that is translated


def language_of(request: Request) -> Language:
    """The one asked for, if the table speaks it. Otherwise the one that its route has set, or the table's."""
    if asked := request.query_params.get("language"):
        with suppress(Malformed):
            return language(language_called(asked))
    return language(getattr(request.state, "language", request.app.state.language))


def page(path: str, file: str) -> Route:
    async def send(request: Request) -> Response:
        spoken, names = request.app.state.language, escape(json.dumps(dict(LANGUAGES)))
        html = (STATIC / file).read_text("utf-8")
        html = html.replace("<!-- seat.html -->", (STATIC / "seat.html").read_text("utf-8"))
        if _FOR_PLAYERS in html:
            html = html.replace(
                _FOR_PLAYERS, f'{_FOR_PLAYERS} data-tables="{spoken}" data-languages="{names}"'
            )
            no_script = _("This page needs JavaScript.")
            html = html.replace(no_script, escape(language_of(request).say(no_script)))
        return HTMLResponse(html)

    return Route(path, send)


def words(request: Request) -> Response:
    return Response(_words(language_of(request)), media_type="application/json")


@cache
def _words(spoken: Language) -> bytes:
    from firmware_host.web.page_words import translations

    cards = {
        f"{name}|{card}": pile.name for name, game in GAMES.items() for card, pile in game.cards.piles.items()
    }
    return spoken.json(cards | translations(STATIC, spoken.catalogue) if spoken.catalogue else {})
