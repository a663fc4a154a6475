import pytest

from engine.liars_deck import GAME
from tests.engine.playing import Playing


def dealt(seats=(1, 2, 3, 4), opener=4, bullets=None, **rules):
    game = Playing(GAME, seats, **rules).do("start", opener=opener, bullets=bullets or [6] * len(seats))
    return game.do("table-card", card="queen")


def play(game, seat, *cards):
    return game.do("play", seat=seat, cards=list(cards))


def call_and_pull(game, seat):
    game.do("challenge", seat=seat)
    return game.do("pull", seat=game.sight.to_pull[0])


def test_turns_go_counter_clockwise_and_wrap_round():
    game, turns = dealt(seats=(1, 3, 4), opener=3), []
    for _ in range(4):
        turns.append(game.sight.turn)
        play(game, game.sight.turn, "king")
    assert turns == [3, 1, 4, 3]


@pytest.mark.parametrize(
    ("cards", "lie"),
    [(["queen"], False), (["joker", "joker", "queen"], False), (["queen", "ace"], True), (["king"], True)],
)
def test_one_wrong_card_makes_a_lie(cards, lie):
    game = play(dealt(), 4, *cards).do("challenge", seat=3)
    assert game.last("verdict") == {
        "event": "verdict",
        "accused": 4,
        "challenger": 3,
        "lie": lie,
        "cards": tuple(cards),
    }
    assert game.sight.to_pull == ((4,) if lie else (3,))


def test_a_challenge_turns_over_the_last_play_alone():
    game = play(play(dealt(), 4, "ace"), 3, "queen").do("challenge", seat=2)
    assert not game.last("verdict")["lie"]


def test_only_the_seat_on_turn_plays_or_challenges():
    game = play(dealt(), 4, "ace")
    game.refuses("play", "seat 3 is on turn", seat=2, cards=["ace"])
    game.refuses("challenge", "seat 3 is on turn", seat=1)


def test_there_is_nothing_to_challenge_after_a_deal_or_a_pull():
    game = dealt()
    game.refuses("challenge", "no play", seat=4)
    call_and_pull(play(game, 4, "ace"), 3).refuses("challenge", "no play", seat=3)


def test_a_play_is_one_to_three_cards_from_the_hand():
    game = dealt(seats=(1, 2), opener=1)
    game.refuses("play", "1 to 3", seat=1, cards=[])
    game.refuses("play", "1 to 3", seat=1, cards=["ace"] * 4)
    play(play(game, 1, "ace", "ace", "ace"), 2, "king")
    game.refuses("play", "holds 2", seat=1, cards=["queen"] * 3)


def test_no_more_of_a_card_is_played_than_the_deck_holds():
    play(dealt(), 4, "joker", "joker").refuses("play", "not a possible play", seat=3, cards=["joker"])


def test_five_players_have_two_decks():
    game = play(play(dealt(seats=range(1, 6)), 4, "joker", "joker"), 3, "joker", "joker")
    game.refuses("play", "not a possible play", seat=2, cards=["joker"])


def last_cards_with_seat_2(**rules):
    game = dealt(seats=(1, 2), opener=1, **rules)
    return play(play(play(game, 1, "ace", "ace", "ace"), 2, "king"), 1, "queen", "queen")


def test_the_only_one_with_cards_must_challenge():
    last_cards_with_seat_2().refuses("play", "must challenge", seat=2, cards=["king"])


def test_turns_pass_over_empty_hands():
    game = dealt(seats=(1, 2, 3), opener=3)
    for seat, *cards in [
        (3, "ace", "ace", "ace"),
        (2, "king"),
        (1, "king"),
        (3, "ace", "ace"),
        (2, "king"),
        (1, "king"),
    ]:
        play(game, seat, *cards)
    assert game.sight.turn == 2


def test_playing_on_keeps_the_hands_and_the_challenger_plays():
    sight = call_and_pull(play(dealt(), 4, "ace"), 3).sight
    assert (sight.phase, sight.turn, sight.hands[4], sight.pulls[4]) == ("play", 3, 4, 1)


