"""What the pages are sent at every step of every game, and a server that shows any of it."""

import json
import random
import re
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from msgspec.structs import asdict, replace
from starlette.responses import Response
from starlette.routing import Route

from firmware_host.games import GAMES
from firmware_host.model.inputs import Filled, SeatTheHouse, SeatWanted, Touch
from firmware_host.outputs.output import Output
from firmware_host.web.feed import Feed
from firmware_host.web.onlookers import LiveView, Onlookers
from firmware_host.web.ports import listen
from firmware_host.web.seat_view import seat_view
from firmware_host.web.server import address, serving
from firmware_host.web.translation import page
from tests.phone_table import PhoneTable
from tests.table import NAMES

LONG_NAMES = (
    "Maximiliane von Habsburg",
    "Alexandra of Bremen West",
    "Alexandra of Berlin West",
    "Wolfgang Wimmermann-Moww",
    "欧阳诸葛司马长孙慕容",
    "Juan Guillermo Domínguez",
)
DECK, ANIMALS, DICE = "liars-deck", "why-you-lying", "liars-dice"
#: By name: the game, its cards and its settings.
WAYS = {
    "deck-tagged": (DECK, "tagged", {"plays": "tapped", "devil": True}),
    "deck-spoken": (DECK, "tagged", {"plays": "spoken"}),
    "deck-plain": (DECK, "plain", {}),
    "deck-dealt": (DECK, "dealt", {}),
    "animals-tagged": (ANIMALS, "tagged", {"bidding": "tracked"}),
    "animals-plain": (ANIMALS, "plain", {"bidding": "spoken"}),
    "animals-dealt": (ANIMALS, "dealt", {"bidding": "tracked"}),
    "animals-easy": (ANIMALS, "dealt", {"bidding": "spoken", "easy": True}),
    "dice": (DICE, "tagged", {}),
    "dice-wild": (DICE, "tagged", {"wild_ones": True, "spot_on": True}),
}
_ONCE_IT_HAS = """async (mark) => {
    const hasIt = () => (location.pathname === "/watch" || document.body.dataset.seen === mark)
        && (document.getElementById("what")?.textContent.endsWith(mark) ?? true);
    const until = Date.now() + 60000;
    while (!hasIt())
        await new Promise((resolve, fail) => setTimeout(Date.now() < until ? resolve : fail, 2));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""
_PILES = [pile for game in GAMES.values() for pile in game.cards.piles.values()]
_THINGS = [*LONG_NAMES, *NAMES, *(name for pile in _PILES for name in (pile.plural, pile.name))]
_VARIES = re.compile("|".join([*_THINGS, r"\d+|\ban?\b|wings|legs|(one|two|three|four|five|six)e?s?"]))


class Steps(Output):
    """Of the views that read alike but for names, cards and numbers, it keeps the one with the most words."""

    def __init__(self, table):
        self._table, self._found = table, {}
        table.loop.outputs.append(self)

    def play(self, cues):
        referee = self._table.referee
        seen_by_all = cues and referee.onlookers()
        for view in (seat_view(referee, seat, seen_by_all) for seat in referee.night.phones if cues):
            middle, form, menu = view.table.middle, view.form, view.menu
            kind = view.step, view.awaited, view.calls is None, view.table.revolver, form and len(form.fields)
            words = (menu.id, menu.title) if menu else (view.prompt.words, view.notice, middle.headline)
            key = *kind, len(view.prompt.others), *(_VARIES.sub("", each) for each in words)
            self._found[key] = max(self._found.get(key, view), view, key=lambda each: len(repr(each)))

    @property
    def views(self):
        return list(self._found.values())


@cache
def steps_of(way, seats=6):
    """A whole game between people, with the mishaps that no simulated player has, and its lobby and menus."""
    game, cards, settings = WAYS[way]
    table = PhoneTable(seats, cards=cards, seed=seats)
    steps = Steps(table)
    for seat, name in enumerate(LONG_NAMES[:seats] if seats == 6 else NAMES[:seats], 1):
        table.ask_for_seat(seat, name)
    _open_the_menu(table)
    table.begin(game, **settings)
    table.play_out(random.Random(1), until=lambda: table.referee.night.match.judged)
    table.choose(1, "last-verdict")
    table.touch(1, "ok")
    table.play_out(random.Random(2), until=lambda: len(table.events("round")) > 1)
    _have_mishaps(table)
    table.play_out(random.Random(3))
    return steps.views


def _open_the_menu(table):
    for button in ("menu", "liar"):
        table.touch(1, button)
    table.wait(1)


def _have_mishaps(table):
    if not table.referee.table().in_play:
        return
    _open_the_menu(table)
    table.choose(1, "end")
    table.touch(2, "liar")
    table.wait(1)
    for seat in table.asked_to("play")[:1] if table.setup.cards == "tagged" else ():
        table.tap(seat, *(tag for tag in table.box if tag.card == "ace"))
        table.touch(seat, "next")
    awaited = [place.seat for place in table.referee.onlookers().seats if place.awaited][:1]
    table.lose(*awaited)
    table.wait(80)
    table.alive.update(table.phones.values())
    table.wait(5)


@cache
def rarer_steps():
    """A call on a bid that is being keyed in, and the cards of a house player."""
    table = PhoneTable(6, cards="tagged")
    steps = Steps(table)
    for seat, name in enumerate(LONG_NAMES, 1):
        table.handle(SeatWanted(seat, phone := f"{seat}.{seat}", name))
        table.alive.add(phone)
    table.begin(ANIMALS)
    table.play_out(random.Random(1), until=lambda: table.events("bid"))
    (bidder,) = table.asked_to("bid")
    caller = bidder % 6 + 1
    table.handle(Touch(bidder, Filled({"count": 20})))
    table.touch(caller, "liar")
    table.watch()
    table.handle(Touch(caller, Filled({"bid": "new"}, made=True)))
    table.console("end")
    for seat in (5, 6):
        table.lose(seat)
        table.wait(20)
        table.handle(SeatTheHouse(seat, "tipsy"))
    table.begin(DECK).touch(1, "ok")
    table.watch()
    return steps.views


class Replayed:
    """The real pages and streams, with no table behind them."""

    def __init__(self, first, shared):
        self.shared = shared
        self._seat, self._table, self._numbers = Feed(heartbeat=1), Feed(), count()
        self._seat.publish(first)
        self._table.publish(LiveView(**asdict(first.table), games_over=0))

    def show(self, page, view):
        """On a seat's page or the table's. It returns once the page has drawn it."""
        drawn = f"step {next(self._numbers)}"
        for seat in self.shared or [view.seat]:
            self._seat.publish(replace(view, seat=seat, seen=drawn))
        self._table.publish(LiveView(**{**asdict(view.table), "variant": drawn}, games_over=0))
        page.evaluate(_ONCE_IT_HAS, drawn)

    def routes(self):
        rules = next(
            each for each in Onlookers(PhoneTable(2).referee, Path()).routes() if each.path == "/api/rules"
        )
        return [
            page("/join", "phone.html"),
            page("/", "watch.html"),
            page("/watch", "watch.html"),
            rules,
            Route("/api/seat/stream", self._seat.follow),
            Route("/api/stream", self._table.follow),
            Route("/api/seat", lambda _: Response()),
            Route("/api/invitation", lambda _: Response("null", media_type="application/json")),
        ]

    def close(self):
        self._seat.close()
        self._table.close()


@contextmanager
def replaying(browser, first, size, language="en", path="join", shared=(), **context):
    """Gives the server, and a page that has drawn the `first` view. A shared screen has it at each seat."""
    with ExitStack() as stack:
        server, listener = Replayed(first, shared), stack.enter_context(listen(0, lan=False))
        stack.enter_context(serving(listener, server.routes(), [server]))
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **context})
        stack.callback(context.close)
        context.add_init_script("localStorage.token = 'any'")
        context.add_init_script(f"localStorage.tokens = '{json.dumps({seat: f'{seat}' for seat in shared})}'")
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(f"{address(listener)}{path}?language={language}")
        server.show(page, first)
        yield server, page
        assert errors == []
