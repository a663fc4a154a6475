"""Ann and Bob play each game with cards and buttons. They follow it on the onlookers' page."""

import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from hardware.layout import Button
from rig.furniture import CARDS
from rig.table import Table, until

ANN, BOB = PLAYERS = (1, 2)

_COLOURS = {ANN: "red", BOB: "blue"}


def ann_has_pulled(page: dict[str, Any]) -> bool:
    return bool(page["seats"][0]["gauges"][1]["count"])


def a_card_is_played(page: dict[str, Any]) -> bool:
    return "says" in "".join(page["middle"]["details"])


class Game:
    title: str

    def __init__(self, table: Table) -> None:
        self.table = table

    def start(self) -> None:
        """It reads no screen, since an earlier release has another font."""
        table = self.table
        for seat in PLAYERS:
            until(f"the screen of seat {seat}", partial(self._is_showing, seat))
            table.press_until(seat, "ok", partial(table.is_lit, seat, "green"))
        table.header.settings.clear()
        table.step_to(ANN, lambda: table.page()["title"] == self.title)
        table.press_until(ANN, "ok", lambda: table.page()["phase"] == "playing", hold=True)

    def play_until(self, done: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        for _ in range(200):
            page = until("somebody to be awaited", self._page_at_rest)
            if done(page):
                return page
            self._move(page, next(seat["seat"] for seat in page["seats"] if seat["awaited"]))
        raise AssertionError("The game does not end.")

    def play_out(self) -> int:
        """Returns the winner's seat, once its screen has told of the win."""
        winner = int(self.play_until(lambda page: page["phase"] == "over")["winner"])
        self.table.sees(winner, "You win!")
        return winner

    def _is_showing(self, seat: int) -> bool:
        return self.table.header.screens[seat].picture().getbbox() is not None

    def _move(self, page: dict[str, Any], seat: int) -> None:
        raise NotImplementedError

    def _page_at_rest(self) -> dict[str, Any] | None:
        page = self.table.page()
        waiting = page["phase"] == "over" or any(seat["awaited"] for seat in page["seats"])
        return page if waiting and page["revolver"] in (None, "rest") else None

    def _press(self, seat: int, button: Button, hold: bool = False) -> None:
        before = self.table.page()
        self.table.press_until(seat, button, lambda: self.table.page() != before, hold)

    def _tap(self, seat: int, uids: list[str]) -> None:
        before = self.table.page()

        def read() -> bool:
            page = self.table.page()
            return page["middle"] != before["middle"] or len(page["seats"][seat - 1]["cards"]) == len(uids)

        self.table.tap(seat, uids, read)


class LiarsDeck(Game):
    """Ann always lies and Bob never does. Every play is called, so only Ann pulls."""

    title = "Liar's Deck"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._deck = [card for card in CARDS if card.deck == "deck 1"]

    def _move(self, page: dict[str, Any], seat: int) -> None:
        details = " ".join(page["middle"]["details"])
        if "deal" in details or "pulls" in details:
            self._press(seat, "ok")
        elif "says" in details:
            self._press(seat, "liar")
            self.table.sees(BOB, "LIE!" if seat == BOB else "TRUE")  # Ann's moves on to her pull
        else:
            [table_card] = page["middle"]["cards"]
            card = next(card for card in self._deck if (card.face in (table_card, "joker")) == (seat == BOB))
            self._deck.remove(card)
            self._tap(seat, [card.uid])
            self._press(seat, "ok")


class AgainstTheHouse(LiarsDeck):
    """Ann alone, with the shark in Bob's seat. She taps its cards for it."""

    def start(self) -> None:
        table = self.table
        table.press_until(ANN, "ok", partial(table.is_lit, ANN, "green"))
        table.pick(ANN, "House players", "Seat 3: free")
        table.ok_to(ANN, "Tipsy: easy")
        table.step_to(ANN, lambda: table.shows(ANN, "Shark: hard", marked=True))
        table.ok_to(ANN, "start")
        table.press_until(ANN, "ok", lambda: table.page()["phase"] == "playing", hold=True)

    def _move(self, page: dict[str, Any], seat: int) -> None:
        details = " ".join(page["middle"]["details"])
        if "The cards of" in details:
            if page["middle"]["headline"] == "0 of 5":
                self._deck = [card for card in CARDS if card.deck == "deck 1"]
            self.table.tap(BOB, [self._deck.pop().uid], lambda: self.table.page()["middle"] != page["middle"])
        elif seat == BOB and "deal" not in details:
            until("the house to move", lambda: self.table.page() != page)
        elif "says" in details and "pulls" not in details:
            self._press(ANN, "liar")
        else:
            super()._move(page, ANN)


class WhyYouLying(Game):
    """Ann opens every round with the smallest bid, on mascots, and nobody holds one."""

    title = "Why You Lying!"

    def _move(self, page: dict[str, Any], seat: int) -> None:
        headline, details = page["middle"]["headline"], " ".join(page["middle"]["details"])
        own = [card for card in CARDS if card.deck == _COLOURS[seat] and card.face != "mascot"]
        if headline == "The draw":
            self._tap(seat, [own[-1 if seat == ANN else 0].uid])
        elif headline == "No bid yet":
            self._press(seat, "ok", hold=True)
        elif "pays" in details:
            self._press(seat, "ok")
        elif "LIAR!" in details:
            self._reveal()
        else:
            self._press(seat, "liar")

    def _reveal(self) -> None:
        for seat, colour in _COLOURS.items():
            for card in islice((card for card in CARDS if card.deck == colour and card.face != "mascot"), 5):
                self.table.pads[seat].place(card.uid)
        until("the verdict", lambda: self.table.page()["middle"]["sums"])
        for seat in PLAYERS:
            self.table.pads[seat].lift()


class LiarsDice(Game):
    """The opener makes the smallest bid, and the other calls it."""

    title = "Liar's Dice"

    def _move(self, page: dict[str, Any], seat: int) -> None:
        if page["middle"]["headline"] == "No bid yet":
            self.table.press(seat, "ok")  # from the count to the face
        self._press(seat, "liar" if " bids " in page["moves"][0] else "ok")


class BobHasAPhone(LiarsDice):
    def __init__(self, table: Table, token: str) -> None:
        super().__init__(table)
        self.token = token

    def start(self) -> None:
        """Ann has joined at her panel."""
        table = self.table
        for command in ("press next", "press next"):
            self._by_phone(command)
        table.sees(ANN, self.title)
        table.press_until(ANN, "ok", lambda: table.page()["phase"] == "playing", hold=True)

    def _by_phone(self, command: str) -> None:
        until(command, lambda: self.table.ask("/api/seat", self.token, command=command)[0] == 200)

    def _move(self, page: dict[str, Any], seat: int) -> None:
        if seat != BOB:
            return super()._move(page, seat)
        assert len(json.loads(self.table.ask("/api/seat", self.token)[1])["dice"]) == 5
        opens = page["middle"]["headline"] == "No bid yet"
        return self._by_phone(
            "bid 1 2" if opens else "press liar" if " bids " in page["moves"][0] else "press ok"
        )
