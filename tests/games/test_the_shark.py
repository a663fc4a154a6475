"""The house's minds, on the engine alone. The long matches are in benchmarks/."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from benchmarks.best_response import RIVAL, SHARK, share_won
from benchmarks.house_players import play, win_rate
from engine import liars_deck as deck
from engine.game import Challenge
from engine.liars_dice import Cup
from engine.why_you_lying import game as animals
from engine.why_you_lying.bids import Bid
from firmware_host.games import GAMES
from firmware_host.games.stakes import stakes
from firmware_host.games.why_you_lying.bots import calls_out_of_turn
from firmware_host.model.entries import STRENGTHS
from firmware_host.model.turn import Turn
from tests.table import Table

DECK, ANIMALS, DICE = "liars-deck", "why-you-lying", "liars-dice"
VARIANTS = [
    (DECK, {}),
    (DECK, {"devil": True}),
    (DECK, {"after_survival": "redeal-next-opens", "devil": True}),
    (ANIMALS, {"total_may_fall": True}),
    (ANIMALS, {"easy": True}),
    (DICE, {}),
    (DICE, {"wild_ones": True, "spot_on": True}),
]


def shark(game):
    return GAMES[game].bots().by_strength["shark"]


@pytest.mark.parametrize("after_survival", ["redeal-loser-opens", "play-on"])
@pytest.mark.campaign(sample=1)
def test_nobody_wins_over_51_in_100_first_calls_against_it(after_survival):
    assert 0.5 <= sum(share_won(shark(DECK), opener, after_survival) for opener in (RIVAL, SHARK)) / 2 <= 0.51


def test_the_best_response_finds_the_flaw_in_a_player_who_never_calls():
    def meek(sight, hand, told, rng):
        return deck.Challenge(sight.turn) if sight.must_challenge else deck.Play(sight.turn, hand[-1:])

    assert share_won(meek, RIVAL, "redeal-loser-opens") > 0.9


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.campaign(sample=lambda game: game == DICE)
def test_it_beats_the_regular(game):
    assert win_rate(game, "shark", "regular", games=40 if game == ANIMALS else 200) > 0.55


def with_other_secrets(state, seat, rng):
    if isinstance(state, deck.State):
        plays = (p if p.seat == seat else deck.Play(p.seat, ("unknown",) * len(p.cards)) for p in state.plays)
        return replace(state, plays=tuple(plays), bullets={each: rng.randint(1, 6) for each in state.seats})
    cups = (c if c.seat == seat else Cup(c.seat, tuple(rng.choices(range(1, 7), k=5))) for c in state.cups)
    return replace(state, cups=tuple(cups))


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
@pytest.mark.parametrize("seats", [(2, 5), (1, 3, 4), (1, 2, 3, 4, 5, 6)])
def test_its_moves_are_legal_and_the_same_whatever_the_others_hide(game, rules, seats):
    engine, players = GAMES[game].engine, {**dict.fromkeys(seats, "tipsy"), seats[0]: "shark"}
    for state, hands, told, _, seat in play(game, players, seed=1, butting_in=True, **rules):
        if seat == seats[0]:
            move = shark(game)(engine.sight(state, seat), hands[seat], told, random.Random(7))
            engine.apply(state, move)
            if game != ANIMALS:  # its state holds no hands, so the next test hides them in the deal
                other = with_other_secrets(state, seat, random.Random(len(told)))
                assert shark(game)(engine.sight(other, seat), hands[seat], told, random.Random(7)) == move


def first_bids_of_the_shark(rules, own_luck, others_luck):
    """Its answers at seat 1 to each of the others' bids, and the hands that they were dealt."""

    table, answers = Table(3).rigged(ANIMALS, {"do": "start", "opener": 1}, cards="dealt", **rules), []
    match, luck = table.referee.night.match, {1: own_luck, 2: others_luck, 3: others_luck + 100}
    hands = {seat: random.Random(luck[seat]).sample(sorted(match.sight.decks[seat]) * 5, 5) for seat in luck}
    table.deal(hands)
    for count in (4, 5, 6, 7):
        answers.append(Turn(table.referee.night.match, 1, table.hand(1), "shark", luck=7).move())
        for seat, animal in enumerate(("rabbit", "fish", "spider"), 1):
            table.bid(seat, f"{count} {animal}" + f" {4 * count + 2 * seat} legs" * ("easy" not in rules))
    assert len(table.events("bid")) == 12
    return answers, [table.hand(seat) for seat in (2, 3)]


