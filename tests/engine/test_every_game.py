"""Properties of every game, in every setting."""

import copy
import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import liars_deck
from engine.game import IllegalMove, Leave, Misdeal, plain
from engine.why_you_lying import game as why_you_lying
from engine.why_you_lying.animals import ANIMALS
from firmware_host.model.game import Moment, Position
from firmware_host.referee.play.answers import Answer
from tests.engine.playing import Playing
from tests.every_game import EVERY_GAME, settings_of
from tests.properties import slow_cases

GAMES = [game.engine for game in EVERY_GAME.values()]
SEEDS = st.integers(0, 2**32).map(random.Random)
CALLED = {"challenged", "verdict", "spot-on", "shot"}
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def tables(game):
    seats = st.lists(st.integers(1, 6), min_size=2, max_size=6, unique=True)
    return st.builds(lambda seats, rules: Playing(game, seats, **rules), seats, settings_of(game))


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


def seen_by_all(playing):
    """By an onlooker, and on every screen that is not being peeked at."""
    game, seats = EVERY_GAME[playing.game.name], playing.sight.seats
    if game.steps.chance(playing.sight, random.Random(0)):
        return playing.sight
    position = Position(playing.sight, dict(zip(seats, "ABCDEF", strict=False)), None, {}, frozenset(), False)
    answers = {seat: Answer(seat, game.steps.ask(position, seat), since=0) for seat in seats}
    moment = Moment(position, {seat: answer.progress for seat, answer in answers.items()})
    return playing.sight, game.screens.table_top(moment), [game.screens.view(moment, seat) for seat in seats]


@every_game
@slow_cases(25, sample=6)
@given(data=st.data(), rng=SEEDS)
def test_nothing_shows_what_the_events_have_not_told_and_they_tell_a_secret_only_when_called(game, data, rng):
    playing, chance = data.draw(tables(game)), EVERY_GAME[game.name].steps.chance
    twin = copy.copy(playing)
    for _ in range(40):
        move = chance(playing.sight, rng) or playing.any_legal_move(rng)
        _, told = game.apply(playing.state, move)
        playing.apply(move)
        # The twin makes another move of that kind if it can find one that is told in the same way.
        others = (chance(twin.sight, rng) or twin.any_legal_move(rng) for _ in range(4))
        alike = (other for other in others if type(other) is type(move))
        # Who opens is no secret, though it is told only with the round.
        for other in (
            *(other for other in alike if plain(other).get("opener") == plain(move).get("opener")),
            move,
        ):
            with suppress(IllegalMove):
                if (tried := game.apply(twin.state, other))[1] == told:
                    break
        else:
            # Or its deck has run out of those cards, which a refusal cannot hide.
            assert (
                isinstance(move, liars_deck.Play)
                or {type(each).__struct_config__.tag for each in told} & CALLED
            )
            return
        twin.state = tried[0]
        if playing.sight.winner:
            return
        assert seen_by_all(playing) == seen_by_all(twin) or not told


@given(playing=tables(why_you_lying.GAME), rng=SEEDS)
def test_cards_are_conserved_between_decks_and_score_piles(playing, rng):
    for _ in positions(playing, rng):
        state = playing.state
        cards = sum(map(Counter, (*state.decks.values(), *state.scores.values())), Counter())
        assert cards == {animal: state.rules.deck[animal] * len(state.seats) for animal in ANIMALS}
        assert min(count for deck in state.decks.values() for count in deck.values()) >= 0


@given(playing=tables(why_you_lying.GAME), rng=SEEDS)
def test_the_order_of_reveals_changes_nothing(playing, rng):
    while playing.state.phase != "reveal":
        playing.apply(playing.any_legal_move(rng))
    decks = {seat: list(Counter(playing.state.decks[seat]).elements()) for seat in playing.state.living}
    reveals = [why_you_lying.Reveal(seat, tuple(rng.sample(deck, 5))) for seat, deck in decks.items()]
    outcomes = []
    for _ in range(4):
        game = copy.deepcopy(playing)
        for reveal in rng.sample(reveals, len(reveals)):
            game.apply(reveal)
        outcomes.append((game.state, game.last("verdict"), game.last("paid")))
    assert outcomes.count(outcomes[0]) == 4
