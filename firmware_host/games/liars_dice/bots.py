"""The house at Liar's Dice. Its dice are in its sight."""

import math
import random
from collections.abc import Sequence

from engine.game import Challenge, Move, plain, require
from engine.liars_dice import DICE, FACES, Bid, Drink, Sight, SpotOn
from firmware_host.games.liars_dice.shark import worths
from firmware_host.games.stakes import one_of_the_best
from firmware_host.model.form import Values
from firmware_host.model.game import Bots, Told


def tipsy(sight: Sight, hand: object, told: Told, rng: random.Random) -> Move:
    raises = _small_raises(sight)
    return Challenge(sight.turn) if not raises or rng.random() < 0.2 * len(sight.bids) else rng.choice(raises)


def regular(sight: Sight, hand: object, told: Told, rng: random.Random) -> Move:
    def chance(count: int, face: int, exactly: bool = False) -> float:
        needed = count - sight.rules.how_many(face, sight.own_dice)
        n, p = DICE * (len(sight.living) - 1), sight.rules.how_many(face, FACES) / 6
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
    return max(options, key=lambda move: options[move] + rng.gauss(0, 0.15))


def shark(sight: Sight, hand: object, told: Told, rng: random.Random) -> Move:
    return one_of_the_best(worths(sight, told), rng)


def _small_raises(sight: Sight) -> list[Bid]:
    counts = [count for count in sight.counts() if sight.bid or count >= len(sight.living) - 1][:2]
    return [Bid(sight.turn, count, face) for count in counts for face in sight.faces(count)]


def vet(sight: Sight, seat: int, hand: Sequence[str]) -> Drink | None:
    require(not hand, "a seat's dice are taken from the record. Leave the hand out.")
    if sight.to_drink[:1] == (seat,):
        return Drink(seat)
    require(sight.phase == "bid", f'nobody is on turn. The record needs a "{sight.phase}" line next.')
    require(seat == sight.turn, f"seat {seat} is not on turn. Seat {sight.turn} is.")
    return None


def _keyed(move: Move) -> Values:
    """The form's first field asks which kind of move it is."""
    return {**plain(move), "call": plain(move)["do"]}


BOTS = Bots({"tipsy": tipsy, "regular": regular, "shark": shark}, vet=vet, keyed=_keyed)
