"""Properties of every game, in every setting."""

import copy
import random
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import liars_deck
from engine.game import IllegalMove, Leave, Misdeal
from engine.why_you_lying import game as why_you_lying
from engine.why_you_lying.animals import ANIMALS, COPIES
from tests.engine.playing import Playing

SETTINGS = {
    liars_deck.GAME.name: {
        "after_survival": st.sampled_from(["play-on", "redeal-loser-opens", "redeal-next-opens"]),
        "devil": st.booleans(),
    },
    why_you_lying.GAME.name: {
        "bidding": st.sampled_from(["tracked", "spoken"]),
        "easy": st.booleans(),
        "total_may_fall": st.booleans(),
        "animals": st.sampled_from(
            [{}, {"cricket": {"wings": 5}}, {"spider": {"legs": 0}, "fish": {"legs": 1}}]
        ),
    },
}
GAMES = [liars_deck.GAME, why_you_lying.GAME]
SEEDS = st.integers(0, 2**32).map(random.Random)
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def tables(game):
    seats = st.lists(st.integers(1, 6), min_size=2, max_size=6, unique=True)
    return st.builds(
        lambda seats, rules: Playing(game, seats, **rules), seats, st.fixed_dictionaries(SETTINGS[game.name])
    )


def positions(playing, rng):
    """Yields before each move of a whole game of legal moves, with now and then a mishap."""
    for _ in range(3000):
        if playing.sight.winner:
            return
        yield
        try:
            if rng.random() < 0.01:
                playing.apply(rng.choice([Misdeal(), Leave(rng.choice(playing.sight.living))]))
                continue
        except IllegalMove:
            pass
        playing.apply(playing.any_legal_move(rng))
    pytest.fail("the game did not end")


@every_game
@given(data=st.data(), rng=SEEDS)
def test_there_is_always_a_legal_move_until_one_player_has_won(game, data, rng):
    playing = data.draw(tables(game))
    for _ in positions(playing, rng):
        assert not playing.told("won")
    assert playing.told("won") == [{"event": "won", "seat": playing.sight.winner}] == playing.events[-1:]
    assert playing.sight.winner in playing.sight.living
    assert not list(game.legal_moves(playing.state))


@every_game
@given(data=st.data(), rng=SEEDS)
def test_an_illegal_move_changes_nothing_and_no_move_is_legal_unless_listed(game, data, rng):
    playing, earlier, refused = data.draw(tables(game)), [], 0
    for _ in islice(positions(playing, rng), 25):
        earlier.append(playing.any_legal_move(rng))
        before, move = copy.deepcopy(playing.state), rng.choice(earlier)
        try:
            game.apply(playing.state, move)
            assert isinstance(move, liars_deck.Show) or move in game.legal_moves(playing.state)
        except IllegalMove:
            refused += 1
        assert playing.state == before
    assert refused or len(earlier) < 10


@given(playing=tables(why_you_lying.GAME), rng=SEEDS)
def test_cards_are_conserved_between_decks_and_score_piles(playing, rng):
    for _ in positions(playing, rng):
        state = playing.state
        cards = sum(map(Counter, (*state.decks.values(), *state.scores.values())), Counter())
        assert cards == dict.fromkeys(ANIMALS, COPIES * len(state.seats))
        assert min(count for deck in state.decks.values() for count in deck.values()) >= 0


@given(playing=tables(why_you_lying.GAME), rng=SEEDS)
def test_the_order_of_reveals_changes_nothing(playing, rng):
    while playing.state.phase != "reveal":
        playing.apply(playing.any_legal_move(rng))
    reveals = [why_you_lying.Reveal(seat, tuple(rng.choices(ANIMALS, k=5))) for seat in playing.state.living]
    outcomes = []
    for _ in range(4):
        game = copy.deepcopy(playing)
        for reveal in rng.sample(reveals, len(reveals)):
            game.apply(reveal)
        outcomes.append((game.state, game.last("verdict"), game.last("paid")))
    assert outcomes.count(outcomes[0]) == 4
