"""The house at a real table, with a deck that exists only in the table."""

from collections import Counter

from engine.game import Challenge
from engine.why_you_lying.animals import HAND, Animal, rank
from engine.why_you_lying.game import Draw, Reveal, State, Take
from firmware_host.games.why_you_lying.bots import BOTS, calls_out_of_turn
from firmware_host.games.why_you_lying.steps import WHICH
from firmware_host.model.asks import Actions, Ask
from firmware_host.model.game import House, Turn


def _drawn(turn: Turn, count: int) -> tuple[Animal, ...]:
    state: State = turn.position.sight
    deck = list(Counter(state.decks[turn.seat]).elements())
    return tuple(sorted(turn.chance(f"cards {state.round} {state.ties}").sample(deck, count), key=rank))


def _answer(turn: Turn, ask: Ask) -> Actions:
    state: State = turn.position.sight
    if ask.step == "draw":
        return (Draw(turn.seat, _drawn(turn, 1)[0]),)
    if ask.step == "reveal":
        return (Reveal(turn.seat, _drawn(turn, HAND)),)
    if ask.step == "take":
        assert state.verdict
        return (Take(turn.seat, turn.rng.choice(state.in_deck(state.verdict.loser))),)
    if ask.step == WHICH:  # it has heard only the bid that is keyed in
        return (Challenge(turn.seat),)
    return (BOTS[turn.strength](state, _drawn(turn, HAND), turn.told, turn.rng),)


def _calls(turn: Turn) -> bool:
    sight, hand = turn.position.sight, _drawn(turn, HAND)
    return calls_out_of_turn(turn.strength, turn.seat, sight, hand, turn.told, turn.rng)


HOUSE = House(_answer, {"bidding": "tracked"}, _calls)
