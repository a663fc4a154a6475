import pytest

from engine.why_you_lying.animals import ANIMALS
from engine.why_you_lying.game import GAME, first_challenger
from tests.engine.playing import Playing

PRINTED_HANDS = {
    1: ["mascot", "chicken", "chicken", "fish", "fish"],
    2: ["mascot", "rabbit", "rabbit", "fish", "spider"],
    3: ["rabbit", "fish", "fish", "fish", "spider"],
    4: ["mascot", "chicken", "spider", "spider", "cricket"],
}


def begun(seats=(1, 2, 3, 4), **rules):
    return Playing(GAME, seats, **rules).do("start", opener=seats[0])


def fields(seat, words):
    count, animal, *rest = words.removesuffix(" why").split()
    total = {"total": int(rest[0]), "kind": rest[1]} if rest else {}
    return {
        "seat": seat,
        "count": int(count),
        "animal": animal,
        "why_you_lying": words.endswith("why"),
        **total,
    }


def bid(game, seat, words):
    return game.do("bid", **fields(seat, words))


def called(game, challenger=2, hands=PRINTED_HANDS):
    game.do("challenge", seat=challenger)
    for seat in game.sight.living:
        game.do("reveal", seat=seat, cards=hands[seat])
    verdict = game.last("verdict")
    return verdict["lie"], verdict["count"], verdict.get("total")


def test_the_printed_example_is_a_lie_on_its_wings_and_the_bidder_pays_a_chicken():
    game = bid(begun(), 1, "5 chicken 12 wings")
    assert called(game) == (True, 6, 10)
    assert game.last("paid") == {"event": "paid", "loser": 1, "winner": 2, "card": "chicken"}
    assert (game.sight.decks[1]["chicken"], game.sight.scores[2], game.sight.turn) == (4, ("chicken",), 1)


@pytest.mark.parametrize(
    "raised",
    [
        *("6 chicken 10 wings", "6 rabbit 10 wings", "6 mascot 10 wings"),
        *("5 fish 10 wings", "5 spider 10 wings", "5 cricket 10 wings"),
        *("5 chicken 12 wings", "10 fish 16 wings"),
    ],
)
def test_the_printed_raises(raised):
    game = bid(bid(begun(), 1, "5 chicken 10 wings"), 2, raised)
    assert game.last("bid") == {"event": "bid", **fields(2, raised)}


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("5 chicken 10 wings", "at least 12"),
        ("5 rabbit 12 wings", "no raise"),
        ("6 chicken 8 wings", "at least 10"),
        ("6 chicken 11 wings", "even"),
        ("6 chicken 12 legs", "bid in wings"),
        ("21 chicken 10 wings", "only 20 cards"),
        ("6 chicken 82 wings", "at most 80"),
        ("6 chicken", "needs a total"),
    ],
)
def test_what_is_no_raise(words, because):
    bid(begun(), 1, "5 chicken 10 wings").refuses("bid", because, **fields(2, words))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("6 chicken 62 legs", (False, 6, 62)),
        ("7 chicken 0 legs", (True, 6, 62)),
        ("5 chicken 64 legs", (True, 6, 62)),
        ("5 chicken 10 wings why", (True, 3, 10)),
        ("5 mascot 0 wings", (True, 3, 10)),
    ],
)
def test_the_tally(words, found):
    assert called(bid(begun(), 1, words)) == found


def test_why_you_lying_holds_for_the_rest_of_the_round_and_no_longer():
    game = bid(bid(begun(), 1, "5 rabbit 0 wings why"), 2, "5 chicken 0 wings")
    assert called(game, 3) == (True, 3, 10)
    assert called(bid(game, 2, "5 chicken 0 wings"), 3) == (False, 6, 10)
    assert game.sight.turn == 3


def test_the_opening_count_must_exceed_the_players():
    begun().refuses("bid", "more than 4", **fields(1, "4 cricket 0 wings"))


def test_turns_go_clockwise_and_anyone_but_the_bidder_may_challenge():
    game = begun(seats=(4, 1, 3))
    game.refuses("challenge", "no bid", seat=1)
    bid(game, 4, "4 fish 0 legs").refuses("bid", "seat 1 is on turn", **fields(3, "5 fish 0 legs"))
    game.refuses("challenge", "own bid", seat=4)
    assert game.do("challenge", seat=3).sight.phase == "reveal"


def test_the_nearest_clockwise_has_the_challenge():
    assert (first_challenger(3, [2, 1, 5]), first_challenger(5, [4, 2])) == (5, 2)


def test_the_highest_bid_must_be_challenged():
    game = bid(begun(seats=(1, 2)), 1, "10 cricket 40 wings")
    assert {type(move).__name__ for move in GAME.legal_moves(game.state)} == {"Challenge"}


def test_the_total_may_fall_only_with_a_higher_count_or_animal():
    game = bid(
        bid(bid(begun(total_may_fall=True), 1, "5 fish 20 legs"), 2, "5 spider 4 legs"), 3, "6 fish 2 legs"
    )
    game.refuses("bid", "at least 4", **fields(4, "6 fish 0 legs"))


