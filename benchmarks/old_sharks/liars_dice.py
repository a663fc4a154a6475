"""The earlier shark at Liar's Dice."""

import math
import random
from collections.abc import Mapping

from engine.game import Challenge, Move
from engine.liars_dice import DICE, FACES, Sight, SpotOn
from firmware_host.games.liars_dice.bots import _small_raises
from firmware_host.model.game import Told


def shark(sight: Sight, hand: object, told: Told, rng: random.Random) -> Move:
    """Takes a bid for one die of its face, from those whose lifted cups have mostly had one."""
    latest = {bid.seat: bid.face for bid in sight.bids if bid.seat != sight.turn}
    return _by_the_odds(
        sight, {seat: face for seat, face in latest.items() if _is_trusted(told, seat)}, 0.03, rng
    )


def _by_the_odds(sight: Sight, hints: Mapping[int, int], noise: float, rng: random.Random) -> Move:
    def chance(count: int, face: int, exactly: bool = False) -> float:
        sure = sum(hinted == face for hinted in hints.values())
        needed = count - sure - sum(sight.rules.counts(die, face) for die in sight.own_dice)
        n, p = DICE * (len(sight.living) - 1) - sure, sum(sight.rules.counts(die, face) for die in FACES) / 6
        ways = (k for k in range(n + 1) if k == needed or (k > needed and not exactly))
        return sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in ways)

    # A doubtful raise may yet pass, which makes it better than its odds.
    options: dict[Move, float] = {
        bid: 0.2 + 0.6 * chance(bid.count, bid.face) for bid in _small_raises(sight)
    }
    if standing := sight.bid:
        options[Challenge(sight.turn)] = 1 - chance(standing.count, standing.face)
        if sight.rules.spot_on:
            options[SpotOn(sight.turn)] = chance(standing.count, standing.face, exactly=True)
    return max(options, key=lambda move: options[move] + rng.gauss(0, noise))


def _is_trusted(told: Told, seat: int) -> bool:
    held, face = [2], None
    for event in told:
        if event["event"] == "round":
            face = None
        elif event["event"] == "bid" and event["seat"] == seat:
            face = event["face"]
        elif face:
            held += (cup["dice"].count(face) for cup in event.get("cups", ()) if cup["seat"] == seat)
    return sum(held) / len(held) > 1.3
