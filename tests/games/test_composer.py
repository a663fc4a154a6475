import statistics
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from benchmarks import presses
from engine.game import Challenge, IllegalMove
from engine.seats import without
from engine.why_you_lying.animals import ANIMALS, rank
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import GAME
from firmware_host.games.why_you_lying.composer import NOBODY, composed, composer
from firmware_host.model.form import Draft
from tests.command import ROOT
from tests.engine.playing import Playing
from tests.engine.test_every_game import SEEDS
from tests.every_game import settings_of
from tests.properties import slow_cases


@st.composite
def biddings(draw):
    seats = range(1, draw(st.integers(2, 3)) + 1)
    playing = Playing(GAME, seats, **draw(settings_of(GAME))).do("start", opener=1)
    rng = draw(SEEDS)
    for _ in range(draw(st.integers(0, 5))):
        if bids := [move for move in GAME.legal_moves(playing.state) if not isinstance(move, Challenge)]:
            playing.apply(rng.choice(bids))
    return playing.state


def accepted(state):
    """Found by trying everything, so that it owes nothing to the lists that the composer is made from."""
    bidders = without(2, state.living) if state.spoken else (state.turn,)
    whys = (False, True) if state.wild else (False,)  # saying it again would change nothing
    totals = [(None, None), *product(("wings", "legs"), range(-2, 124))]
    for seat, count, animal, (kind, total), why in product(bidders, range(17), ANIMALS, totals, whys):
        try:
            GAME.apply(state, bid := Bid(seat, count, animal, kind, total, why))
            yield bid
        except IllegalMove:
            continue


def fresh_composer(state):
    return Draft(composer(state, 2 if state.spoken else None), {})


def everything_shown(draft):
    """Turns each field through its values with NEXT, and for each of them goes on with OK."""
    first = draft.values[draft.focus]
    while True:
        yield from [draft.values] if draft.at_end else everything_shown(draft.advanced())
        draft = draft.stepped()
        if draft.values[draft.focus] == first:
            return


@slow_cases(10)
@given(biddings())
def test_the_composer_opens_on_the_smallest_raise_and_reaches_every_legal_bid_and_no_other(state):
    legal = list(accepted(state))
    assert bool(legal) == bool(state.bidding.counts())
    if legal:
        reached = [composed(state.turn, values) for values in everything_shown(fresh_composer(state))]
        assert reached[0] == min(legal, key=lambda bid: (bid.count, rank(bid.animal), bid.total or 0))
        assert {bid for bid in reached if bid.seat != NOBODY} == set(legal)


@given(biddings(), SEEDS)
def test_no_presses_make_an_illegal_bid(state, rng):
    draft = fresh_composer(state)
    for _ in range(300 if state.bidding.counts() else 0):
        if (bid := composed(state.turn, draft.values)).seat != NOBODY:
            assert GAME.apply(state, bid)[0].bid == bid
        draft = draft.stepped() if rng.random() < 0.7 else draft.advanced()


def test_the_median_bid_takes_six_presses_or_fewer_as_the_docs_say():
    counts = presses.measure()
    assert statistics.median(counts["an equal mix of the five"]) <= 6
    assert presses.table(counts) in (ROOT / "docs" / "measurements.md").read_text()
