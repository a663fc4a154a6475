"""A bug in a move that nobody makes would go unseen."""

from collections import Counter

import pytest

from evenings.checker.courses import COURSES
from evenings.checker.moves import never_made
from evenings.evening import Evening


@pytest.mark.parametrize("game", COURSES)
@pytest.mark.campaign(sample=lambda game: game == "liars-dice")
def test_the_players_make_every_kind_of_move(game):
    made = Counter()
    for seed in range(40):
        outcome = Evening(seed, twins=False, game=game, cards="tagged").play()
        assert outcome.failure is None, f"python -m evenings {seed} --trace --game {game} --cards tagged"
        made += outcome.moves
        if not never_made(made, game):
            break
    assert never_made(made, game) == []
    assert {kind for _, kind in made} == set(COURSES[game].KINDS)
