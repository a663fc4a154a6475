import pytest

from engine.game import plain
from engine.liars_deck import GAME
from tests.engine.test_liars_deck import dealt


def shown(*cards, caller=1, accused=3, **table):
    game = dealt(plays="spoken", **table).do("challenge", seat=caller, accused=accused)
    return game.do("show", seat=accused, cards=list(cards))


def test_anybody_may_challenge_anybody_else_who_is_in():
    game = dealt(seats=(1, 2, 3, 4), plays="spoken").do("leave", seat=2).do("table-card", card="ace")
    calls = {(move["seat"], move["accused"]) for move in map(plain, GAME.legal_moves(game.state))}
    assert calls == {(1, 3), (1, 4), (3, 1), (3, 4), (4, 1), (4, 3)}
    game.refuses("challenge", "Seat 2 is not in", seat=2, accused=1)
    game.refuses("challenge", "Seat 2 is not in", seat=1, accused=2)
    game.refuses("challenge", "their own", seat=1, accused=1)
    game.refuses("challenge", "must name", seat=1)
    game.refuses("play", "plays are spoken", seat=4, cards=["ace"])
    game.do("challenge", seat=1, accused=3)
    assert game.events[-1] == {"event": "challenged", "seat": 1, "accused": 3}
    assert (game.sight.phase, plain(game.sight.claim)) == ("show", {"event": "played", "seat": 3, "count": 0})


def test_a_tapped_challenge_names_nobody():
    game = dealt().do("play", seat=4, cards=["ace"])
    game.refuses("challenge", 'Leave "accused" out', seat=3, accused=4)


@pytest.mark.parametrize(("cards", "loser"), [(["queen", "joker", "queen"], 1), (["queen", "ace"], 3)])
def test_the_cards_that_are_shown_give_the_verdict(cards, loser):
    game = shown(*cards)
    verdict = {"event": "verdict", "accused": 3, "challenger": 1, "lie": loser == 3, "cards": tuple(cards)}
    assert (game.last("verdict"), game.sight.to_pull) == (verdict, (loser,))


@pytest.mark.parametrize("cards", [[], ["ace"] * 4, ["unknown"], ["joker"] * 3, ["devil"]])
def test_only_cards_that_the_deck_could_hold_are_shown(cards):
    dealt(plays="spoken").do("challenge", seat=1, accused=3).refuses("show", ".", seat=3, cards=cards)


def test_showing_again_replaces_the_cards():
    assert shown("ace").do("show", seat=3, cards=["queen"]).sight.to_pull == (1,)


def test_after_a_click_the_round_goes_on_and_no_card_is_used_up():
    game = shown("joker", "joker")
    for _ in range(4):
        game.do("pull", seat=1)
        assert (game.sight.phase, game.sight.turn, game.sight.verdict) == ("play", 1, None)
        game.do("challenge", seat=1, accused=3).do("show", seat=3, cards=["joker", "joker"])
    assert (len(game.told("round")), game.told("dealt-again")) == (1, [])


@pytest.mark.parametrize(("after", "opener"), [("redeal-loser-opens", 3), ("redeal-next-opens", 2)])
def test_a_redeal_follows_as_ever(after, opener):
    game = shown("ace", after_survival=after).do("pull", seat=3).do("table-card", card="king")
    assert game.last("round")["opener"] == opener


def test_after_the_devil_everybody_else_pulls():
    assert shown("devil", devil=True).sight.to_pull == (1, 4, 2)
