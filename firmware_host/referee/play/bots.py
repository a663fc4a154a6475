"""The house players in a game: what is asked for their sake, and what each does next, and when."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.phrases import _
from engine.seats import clockwise_after
from firmware_host.model.asks import HAND, Actions, Ask, Choose, Collect, Confirm, Wait
from firmware_host.model.entries import HouseDealt
from firmware_host.model.form import Draft
from firmware_host.model.match import Match
from firmware_host.model.turn import Turn
from firmware_host.referee.play.dealt_cards import without_a_hand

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
    def begin(cls, match: Match, now: float, fast: bool) -> "Thinking":
        may_call = match.game.bots().calls_out_of_turn and any(map(match.may_call, match.house))
        return cls(match, now, now + _CHOOSES_AFTER * (not fast) if _to_answer(match) or may_call else None)

    def chosen(self, fast: bool) -> "Thinking":
        match, asks, chosen = self.match, _to_answer(self.match), replace(self, has_chosen=True, until=None)

        def after(turn: Turn, seconds: tuple[float, float]) -> float:
            return self.since + turn.chance(f"time {match.moves}").uniform(*seconds) * (not fast)

        for seat in clockwise_after(next(iter(asks), 0), match.house.keys() - asks.keys()):
            if (turn := _turn(match, seat)).calls_out_of_turn():
                return replace(chosen, until=after(turn, _CALLS_AFTER), caller=seat)
        for seat, ask in asks.items():
            turn = _turn(match, seat)
            return replace(chosen, until=after(turn, _MOVES_AFTER), actions=_answer(turn, ask))
        return chosen


def asks_with_the_house(match: Match, asks: Mapping[int, Ask]) -> Mapping[int, Ask]:
    """A house player's seat waits, at its own step, unless it needs a person's hands."""
    # One at a time, so that nobody has to wonder whose cards a pad is waiting for.
    for seat in without_their_cards(match):
        waiting = dict.fromkeys(asks, Wait(reason=_("Tap {name}'s cards first", name=match.names[seat])))
        return {**waiting, seat: _its_cards(match, seat)}
    return {seat: _at_its_seat(ask) if seat in match.house else ask for seat, ask in asks.items()}


def without_their_cards(match: Match) -> list[int]:
    """The house players whose real cards have yet to be tapped."""
    return [seat for seat in without_a_hand(match) if seat in match.house]


def _turn(match: Match, seat: int) -> Turn:
    sits = match.house[seat]
    return Turn(match, seat, match.hands.get(seat, ()), sits.player.strength, sits.luck)


def _is_a_reveal(ask: Ask) -> bool:
    return isinstance(ask, Collect) and ask.ends == "together"


def _at_its_seat(ask: Ask) -> Ask:
    if isinstance(ask, Confirm) and ask.anyone:
        return ask
    return Wait(step="wait" if _is_a_reveal(ask) else ask.step, key=ask.key, reason=HOUSE_PLAYS_HERE)


def _its_cards(match: Match, seat: int) -> Collect:
    pack = match.game.cards.pack_of(match.sight, seat)
    return Collect(
        step=HAND,
        most=match.game.cards.held(match.sight, seat),
        ends="at-once",
        move=lambda cards: HouseDealt(seat),
        used_hint=_("Played already"),
        flaw=lambda cards: _NOT_OF_THE_DECK if Counter(cards) - pack else None,
    )


def _to_answer(match: Match) -> dict[int, Ask]:
    """What the people do anyway is left to them, for as long as one is in the game."""
    needs_nobody = match.people_are_out and all(map(match.deals_to, match.house))
    asks = {seat: match.ask(seat) for seat in (() if without_their_cards(match) else sorted(match.house))}
    return {
        seat: ask
        for seat, ask in asks.items()
        if ask.step != "wait" and not _is_a_reveal(ask) and (needs_nobody or _at_its_seat(ask) is not ask)
    }


def _answer(turn: Turn, ask: Ask) -> Actions:
    if isinstance(ask, Confirm):
        return ask.then
    if isinstance(ask, Choose) and turn.match.pause:  # the table's own question, and no move of the game
        return ask.then(Draft(ask.form, {}).values)
    return (turn.move(),)
