"""What simulated people hold, and what they mean to do. They think as the house's regulars do."""

import random
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Challenge, Move
from engine.seats import MOST_SEATS
from firmware_host.games.box import box
from firmware_host.model.asks import HAND, Collect, Confirm, Witness
from firmware_host.model.entries import Tag
from firmware_host.model.form import Values
from firmware_host.model.game import Progress
from firmware_host.model.match import Match
from firmware_host.model.turn import Turn


class Reply(Struct, frozen=True):
    """What a player means to do about an ask. With nothing in it, that is to press OK."""

    cards: tuple[Tag, ...] = ()  # for Collect
    values: Values | None = None  # for Choose
    liar: bool = False
    next: bool = False


class Choices:
    """Hands and moves follow from the luck and the game so far, so a take-back or a power cut keeps them."""

    def __init__(self, luck: int) -> None:
        self._luck = luck
        self._last: tuple[int, Reply] = 0, Reply()  # the latest play or bid, and whose it was

    def replies(self, match: Match, progress: dict[int, Progress]) -> list[tuple[int, Reply]]:
        """One seat's, or all of those who hand in their cards together. None while the house moves."""
        for seat, each in progress.items():
            if each.ask.step == HAND:
                return [(seat, Reply(self.hand(match, seat)))]
            if each.may_vouch or (isinstance(each.ask, Witness) and self._last[0] in each.ask.instead):
                return [(seat, Reply(next=not each.may_vouch))]
        people = [seat for seat in progress if seat not in match.house]
        if not (awaited := [seat for seat, each in progress.items() if each.awaited]):
            return [(self._play_aloud(match), Reply(liar=True))]
        if caller := self._caller(match, set(people).difference(awaited)):
            return [(caller, Reply(liar=True))]
        ask = progress[awaited[0]].ask
        if isinstance(ask, Confirm) and match.people_are_out:
            return [(people[0], Reply())] if ask.anyone else []
        asked = [(seat, self._reply(match, seat)) for seat in awaited if seat in people]
        return asked if isinstance(ask, Collect) and ask.ends == "together" else asked[:1]

    def hand(self, match: Match, seat: int, count: int = 0) -> tuple[Tag, ...]:
        """With a count, so many cards that it has not used yet."""
        game, cards, seats = match.game, match.game.cards, match.sight.seats
        if match.deals_to(seat):
            return tuple(game.tag("", "", card) for card in match.hands.get(seat, ()))
        free = (
            name for name in (*cards.decks[seat - 1 :], *cards.decks) if not match.position.owner_of(name)
        )
        colour = (match.decks.get(seat) or next(free)) if cards.own_decks else None
        tags = [tag for tag in box(game, match.rules, MOST_SEATS) if colour in (None, tag.deck)]
        pack = list(_tags_for(cards.pack_of(match.sight, seat).elements(), tags))
        random.Random(f"{self._luck} {match.gathered} {colour} {count and match.moves}").shuffle(pack)
        own = pack if cards.own_decks else pack[seats.index(seat) :: len(seats)]
        own = own if cards.own_decks and not count else [tag for tag in own if tag.uid not in match.used]
        return tuple(own[: count or cards.held(match.sight, seat)])

    def _turn(self, match: Match, seat: int) -> Turn:
        return Turn(match, seat, [tag.card for tag in self.hand(match, seat)], "regular", self._luck + seat)

    def _caller(self, match: Match, seats: Iterable[int]) -> int | None:
        is_followed = all(getattr(match.rules, name) == value for name, value in match.game.followed.items())
        return next(
            (s for s in sorted(seats) if is_followed and self._turn(match, s).calls_out_of_turn()), None
        )

    def _reply(self, match: Match, seat: int) -> Reply:
        ask = match.ask(seat)
        if isinstance(ask, Confirm):
            return Reply()
        if isinstance(ask, Collect) and ask.face_up:
            shown = self._last[1].cards if ask.step == "show" else self.hand(match, seat)
            return Reply(shown or self.hand(match, seat, ask.fewest))
        return self._last[1] if match.pause else self._make(match, seat, self._turn(match, seat).move())

    def _make(self, match: Match, seat: int, move: Move) -> Reply:
        if isinstance(move, Challenge):
            return Reply(liar=True)
        cards = _tags_for(getattr(move, "cards", ()), self.hand(match, seat))
        self._last = seat, Reply(cards, None if cards else match.game.bots().keyed(move))
        return self._last[1]

    def _play_aloud(self, match: Match) -> int:
        """Plays the turns that the table does not hear of, from fresh hands. Returns who calls."""
        rules = replace(match.rules, **match.game.followed)
        heard = replace(match, rules=rules, state=replace(match.state, rules=rules), used=frozenset())
        heard = heard if match.game.cards.own_decks else replace(heard, gathered=match.moves)
        while True:
            seat = next(seat for seat in heard.sight.living if heard.ask(seat).step != "wait")
            if caller := self._caller(heard, set(heard.sight.living) - {seat}):
                return caller
            if (reply := self._make(heard, seat, move := self._turn(heard, seat).move())).liar:
                return seat
            heard = heard.after(move, seat, reply.cards)[0]


def _tags_for(cards: Iterable[str], among: Iterable[Tag]) -> tuple[Tag, ...]:
    left = list(among)
    return tuple(left.pop([tag.card for tag in left].index(card)) for card in cards)