@pytest.mark.parametrize("rules", [rules for game, rules in VARIANTS if game == ANIMALS], ids=str)
def test_in_why_you_lying_its_bids_follow_its_own_hand_and_no_other(rules):
    bids, hands = zip(*(first_bids_of_the_shark(rules, 1, luck) for luck in range(6)), strict=True)
    assert len(set(map(str, hands))) == 6
    assert bids == bids[:1] * 6
    assert bids[0] != first_bids_of_the_shark(rules, 4, 0)[0]


def after(engine, seats, *moves, **rules):
    state, told = engine.begin(seats, engine.rules(**rules)), []
    for move in moves:
        state, events = engine.apply(state, move)
        told += events
    return state, told


@pytest.mark.parametrize("seats", [(1, 2), (1, 2, 3, 4)])
@pytest.mark.parametrize("after_survival", ["redeal-loser-opens", "play-on"])
def test_it_has_an_answer_after_a_play_that_it_would_not_have_made(seats, after_survival):
    start = deck.Start(1, (6,) * len(seats)), deck.TableCard("queen"), deck.Play(1, ("queen", "king", "ace"))
    others = (deck.Play(seat, ("unknown",)) for seat in seats[:0:-1])
    state, told = after(deck.GAME, seats, *start, *others, after_survival=after_survival)
    move = shark(DECK)(deck.sight(state, 1), ["queen", "joker"], told, random.Random(1))
    assert move == deck.Challenge(1) or set(move.cards) <= {"queen", "joker"}
    deck.apply(state, move)


def test_what_a_pull_is_worth_depends_on_the_revolver():
    worth = stakes(1, {1: range(1, 7), 2: range(1, 7), 3: range(1, 2)})
    assert worth[1] == -1
    assert 0 < worth[2] < 1
    assert worth[2] != pytest.approx(worth[3], abs=0.05)


@pytest.mark.parametrize("strength", ["regular", "shark"])
@pytest.mark.parametrize(("count", "calls"), [(4, False), (13, True)])
def test_it_calls_a_wild_bid_out_of_turn_and_lets_a_sure_one_pass(strength, count, calls):
    state, told = after(animals.GAME, (1, 2, 3), animals.Start(1), Bid(1, count, "fish"), easy=True)
    hand = ["fish", "fish", "fish", "mascot", "spider"]
    assert calls_out_of_turn(strength, 3, state, hand, told, random.Random(1)) == calls


@pytest.mark.parametrize("strength", STRENGTHS)
def test_it_picks_a_score_card_that_the_loser_still_has(strength):
    state, told = after(animals.GAME, (1, 2), animals.Start(1), Bid(1, 9, "fish"), Challenge(2), easy=True)
    state = replace(state, decks={**state.decks, 1: {**state.decks[1], "fish": 0, "mascot": 0}})
    for seat in (1, 2):
        state, _ = animals.apply(state, animals.Reveal(seat, ("spider",) * 5))
    move = GAMES[ANIMALS].bots().by_strength[strength](state, [], told, random.Random(1))
    assert animals.apply(state, move)[0].scores[2] == ("rabbit",)


def test_a_table_starts_without_it():
    script = "import sys, firmware_host.daemon.loop, firmware_host.web.onlookers; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "firmware_host.games.liars_deck" in loaded
    of_the_games = [name for name in loaded.split() if name.startswith("firmware_host.games.")]
    assert not [
        name for name in of_the_games if name.endswith((".shark", ".solved_table", ".bots", ".review"))
    ]