def test_easy_mode_has_no_totals():
    game = begun(easy=True)
    game.refuses("bid", "Easy Mode", **fields(1, "5 fish 2 legs"))
    bid(game, 1, "6 chicken").refuses("bid", "no raise", **fields(2, "6 chicken"))
    assert called(game) == (False, 6, None)
    assert "total" not in game.last("verdict")


def test_a_spoken_bid_is_anybodys_and_replaces_the_last():
    game = bid(bid(begun(bidding="spoken"), 3, "9 fish 20 legs why"), 4, "5 chicken 10 wings")
    assert called(game) == (False, 6, 10)
    assert game.last("verdict")["accused"] == 4


def test_corrected_animals_change_the_tally_and_the_limits():
    game = begun(animals={"fish": {"wings": 6}, "spider": {"legs": 0}})
    game.refuses("bid", "at most 120 legs", **fields(1, "5 fish 122 legs"))
    assert called(bid(game, 1, "5 fish 120 wings")) == (True, 9, 46)


def test_the_limits_follow_how_many_of_each_animal_a_deck_has():
    game = begun(animals={"spider": {"cards": 2}, "cricket": {"cards": 1}, "chicken": {"cards": 3}})
    game.refuses("bid", "at most 120 legs", **fields(1, "5 fish 122 legs"))  # 8 + 8 + 6 + 4 + 4 each
    game.refuses("bid", "at most 40 wings", **fields(1, "5 fish 42 wings"))  # 4 + 2 + 2 + 2 each
    bid(game, 1, "5 fish 120 legs").do("challenge", seat=2)
    game.refuses("reveal", "has 2 left", seat=1, cards=["spider"] * 3 + ["fish"] * 2)


@pytest.mark.parametrize(("cards", "paid"), [(1, ["fish", "mascot"]), (2, ["fish", "fish"])])
def test_a_mascot_is_paid_once_the_decks_own_number_of_that_animal_is_gone(cards, paid):
    game = begun((1, 2), easy=True, animals={"fish": {"cards": cards}})
    for _ in paid:
        called(bid(game, 1, "9 fish"), hands=dict.fromkeys((1, 2), ["rabbit"] * 5))
    assert list(game.sight.scores[2]) == paid


def test_a_deck_that_cannot_make_a_hand_ends_the_game_for_whoever_has_most_points():
    animals = {animal: {"cards": 1} for animal in ANIMALS} | {"fish": {"cards": 2}}
    game = begun((1, 2, 3), easy=True, bidding="spoken", animals=animals)
    hands = dict.fromkeys((1, 2, 3), ("mascot", "rabbit", "chicken", "spider", "cricket"))
    for challenger, animal in ((2, "fish"), (2, "fish"), (3, "spider")):
        assert game.sight.winner is None
        called(bid(game, 1, f"15 {animal}"), challenger, hands)
    assert (game.last("paid")["winner"], game.last("won")["seat"]) == (3, 2)


def test_ties_draw_again_until_one_is_highest():
    game = (
        Playing(GAME, (1, 2, 3))
        .do("start")
        .do("draw", seat=3, card="spider")
        .do("draw", seat=1, card="spider")
    )
    game.refuses("draw", "already", seat=1, card="cricket")
    game.do("draw", seat=2, card="fish").refuses("draw", "not in this draw", seat=2, card="cricket")
    assert (
        game.do("draw", seat=1, card="mascot").do("draw", seat=3, card="rabbit").last("round")["opener"] == 3
    )


def test_paying_falls_back_on_a_mascot_and_then_on_the_winners_pick():
    game, rabbits = begun(), dict.fromkeys(range(1, 5), ["rabbit"] * 5)
    for round_ in range(11):
        called(bid(game, 1, "20 fish 0 legs"), 2 + round_ % 3, rabbits)
    assert [paid["card"] for paid in game.told("paid")] == ["fish"] * 5 + ["mascot"] * 5
    game.refuses("take", "no fish left", seat=3, card="fish")
    game.refuses("take", "seat 3 won", seat=2, card="spider")
    game.do("take", seat=3, card="rabbit")
    bid(game, 1, "5 fish 0 legs").do("challenge", seat=2)
    game.refuses("reveal", "has 4 left", seat=1, cards=["rabbit"] * 5)


def test_five_score_cards_win():
    game = begun(seats=(1, 2))
    for _ in range(5):
        assert not game.told("won")
        called(bid(game, 1, "10 cricket 0 legs"))
    assert game.last("won")["seat"] == 2


def test_a_reveal_is_five_cards_once():
    game = (
        bid(begun(), 1, "5 fish 0 legs").do("challenge", seat=2).do("reveal", seat=1, cards=PRINTED_HANDS[1])
    )
    game.refuses("reveal", "already", seat=1, cards=PRINTED_HANDS[1])
    game.refuses("reveal", "not 4", seat=2, cards=["fish"] * 4)


def test_after_a_leaver_the_limits_follow_the_number_left():
    game = bid(begun(), 1, "5 fish 0 legs").do("leave", seat=1)
    game.refuses("bid", "only 15", **fields(2, "16 fish 0 legs"))
    assert bid(game, 2, "4 fish 0 legs").do("misdeal").sight.turn == 2
