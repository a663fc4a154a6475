"""What each move is worth at Liar's Dice, to the seat on turn."""

import math
from collections import defaultdict
from functools import cache

from engine.game import Challenge, Move, Round
from engine.liars_dice import DICE, FACES, FATAL_DRINK, Bid, BidMade, Sight, SpotOn, SpotOnJudged, Verdict
from engine.seats import counter_clockwise_after
from firmware_host.games.bidding import Chances, Estimate, FaceBid, trust
from firmware_host.games.stakes import stakes
from firmware_host.model.game import Told, lately


def worths(sight: Sight, told: Told, *also: Bid) -> dict[Move, float]:
    """Of the calls, and of the bids that are worth a thought."""
    me, wild = sight.turn, sight.rules.wild

    def face_bid(bid: Bid | BidMade) -> FaceBid:
        return FaceBid(bid.seat, bid.count, bid.face, wild)

    left = {seat: FATAL_DRINK - sight.drinks[seat] for seat in sight.living}
    drinks = stakes(me, {seat: range(n, n + 1) for seat, n in left.items()})
    order, held = counter_clockwise_after(me, sight.living), _held_of_what_they_bid(told)
    trusted = {seat: trust(held[seat], DICE / len(FACES)) for seat in order}
    estimate = Estimate(order, sight.own_dice, _rolled, [*map(face_bid, sight.bids)], trusted, drinks)
    bids, counts = [*also], sight.counts()
    for face in FACES:
        allowed = [count for count in counts if face in sight.faces(count)]
        bids += (Bid(me, count, face) for count in estimate.counts(face, wild, allowed))
    found: dict[Move, float] = {bid: estimate.of_a_bid(face_bid(bid)) for bid in bids}
    if sight.bid:
        true = estimate.chance(standing := face_bid(sight.bid))
        found[Challenge(me)] = estimate.of_a_call(standing, true)
        if sight.rules.spot_on:
            exact = true - estimate.chance(FaceBid(me, standing.count + 1, standing.face, wild))
            found[SpotOn(me)] = exact * sum(drinks[seat] for seat in order[:-1]) + (1 - exact) * drinks[me]
    return found


@cache
def _rolled(seat: int, face: int, wild: int | None) -> Chances:
    p = len({face, wild or face}) / len(FACES)
    return tuple(math.comb(DICE, n) * p**n * (1 - p) ** (DICE - n) for n in range(DICE + 1))


def _held_of_what_they_bid(told: Told) -> dict[int, list[int]]:
    held, faces = defaultdict[int, list[int]](list), dict[int, int]()
    for event in lately(told):
        if isinstance(event, Round):
            faces = {}
        elif isinstance(event, BidMade):
            faces[event.seat] = event.face
        elif isinstance(event, Verdict | SpotOnJudged):
            for cup in (cup for cup in event.cups if cup.seat in faces):
                held[cup.seat].append(cup.dice.count(faces[cup.seat]))
    return held
