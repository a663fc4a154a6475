"""Who sits where at the virtual table, and what each is doing. It runs on the daemon's thread."""

import random
from collections import deque
from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct, field

from firmware_host.players.house import MINDS
from firmware_host.referee.asks import Refusal
from firmware_host.referee.entries import Tag
from firmware_host.referee.table import Referee
from firmware_host.referee.teller import REACTION_TIME
from firmware_host.simulated_board import SimulatedBoard
from firmware_host.virtual.dealer import Dealer, Shuffle
from firmware_host.virtual.fingers import Doing, Fingers
from firmware_host.virtual.liars_deck import LiarsDeck
from firmware_host.virtual.no_cards import NoCards
from firmware_host.virtual.orders import AtASeat, Order, Press, Push, Put, Say, SitDown, Sitter
from firmware_host.virtual.why_you_lying import WhyYouLying

_DEALERS: Mapping[str, type[Dealer]] = {"liars-deck": LiarsDeck, "why-you-lying": WhyYouLying}
_FOR_ANYBODY = ("deal", "pay")  # the house leaves these to a person, who may want to read first
_JUST_OK = (*_FOR_ANYBODY, "pull", "drink", "lift", "take", "which", "agree")
_A_GLANCE, _A_THOUGHT = REACTION_TIME + 0.05, 1.4
_MOST_WAITING = 32  # orders at a seat


class _Chair(Struct):
    fingers: Fingers
    doing: Doing | None = None
    due: float = 0
    about: Hashable = None  # the house stops what it is doing when this changes
    orders: deque[AtASeat] = field(default_factory=deque)
    complaint: tuple[str, str] = ("", "")  # with the step at which it was made

    def begin(self, doing: Doing | None, now: float) -> None:
        if self.doing:
            self.doing.close()
        self.doing, self.due = doing, now

    def go_on(self, now: float) -> None:
        if self.doing and now >= self.due:
            seconds = next(self.doing, None)
            self.doing, self.due = (None, now) if seconds is None else (self.doing, now + seconds)


