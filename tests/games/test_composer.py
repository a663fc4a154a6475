import statistics
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from benchmarks import actions, presses
from engine.game import Challenge, IllegalMove
from engine.seats import without
from engine.why_you_lying.animals import ANIMALS, rank
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import GAME
from firmware_host.games.why_you_lying.composer import NOBODY, composed, composer
from firmware_host.model.form import Draft
from firmware_host.model.inputs import Filled, Touch
from tests.command import ROOT
from tests.engine.playing import Playing
from tests.engine.test_every_game import SEEDS
from tests.every_game import settings_of
from tests.properties import cases, is_a_campaign, slow_cases
from tests.table import Table, why_you_lying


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


@slow_cases(10, sample=2)
@given(biddings())
def test_the_composer_opens_on_the_smallest_raise_and_reaches_every_legal_bid_and_no_other(state):
    legal = list(accepted(state))
    assert bool(legal) == bool(state.bidding.counts())
    if legal:
        reached = [composed(state.turn, values) for values in everything_shown(fresh_composer(state))]
        smallest = min(legal, key=lambda bid: (bid.count, rank(bid.animal), bid.total or 0))
        assert reached[0] == smallest or not state.bidding.to_beat
        assert {bid for bid in reached if bid.seat != NOBODY} == set(legal)


@given(biddings(), SEEDS)
def test_no_presses_make_an_illegal_bid(state, rng):
    draft = fresh_composer(state)
    for _ in range(300 if state.bidding.counts() else 0):
        if (bid := composed(state.turn, draft.values)).seat != NOBODY:
            assert GAME.apply(state, bid)[0].bid == bid
        draft = (draft.stepped if rng.random() < 0.7 else draft.advanced)(rng.choice((1, -1)))


def test_the_median_bids_take_no_more_presses_than_the_docs_say(monkeypatch):
    monkeypatch.setattr(presses, "SAMPLES", cases(presses.SAMPLES, sample=100))
    counts = presses.measure()
    medians = {kind: statistics.median(each) for kind, each in counts.items()}
    assert (medians["an opening bid"] <= 9, medians[presses.CALLED] <= 12) == (True, True)
    if is_a_campaign():  # the docs give the figures of all the samples
        assert presses.table(counts) in (ROOT / "docs" / "measurements.md").read_text()


def test_seven_spiders_and_sixty_legs_are_called_in_five_presses():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.liar(2)
    for button in ("ok", "ok", "next"):
        table.press(2, button)
    table.hold_ok(2)
    assert [table.last("bid")[part] for part in ("count", "animal", "total", "kind")] == [
        7,
        "spider",
        60,
        "legs",
    ]


def test_no_screen_names_a_bidder_until_the_caller_has_picked_one():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.liar(2)
    assert (table.views[1].prompt, table.views[3].prompt, "Whose bid" in table.screen(2)) == ("", "", True)
    table.handle(Touch(2, Filled({"count": 9})))  # a phone asks for the bidder last
    assert [table.views[seat].prompt for seat in (1, 3)] == ["Bob keys in the bid"] * 2
    table.hold_ok(2)
    assert (table.events("bid"), "Ann" in table.screen(2)) == ([], False)
    while "[Ann]" not in table.screen(2):
        table.press(2, "liar")
    table.press(2, "ok")
    assert [table.views[seat].prompt for seat in (1, 3)] == ["Bob keys in your bid", "Bob keys in Ann's bid"]


def test_with_two_players_there_is_no_bidder_to_pick():
    table = why_you_lying(2, rules={"bidding": "spoken"})
    table.liar(2)
    table.hold_ok(2)
    assert table.last("bid")["seat"] == 1


def test_an_overshoot_is_one_held_press_back_and_liar_returns_to_the_field_before():
    table = why_you_lying(rules={"bidding": "spoken"})
    table.liar(2)
    table.wait(1)
    for button in ("ok", "liar", "ok", "next", "next", "ok", "liar"):
        table.press(2, button)
    assert table.screen(2).startswith("[9] <fish>")
    table.press(2, "next", seconds=0.9)
    assert table.screen(2).startswith("[8] <fish>")
    table.press(2, "next", seconds=1.3)
    assert table.screen(2).startswith("[6] <fish>")


def test_the_dice_open_on_a_likely_count_and_step_back_too():
    table = Table(6).start_by_console("liars-dice")
    (seat,) = table.asked_to("bid")
    assert table.screen(seat).startswith("[4]")
    table.press(seat, "next", seconds=0.6)
    assert table.screen(seat).startswith("[3]")


def test_a_game_played_aloud_costs_about_half_as_much_as_a_tapped_one():
    def to_a_verdict(plays):
        games = [actions.game("liars-deck", {"plays": plays}, seed) for seed in range(cases(40, sample=5))]
        return sum(each.taps + each.presses for each in games) / sum(each.verdicts for each in games)

    assert 0 < to_a_verdict("spoken") < 0.55 * to_a_verdict("tapped")
