"""The earlier shark at Why You Lying!"""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Challenge
from engine.why_you_lying.animals import HAND, Animal
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.why_you_lying.bots import Odds, _smallest_raises
from firmware_host.model.game import Told


def shark(state: State, hand: Sequence[Animal], told: Told, rng: random.Random) -> Bid | Challenge:
    """Takes the others' bids as hints at their hands, as far as their reveals have borne their bids out."""
    me = state.turn
    odds = Odds(state, me, hand)
    latest = {bid.seat: bid.animal for bid in state.bids if bid.seat != me}
    hinted = {seat: (animal, _trust(told, seat)) for seat, animal in latest.items()}

    def chance(bid: Bid) -> float:
        extra = sum(trust for animal, trust in hinted.values() if animal == bid.animal)
        whole, part = divmod(extra, 1)
        lower, higher = (odds.of(bid, state.wild, sure_of=int(whole) + more) for more in (0, 1))
        return lower * (1 - part) + higher * part

    def bolder(bid: Bid) -> Bid:
        """A total that is all but sure costs little, and takes a safe raise from the next player."""
        if bid.kind is None:
            return bid
        totals, sure = (
            state.bidding.totals(bid.count, bid.animal, bid.kind),
            odds.total(bid.kind).inv_cdf(0.02),
        )
        return replace(bid, total=max((total for total in totals if total <= sure), default=totals[0]))

    best = max(
        map(bolder, _smallest_raises(state)), key=lambda bid: chance(bid) + rng.gauss(0, 0.02), default=None
    )
    # A doubtful raise may yet pass, which makes it better than its odds.
    if best is None or (state.bid and 1 - chance(state.bid) > 0.2 + 0.8 * chance(best)):
        return Challenge(me)
    return best


def _trust(told: Told, seat: int) -> float:
    """How many cards more than its share that seat has held of the animal that it last bid."""
    surplus, animal = [1.0, 1.0], None
    for event in told:
        if event["event"] == "round":
            animal = None
        elif event["event"] == "bid" and event["seat"] == seat:
            animal = event["animal"]
        elif event["event"] == "revealed" and event["seat"] == seat and animal:
            surplus.append(event["cards"].count(animal) - HAND / 6)
    return max(0, sum(surplus) / len(surplus))