class Bar:
    def __init__(
        self,
        board: SimulatedBoard,
        referee: Referee,
        company: Sequence[Sitter],
        shuffle: Shuffle,
        rng: random.Random,
    ) -> None:
        self.referee, self.company = referee, dict(enumerate(company, 1))
        self.dealer: Dealer | None = None
        self.cannot_start = ""  # why the last game that was asked for did not
        self._shuffle, self._rng, self._game = shuffle, rng, 0
        self._chairs = {seat: _Chair(Fingers(seat, board, referee)) for seat in referee.setup.names}
        self._host = _Chair(self._chairs[1].fingers)

    @property
    def people(self) -> list[int]:
        return [seat for seat, sitter in self.company.items() if sitter == "person"]

    @property
    def is_seating(self) -> bool:
        return self._host.doing is not None

    def step(self, seat: int) -> str:
        if not self.referee.takes(None):
            return "watch"
        if seat in self.referee.menus:
            return "agree" if self.referee.menus.is_asked_to_agree(seat) else "menu"
        step = self.referee.step(seat)
        return self.dealer.step(seat, step) if self.dealer else step

    def hand(self, seat: int) -> list[tuple[Tag, bool]]:
        """With whether each card has been counted."""
        counted = self._chairs[seat].fingers.counted
        hand = self.dealer.hand(seat, self.referee.step(seat)) if self.dealer else []
        return [(tag, tag.uid in counted) for tag in hand]

    def complaint(self, seat: int) -> str:
        step, words = self._chairs[seat].complaint
        return words if step == self.step(seat) else ""

    def is_busy(self, seat: int) -> bool:
        return bool(self._chairs[seat].doing or self._chairs[seat].orders)

    def take(self, order: Order, now: float) -> None:
        if isinstance(order, SitDown):
            offers = self.referee.evening.lobby.offers
            if (
                "person" in order.company
                and 0 <= order.offer < len(offers)
                and not self.referee.evening.in_play
            ):
                self.company = dict(enumerate(order.company, 1))
                self._host.begin(self._seat_everybody(order.offer), now)
        elif order.seat in self.people and len(self._chairs[order.seat].orders) < _MOST_WAITING:
            self._chairs[order.seat].orders.append(order)

    def go_on(self, now: float) -> None:
        self._follow_the_game()
        self._host.go_on(now)
        for seat, chair in self._chairs.items():
            if self.company.get(seat, "person") != "person":
                self._keep_the_house_busy(seat, chair, now)
            elif chair.orders and not chair.doing:
                chair.begin(self._obey(chair, chair.orders.popleft()), now)
            chair.go_on(now)

    def _follow_the_game(self) -> None:
        evening = self.referee.evening
        if evening.play is None:
            self.dealer = None
        elif self.dealer and self._game == evening.games_begun:
            self.dealer.match = evening.play.told
        else:
            self._game, match = evening.games_begun, evening.play.told
            game = self._game
            self.dealer = _DEALERS.get(match.header.game, NoCards)(
                match, lambda cards, deal: self._shuffle(cards, f"game {game} {deal}"), self._rng
            )

    def _obey(self, chair: _Chair, order: AtASeat) -> Doing:
        fingers, chair.complaint = chair.fingers, ("", "")
        match order:
            case Push(_, button, down):
                yield from fingers.push(button, down)
            case Press(_, buttons, held):
                yield from fingers.press(*buttons, held=held)
            case Put(seat, places) if fingers.is_asked_for_cards:
                yield from fingers.tap(tag for at, (tag, _) in enumerate(self.hand(seat)) if at in places)
            case Put():
                chair.complaint = self.step(order.seat), "The table is not asking for your cards now."
            case Say(seat, bid) if self.dealer:
                try:
                    yield from self.dealer.bid(fingers, self.step(seat), bid)
                except Refusal as refusal:
                    chair.complaint = self.step(seat), str(refusal)

    def _task(self, seat: int) -> str:
        """Of a house player."""
        play, step = self.referee.play, self.step(seat)
        if step == "agree":
            return step if len(self.people) == 1 else "wait"
        if step == "lobby":
            return "wait" if self.is_seating or seat in self.referee.evening.lobby.joined else "join"
        if play and step in _FOR_ANYBODY:
            living = play.match.sight.living
            step = step if seat == living[0] and set(self.people).isdisjoint(living) else "wait"
        return "wait" if self.referee.menus.are_open or step in ("over", "watch") else step

    def _keep_the_house_busy(self, seat: int, chair: _Chair, now: float) -> None:
        play, step = self.referee.play, self._task(seat)
        # In the draw each card is a move, and the seats must not interrupt each other.
        about = (step, (play.match.moves, play.asked_anew) if play and step != "draw" else None)
        if about != chair.about or not (chair.doing or step == "wait"):
            chair.about = about
            chair.begin(None if step == "wait" else self._play_for(seat, step), now)

    def _play_for(self, seat: int, step: str) -> Doing:
        fingers, sitter = self._chairs[seat].fingers, self.company[seat]
        yield _A_GLANCE if self.referee.setup.fast or step in ("join", "agree") else _A_THOUGHT
        if step in (*_JUST_OK, "join"):
            yield from fingers.press("ok")
        elif self.dealer and sitter != "person":
            yield from self.dealer.play_for(fingers, step, MINDS[self.dealer.match.header.game][sitter])

    def _seat_everybody(self, offer: int) -> Doing:
        """As the players would, from the lobby's own buttons."""
        self.cannot_start = ""
        while not (self.referee.evening.in_play or self.cannot_start):
            yield _A_GLANCE
            for press in self._presses_towards(offer):
                yield from press

    def _presses_towards(self, offer: int) -> list[Doing]:
        evening, fingers = self.referee.evening, {seat: chair.fingers for seat, chair in self._chairs.items()}
        lobby = evening.lobby
        if in_a_menu := [seat for seat in fingers if seat in self.referee.menus]:
            return [fingers[in_a_menu[0]].press("next", "ok")]
        if evening.play:
            return [fingers[1].press("ok")] if not evening.in_play else []
        presses = [
            fingers[seat].press("ok") for seat in sorted(lobby.joined.symmetric_difference(self.company))
        ]
        turns = (offer - lobby.offers.index(lobby.offer)) % len(lobby.offers)
        presses += (fingers[1].press("next") for _ in range(turns))
        if presses:
            return presses
        self.cannot_start = lobby.shortage or ""
        return [] if self.cannot_start else [fingers[1].press("ok", held=True)]
