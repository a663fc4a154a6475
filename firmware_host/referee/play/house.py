"""The house players in a game: what is asked for their sake, and what each does next, and when."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.phrases import _
from engine.seats import clockwise_after
from firmware_host.model.asks import HAND, Actions, Ask, Collect, Confirm, Wait
from firmware_host.model.entries import HouseDealt
from firmware_host.model.game import House, Turn
from firmware_host.model.match import Match

HOUSE_PLAYS_HERE = _("The house plays at this seat")
_NOT_OF_THE_DECK = _("A card should not be in the deck. Take it out, and deal again")

# All in seconds from the last move. A choice is made once that move is on the screens, and is kept back
# until a time that was drawn without a look at the cards. So the work that it took does not show.
_CHOOSES_AFTER = 0.4
_CALLS_AFTER = (1.2, 1.9)  # out of turn
_MOVES_AFTER = (2.2, 3.6)


class Thinking(Struct, frozen=True):
    match: Match
    since: float
    until: float | None  # None if the house has nothing to do
    has_chosen: bool = False
    actions: Actions = ()
    caller: int | None = None  # who presses LIAR out of turn, in place of any actions

    @classmethod
    def begin(cls, match: Match, now: float, fast: bool, may_call: bool) -> "Thinking":
        busy = bool(_to_answer(match)) or bool(may_call and _house(match).calls_out_of_turn)
        return cls(match, now, now + _CHOOSES_AFTER * (not fast) if busy else None)

    def chosen(self, may_call: list[int], fast: bool) -> "Thinking":
        match, calls, asks = self.match, _house(self.match).calls_out_of_turn, _to_answer(self.match)

        def after(seat: int, seconds: tuple[float, float]) -> float:
            return self.since + _turn(match, seat).chance(f"time {match.moves}").uniform(*seconds) * (
                not fast
            )

        for seat in clockwise_after(next(iter(asks), 0), may_call):
            if seat not in asks and calls and calls(_turn(match, seat)):
                return replace(self, has_chosen=True, until=after(seat, _CALLS_AFTER), caller=seat)
        if not asks:
            return replace(self, has_chosen=True, until=None)
        seat, ask = next(iter(asks.items()))
        actions = hands_revealed(match) or _answer(match, seat, ask)
        return replace(self, has_chosen=True, until=after(seat, _MOVES_AFTER), actions=actions)


def asks_with_the_house(match: Match, asks: Mapping[int, Ask]) -> Mapping[int, Ask]:
    """A house player's seat waits, at its own step, unless it needs a person's hands."""
    if (seat := _lacks_its_cards(match)) is None:
        return {s: _at_its_seat(ask) if s in match.house else ask for s, ask in asks.items()}
    waiting = dict.fromkeys(asks, Wait(reason=_("Tap {name}'s cards first", name=match.names[seat])))
    return waiting if match.table_deals else {**waiting, seat: _its_cards(match, seat)}


def hands_revealed(match: Match) -> Actions:
    """The house's part in a reveal. It comes with the people's, or they would learn something early."""
    asks = ((seat, match.game.steps.ask(match.position, seat)) for seat in match.house)
    return tuple(action for seat, ask in asks if _is_a_reveal(ask) for action in _answer(match, seat, ask))


def dealt_by_the_table(match: Match) -> Actions:
    house, first = _house(match), min(match.house)
    assert house.deck
    dealt = Counter(tag.card for tags in match.dealt.values() for tag in tags)
    pack = list((Counter(house.deck(match.sight)) - dealt).elements())
    _turn(match, first).chance(f"deal {match.moves}").shuffle(pack)
    counts = {seat: house.cards_held(match.sight, seat) for seat in match.house if seat not in match.dealt}
    return tuple(
        HouseDealt(seat, tuple(match.game.tag("", "", pack.pop()) for _card in range(count)))
        for seat, count in counts.items()
        if count
    )


def _house(match: Match) -> House:
    assert match.game.house
    return match.game.house()


def _turn(match: Match, seat: int) -> Turn:
    sits, dealt = match.house[seat], tuple(tag.card for tag in match.dealt.get(seat, ()))
    return Turn(seat, sits.player.strength, match.seen_by(seat), match.told, dealt, sits.luck)


def _is_a_reveal(ask: Ask) -> bool:
    return isinstance(ask, Collect) and ask.ends == "together"


def _at_its_seat(ask: Ask) -> Ask:
    if isinstance(ask, Confirm) and ask.anyone:
        return ask
    return Wait(step="wait" if _is_a_reveal(ask) else ask.step, key=ask.key, reason=HOUSE_PLAYS_HERE)


def _lacks_its_cards(match: Match) -> int | None:
    """One at a time, so that nobody has to wonder whose cards a pad is waiting for."""
    lacking = (
        s for s in sorted(match.house.keys() - match.dealt) if _house(match).cards_held(match.sight, s)
    )
    return None if match.pause else next(lacking, None)


def _its_cards(match: Match, seat: int) -> Collect:
    house = _house(match)

    def flaw(cards: tuple[str, ...]) -> str | None:
        assert house.deck
        return _NOT_OF_THE_DECK if Counter(cards) - Counter(house.deck(match.sight)) else None

    most = house.cards_held(match.sight, seat)
    return Collect(
        step=HAND,
        most=most,
        ends="at-once",
        move=lambda cards: HouseDealt(seat),
        used_hint=_("Played already"),
        flaw=flaw,
    )


def _to_answer(match: Match) -> dict[int, Ask]:
    """What the people do anyway is left to them, for as long as one is in the game."""
    if seat := _lacks_its_cards(match):
        return {seat: _its_cards(match, seat)} if match.table_deals else {}
    needs_nobody = match.people_are_out and (match.table_deals or not _house(match).deck)
    asks = {seat: match.game.steps.ask(match.position, seat) for seat in sorted(match.house)}
    return {
        seat: ask
        for seat, ask in asks.items()
        if ask.step != "wait" and (needs_nobody or not (_is_a_reveal(ask) or _at_its_seat(ask) is ask))
    }


def _answer(match: Match, seat: int, ask: Ask) -> Actions:
    if isinstance(ask, Confirm):
        return ask.then
    return dealt_by_the_table(match) if ask.step == HAND else _house(match).answer(_turn(match, seat), ask)
