"""Wrong versions of the engine's `Game.apply` and `Game.sight`. Each is handed the real one."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine import liars_deck, liars_dice
from engine.game import Events, Move, Won
from engine.seats import clockwise_after, counter_clockwise_after
from engine.why_you_lying import game as why_you_lying

Applied = tuple[Any, Events]
Apply = Callable[[Any, Move], Applied]


def a_joker_is_a_lie(apply: Apply, state: liars_deck.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (*earlier, liars_deck.Verdict(cards=cards) as verdict) if "joker" in cards:
            verdict = replace(verdict, lie=True)
            return replace(state, verdict=verdict, to_pull=(verdict.accused,)), (*earlier, verdict)
    return state, events


def mascots_stay_wild(apply: Apply, state: why_you_lying.State, move: Move) -> Applied:
    if isinstance(move, why_you_lying.Reveal):
        state = replace(state, bids=tuple(replace(bid, why_you_lying=False) for bid in state.bids))
    return apply(state, move)


def an_exact_bid_is_a_lie(apply: Apply, state: liars_dice.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (*earlier, liars_dice.Verdict(count=count, bid=bid) as verdict) if count == bid.count:
            verdict = replace(verdict, lie=True)
            seen = replace(state.open, showdown=verdict, to_drink=(verdict.accused,))
            return replace(state, open=seen), (*earlier, verdict)
    return state, events


def spot_on_holds_with_one_die_too_many(apply: Apply, state: liars_dice.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (liars_dice.SpotOnJudged(seat=seat, count=count, bid=bid) as judged,) if count == bid.count + 1:
            judged, others = (
                replace(judged, exact=True),
                counter_clockwise_after(seat, state.open.living)[:-1],
            )
            return replace(state, open=replace(state.open, showdown=judged, to_drink=others)), (judged,)
    return state, events


def the_seat_before_the_dead_opens(apply: Apply, state: liars_deck.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (liars_deck.Shot(seat=seat, dead=True),) if state.phase == "table-card":
            return replace(state, opener=clockwise_after(seat, state.living)[0]), events
    return state, events


def the_devils_challenger_pulls_twice(apply: Apply, state: liars_deck.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (*_, liars_deck.Verdict(cards=("devil",), challenger=challenger)):
            return replace(state, to_pull=(*state.to_pull, challenger)), events
    return state, events


def only_the_devils_challenger_pulls(apply: Apply, state: liars_deck.State, move: Move) -> Applied:
    state, events = apply(state, move)
    return replace(state, to_pull=state.to_pull[:1]), events


def the_last_loser_wins(apply: Apply, state: why_you_lying.State, move: Move) -> Applied:
    state, events = apply(state, move)
    match events:
        case (*earlier, why_you_lying.Paid(loser=loser) as paid, Won()):
            return replace(state, winner=loser), (*earlier, paid, Won(loser))
    return state, events


def the_dead_are_shown_alive(
    sight: Callable[..., liars_deck.Sight], state: liars_deck.State, viewer: int | None
) -> liars_deck.Sight:
    return replace(sight(state, viewer), living=state.seats)