def test_playing_on_deals_again_when_only_the_challenger_has_cards():
    game = call_and_pull(last_cards_with_seat_2(), 2)
    assert (game.sight.turn, game.sight.hands, game.sight.table_card) == (2, {1: 5, 2: 5}, "queen")
    assert len(game.told("round")) == 1


@pytest.mark.parametrize(("setting", "opener"), [("redeal-loser-opens", 4), ("redeal-next-opens", 3)])
def test_a_redeal_begins_a_new_round(setting, opener):
    game = call_and_pull(play(dealt(after_survival=setting), 4, "ace"), 3).do("table-card", card="king")
    assert (game.sight.turn, game.sight.hands[4]) == (opener, 5)


def test_after_a_death_the_next_living_seat_opens():
    game = call_and_pull(play(dealt(opener=2, bullets=[1, 6, 6, 6]), 2, "queen"), 1)
    assert game.last("shot") == {"event": "shot", "seat": 1, "dead": True, "pulls": 1}
    assert game.do("table-card", card="ace").sight.turn == 4


def test_bullets_go_with_the_seats_as_they_are_listed():
    game = call_and_pull(play(dealt(seats=(4, 1), bullets=[1, 6]), 4, "ace"), 1)
    assert game.last("won")["seat"] == 1
    game.refuses("table-card", "over", card="ace")


def test_an_unknown_card_gives_no_verdict_until_it_is_shown():
    game = play(dealt(), 4, "ace", "unknown").do("challenge", seat=3)
    assert not game.told("verdict")
    game.refuses("pull", "must show", seat=4)
    game.refuses("show", "unknown", seat=4, cards=["unknown"])
    game.refuses("show", "accused", seat=3, cards=["queen"])
    assert not game.do("show", seat=4, cards=["queen", "joker", "queen"]).last("verdict")["lie"]
    assert game.sight.hands[4] == 2


def test_showing_corrects_a_verdict_until_the_first_pull():
    game = play(dealt(), 4, "joker", "joker").do("challenge", seat=3)
    game.do("show", seat=4, cards=["joker", "joker", "ace"])
    assert [verdict["lie"] for verdict in game.told("verdict")] == [False, True]
    game.do("pull", seat=4).refuses("show", "on turn", seat=4, cards=["queen"])


def test_the_devil_replaces_a_table_card_and_is_played_alone():
    game = dealt(devil=True)
    game.refuses("play", "not a possible play", seat=4, cards=["devil", "queen"])
    play(game, 4, "queen", "queen", "queen").refuses("play", "not a possible", seat=3, cards=["queen"] * 3)
    dealt(seats=(1, 4), devil=True).refuses("play", "not a possible play", seat=4, cards=["devil"])


def test_a_challenged_devil_makes_the_others_pull_and_its_owner_opens():
    game = play(dealt(opener=2, devil=True, bullets=[6, 6, 6, 1]), 2, "devil").do("challenge", seat=1)
    assert (game.last("verdict")["lie"], game.sight.to_pull) == (False, (1, 4, 3))
    game.do("pull", seat=1).refuses("show", "too late", seat=2, cards=["queen"])
    assert game.do("pull", seat=4).do("pull", seat=3).do("table-card", card="ace").sight.turn == 2


def test_a_misdeal_voids_the_round_until_its_first_pull():
    game = play(dealt(), 4, "ace").do("misdeal").do("table-card", card="king")
    assert (game.sight.turn, game.sight.hands[4]) == (4, 5)
    play(game, 4, "ace").do("challenge", seat=3).do("misdeal").do("table-card", card="ace")
    assert (game.sight.turn, game.sight.to_pull, game.sight.pulls[3]) == (4, (), 0)
    call_and_pull(play(dealt(devil=True), 4, "devil"), 3).refuses("misdeal", "verdict is given")


def test_a_leaver_voids_the_round_and_a_last_one_wins():
    game = dealt(seats=(1, 2, 4)).do("leave", seat=4).do("table-card", card="ace")
    assert game.sight.turn == 2
    assert game.do("leave", seat=2).last("won")["seat"] == 1


def test_after_a_second_deal_a_misdeal_goes_back_to_the_rounds_opener():
    game = call_and_pull(last_cards_with_seat_2(), 2).do("misdeal").do("table-card", card="ace")
    assert game.sight.turn == 1
