"""Who sits where at the virtual table, and what each is doing. It runs on the daemon's thread."""

import random
from collections import deque
from collections.abc import Hashable, Sequence

from msgspec import Struct, field

from engine.phrases import _, reason
from firmware_host.games import dealer_of
from firmware_host.games.dealer import Dealer, Shuffle
from firmware_host.model.asks import Collect, Confirm, Refusal
from firmware_host.model.entries import Strength, Tag
from firmware_host.model.setup import Offer
from firmware_host.model.snapshot import SeatSnapshot
from firmware_host.referee import Referee
from firmware_host.simulation.player import A_GLANCE, Controls, Doing, Player
from firmware_host.simulation.virtual.orders import (
    AtASeat,
    Order,
    Press,
    Push,
    Put,
    Say,
    SitDown,
    Sitter,
    Unsay,
)

_A_THOUGHT = 1.4  # seconds
_PEOPLE = ("person", "phone")
_MOST_WAITING = 32  # orders at a seat


class _Chair(Struct):
    player: Player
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


class Seats:
    def __init__(
        self,
        controls: Controls,
        referee: Referee,
        company: Sequence[Sitter],
        shuffle: Shuffle,
        rng: random.Random,
    ) -> None:
        self.referee, self.company = referee, dict(enumerate(company, 1))
        self.dealer = Dealer(shuffle, rng)
        self.cannot_start = ""  # why the last game that was asked for did not
        self._shuffle, self._rng, self._game = shuffle, rng, 0
        self._chairs = {s: _Chair(Player(s, controls, lambda: referee)) for s in referee.table().names}
        self._host = _Chair(self._chairs[1].player)

    @property
    def people(self) -> list[int]:
        """At the shared screen, or with a phone."""
        return [seat for seat, sitter in self.company.items() if sitter in _PEOPLE]

    @property
    def for_phones(self) -> range:
        """A phone takes the place of any sitter, or is one more."""
        return range(1, min(len(self.company) + 1, len(self._chairs)) + 1)

    @property
    def waits_for_the_house(self) -> bool:
        awaited = {seat for seat in self.company if self.step(seat) in ("play", "bid")}
        return bool(awaited) and awaited.isdisjoint(self.people)

    @property
    def is_seating(self) -> bool:
        return self._host.doing is not None

    def step(self, seat: int) -> str:
        if not self.referee.table().is_settled:
            return "watch"
        if page := (me := self.referee.seat(seat)).page:
            return "agree" if page.id.startswith(("agree", "own-seat")) else "menu"
        return self.dealer.step(seat, me.in_game) if me.in_game else me.step

    def hand(self, seat: int) -> list[tuple[Tag, bool]]:
        """With whether each card has been counted."""
        game = self.referee.seat(seat).in_game
        return [(tag, self.dealer.is_down(game, tag)) for tag in self.dealer.hand(seat, game)] if game else []

    def complaint(self, seat: int) -> str:
        step, words = self._chairs[seat].complaint
        return words if step == self.step(seat) else ""

    def is_busy(self, seat: int) -> bool:
        return bool(self._chairs[seat].doing or self._chairs[seat].orders)

    def take(self, order: Order, now: float) -> None:
        if isinstance(order, SitDown):
            table = self.referee.table()
            has_people = table.phones or "person" in order.company
            if has_people and 0 <= order.offer < len(table.setup.offers) and not table.in_play:
                self.company = dict(enumerate(order.company, 1))
                self.follow_the_phones()
                self._host.begin(self._seat_everybody(table.setup.offers[order.offer]), now)
        elif order.seat in self.people and len(self._chairs[order.seat].orders) < _MOST_WAITING:
            self._chairs[order.seat].orders.append(order)

    def follow_the_phones(self) -> None:
        """The house takes the seat of a phone that has gone."""
        phones, company = self.referee.table().phones, dict[int, Sitter]()
        for seat in range(1, max((*self.company, *phones)) + 1):
            sitter = self.company.get(seat, "phone")
            company[seat] = "phone" if seat in phones else "regular" if sitter == "phone" else sitter
            if company[seat] == "phone" != sitter:
                self._chairs[seat].begin(None, 0)
        if not any(sitter in _PEOPLE for sitter in company.values()):
            company[1] = "person"
        self.company = company

    def may_take_back(self, seat: int) -> bool:
        game = self.referee.seat(seat).in_game
        return bool(game and self.dealer.may_unsay(seat, game, self.people))

    def go_on(self, now: float) -> None:
        self.follow_the_phones()
        if (table := self.referee.table()).game and self._game != table.games_begun:
            self._game = number = table.games_begun
            dealer = dealer_of(table.game.name)
            self.dealer = dealer(lambda cards, deal: self._shuffle(cards, f"game {number} {deal}"), self._rng)
        self._host.go_on(now)
        for seat, chair in self._chairs.items():
            if (sitter := self.company.get(seat, "person")) != "person" and sitter != "phone":
                self._keep_the_house_busy(chair, sitter, now)
            elif chair.orders and not chair.doing:
                chair.begin(self._obey(chair, chair.orders.popleft()), now)
            chair.go_on(now)

    def _obey(self, chair: _Chair, order: AtASeat) -> Doing:
        player, chair.complaint = chair.player, ("", "")
        match order:
            case Push(button=button, down=down):
                yield from player.push(button, down)
            case Press(buttons=buttons, held=held):
                yield from player.hold(*buttons) if held else player.press(*buttons)
            case Put(seat, places) if player.is_asked_for_cards:
                for tag in [tag for at, (tag, _down) in enumerate(self.hand(seat)) if at in places]:
                    yield from player.tap(tag)
            case Put(seat, places):
                game, tags = (
                    player.me.in_game,
                    [t for at, (t, _down) in enumerate(self.hand(seat)) if at in places],
                )
                if not (game and tags and all(self.dealer.pick(seat, game, tag) for tag in tags)):
                    chair.complaint = self.step(seat), _("The table is not asking for your cards now.")
            case Unsay(seat) if (game := player.me.in_game) and self.may_take_back(seat):
                self.dealer.unsay(seat, game)
            case Say(seat, bid) if game := player.me.in_game:
                try:
                    if self.step(seat) in ("watch", "menu", "agree"):
                        raise Refusal(_("It is not your turn to bid"))
                    yield from player.answer(reply) if (reply := self.dealer.bid(seat, game, bid)) else ()
                except Refusal as refusal:
                    chair.complaint = self.step(seat), reason(refusal)

    def _task(self, me: SeatSnapshot) -> str:
        """Of a house player."""
        step, lobby, game = self.step(me.seat), self.referee.table().lobby, me.in_game
        if step == "agree":  # never for its own seat, or a phone would get its cards with no void round
            return step if len(self.people) == 1 and me.page and me.page.id != "own-seat" else "wait"
        if step == "lobby" and lobby:
            return "wait" if self.is_seating or me.seat in lobby.joined else "join"
        if (
            not game
            or step in ("over", "watch")
            or any(chair.player.me.page for chair in self._chairs.values())
        ):
            return "wait"
        if isinstance(game.progress.ask, Confirm) and game.progress.ask.anyone:
            # The house leaves this to a person, who may want to read first.
            living = game.position.sight.living
            return step if me.seat == living[0] and set(self.people).isdisjoint(living) else "wait"
        return step

    def _keep_the_house_busy(self, chair: _Chair, strength: Strength, now: float) -> None:
        step, game = self._task(me := chair.player.me), me.in_game
        # Where each card is a move by itself, the seats must not interrupt each other.
        alone = game and isinstance(game.progress.ask, Collect) and game.progress.ask.ends == "at-once"
        about = step, game.moment if game and not alone else None
        if about != chair.about or not (chair.doing or step == "wait"):
            chair.about = about
            chair.begin(None if step == "wait" else self._play_for(chair.player, strength, step), now)

    def _play_for(self, player: Player, strength: Strength, step: str) -> Doing:
        just_ok = step in ("join", "agree")
        yield A_GLANCE if self.referee.table().setup.fast or just_ok else _A_THOUGHT
        if just_ok:
            yield from player.press("ok")
        elif (game := player.me.in_game) and (reply := self.dealer.reply(player.seat, game, strength)):
            yield from player.answer(reply)

    def _seat_everybody(self, offer: Offer) -> Doing:
        """As the players would, from the lobby's own buttons."""
        self.cannot_start, players = "", [chair.player for chair in self._chairs.values()]
        yield A_GLANCE
        while not (table := self.referee.table()).in_play:
            in_a_menu = next((player for player in players if player.me.page), None)
            if in_a_menu or not table.lobby:
                yield from in_a_menu.open_menu() if in_a_menu else players[0].press("ok")
                yield A_GLANCE
            elif (
                table.lobby.shortage and table.lobby.offer == offer and table.lobby.joined == {*self.company}
            ):
                self.cannot_start = table.lobby.shortage
                return
            else:
                # One press at a time, so that a shortage is seen before the game is started.
                late = sorted(table.lobby.joined.symmetric_difference(self.company)) or [1]
                yield from players[late[0] - 1].get_ready_for(offer, list(self.company))
