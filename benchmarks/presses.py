"""Button presses for each kind of bid, counted on the composer itself. A hold is one press."""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine.why_you_lying.animals import ANIMALS, HAND, KINDS, Rules, rank
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State, begin
from firmware_host.games.why_you_lying.composer import composer, values_of
from firmware_host.model.form import Draft
from firmware_host.simulation.player import is_nearer_backwards, press_towards

SAMPLES = 2000
CALLED = "from LIAR to a spoken bid keyed in"


def presses(state: State, standing: Bid | None, bid: Bid, caller: int | None = None) -> int:
    state, wanted = replace(state, bids=(standing,) if standing else ()), values_of(bid)
    state.bidding.check(bid)
    draft = Draft(composer(state, caller), {}, "count" if caller and len(state.living) == 2 else None)
    count = 1 + bool(caller)  # the hold, and LIAR
    while button := press_towards(draft, wanted) or ("ok" if draft.focus == "bidder" else None):
        step = -1 if is_nearer_backwards(draft, wanted) else 1
        draft, count = draft.stepped(step) if button == "next" else draft.advanced(), count + 1
    return count


def _bids(rng: random.Random) -> Iterator[tuple[str, int]]:
    """One bid of each kind, at a table of 2 to 6, with a total of 60 to 100% of the hands' average."""
    players, kind, rules = rng.randint(2, 6), rng.choice(KINDS), Rules()
    state = begin(tuple(range(1, players + 1)), rules)
    average = rules.limbs(kind, ANIMALS) / len(ANIMALS) * HAND * players
    total = 2 * round(average * rng.uniform(0.6, 1) / 2)
    opening = Bid(1, players + rng.randint(1, 3), rng.choice(ANIMALS), kind, total)
    more = total + rng.randrange(2, 11, 2)
    beatable = replace(opening, animal=rng.choice(ANIMALS[:-1]))
    higher = rng.choice(ANIMALS[rank(beatable.animal) + 1 :])
    other = rng.choice([animal for animal in ANIMALS if animal != opening.animal])
    yield "an opening bid", presses(state, None, opening)
    yield "one more of the same animal", presses(state, opening, replace(opening, count=opening.count + 1))
    yield "a higher animal", presses(state, beatable, replace(beatable, animal=higher))
    yield "2 to 10 more on the total", presses(state, opening, replace(opening, total=more))
    yield "all three changed", presses(state, opening, Bid(2, opening.count + 1, other, kind, more))
    aloud = replace(state, rules=Rules(bidding="spoken"))
    called = replace(opening, count=min(opening.count + rng.randint(0, 2), HAND * players), total=more)
    yield CALLED, presses(aloud, None, called, caller=2)


def measure() -> Mapping[str, list[int]]:
    """By the kind of bid."""
    rng, counts = random.Random(0), defaultdict[str, list[int]](list)
    for _ in range(SAMPLES):
        for kind, count in _bids(rng):
            counts[kind].append(count)
    return counts


def table(counts: Mapping[str, list[int]]) -> str:
    rows = (f"| {kind} | {statistics.median(n):g} ({max(n)}) |" for kind, n in counts.items())
    return "\n".join(("| bid | presses |", "|---|---|", *rows))


if __name__ == "__main__":
    print(table(measure()))
