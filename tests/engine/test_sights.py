"""Short games with every event, and every change to what can be seen, written out from the rules."""

import json
from types import SimpleNamespace

import msgspec
import pytest

from engine import liars_deck, liars_dice, record
from engine.game import plain
from engine.why_you_lying import game as why_you_lying
from firmware_host.model.entries import Moved
from firmware_host.model.moves import as_made, events_of
from tests.engine.playing import Playing
from tests.engine.test_why_you_lying import PRINTED_HANDS, begun, bid, called


def bare(thing):
    """Tuples for lists, and for a move or an event its tag and then its fields."""
    if isinstance(thing, msgspec.Struct):
        tag = thing.__struct_config__.tag
        return (*filter(None, [tag]), *map(bare, msgspec.structs.astuple(thing)))
    if isinstance(thing, dict):
        return {key: bare(value) for key, value in thing.items()}
    return tuple(map(bare, thing)) if isinstance(thing, list | tuple) else thing


class Watched(Playing):
    def seen(self, viewer=None):
        return bare(msgspec.structs.asdict(self.game.sight(self.state, viewer)))

    def expect(self, line, *events, **changes):
        """The move is told as just these events, and changes just this for an onlooker."""
        before, (what, fields) = self.seen(), line
        self.state, told = self.game.apply(self.state, record.read_move(self.game, {"do": what, **fields}))
        assert bare(told) == events
        assert {key: value for key, value in self.seen().items() if value != before[key]} == changes
        return self


def move(what, **fields):
    return what, fields


def test_liars_deck_from_the_deal_to_the_win():
    game = Watched(liars_deck.GAME, (1, 2, 3), devil=True)
    nothing = {1: 0, 2: 0, 3: 0}
    assert game.seen() == {
        **{"seats": (1, 2, 3), "living": (1, 2, 3), "winner": None, "rules": ("play-on", True, "tapped")},
        **{"phase": "start", "pulls": nothing, "hands": nothing, "turn": 0, "table_card": None, "deck": {}},
        **{"swapped": None, "claims": (), "claim": None, "must_challenge": False, "verdict": None},
        **{"to_pull": (), "own_plays": ()},
    }
    game.expect(move("start", opener=3, bullets=[1, 6, 2]), phase="table-card")
    deck = {"queen": 6, "king": 5, "ace": 6, "joker": 2, "devil": 1}
    dealt = {"phase": "play", "hands": {1: 5, 2: 5, 3: 5}, "turn": 3, "deck": deck, "swapped": "king"}
    game.expect(move("table-card", card="king"), ("round", 1, 3, "king"), table_card="king", **dealt)
    two, one = ("played", 3, 2), ("played", 2, 1)
    hands = {1: 5, 2: 5, 3: 3}
    game.expect(
        move("play", seat=3, cards=["ace", "king"]), two, hands=hands, turn=2, claims=(two,), claim=two
    )
    laid = {"hands": {1: 5, 2: 4, 3: 3}, "turn": 1, "claims": (two, one), "claim": one}
    game.expect(move("play", seat=2, cards=["unknown"]), one, **laid)
    assert [game.seen(seat)["own_plays"] for seat in (1, 2, 3)] == [(), ("unknown",), ("ace", "king")]
    game.expect(move("challenge", seat=1), ("challenged", 1, 2), phase="show")
    verdict = ("verdict", 2, 1, False, ("joker",))
    game.expect(move("show", seat=2, cards=["joker"]), verdict, phase="pull", verdict=verdict, to_pull=(1,))
    over = {"phase": "table-card", "claim": None, "verdict": None, "to_pull": ()}
    game.expect(move("pull", seat=1), ("shot", 1, True, 1), living=(2, 3), pulls={1: 1, 2: 0, 3: 0}, **over)

    deck = {"queen": 6, "king": 6, "ace": 6, "joker": 2}
    dealt = {"phase": "play", "hands": {1: 0, 2: 5, 3: 5}, "turn": 3, "deck": deck, "swapped": None}
    game.expect(move("table-card", card="ace"), ("round", 2, 3, "ace"), table_card="ace", claims=(), **dealt)
    game.do("play", seat=3, cards=["ace"] * 3).do("play", seat=2, cards=["king"])
    assert not game.sight.must_challenge
    assert game.do("play", seat=3, cards=["queen"] * 2).sight.must_challenge
    verdict = ("verdict", 3, 2, True, ("queen", "queen"))
    judged = {"phase": "pull", "must_challenge": False, "verdict": verdict, "to_pull": (3,)}
    game.expect(move("challenge", seat=2), ("challenged", 2, 3), verdict, **judged)
    again = {**over, "phase": "play", "hands": {1: 0, 2: 5, 3: 5}, "claims": (), "pulls": {1: 1, 2: 0, 3: 1}}
    game.expect(move("pull", seat=3), ("shot", 3, False, 1), ("dealt-again", 2), **again)
    game.do("play", seat=2, cards=["ace"]).do("challenge", seat=3)
    won = {**over, "phase": "over", "living": (3,), "winner": 3}
    game.expect(move("leave", seat=2), ("left", 2), ("won", 3), **won)


def test_liars_dice_from_the_roll_to_the_win():
    game = Watched(liars_dice.GAME, (1, 2, 3), wild_ones=True, spot_on=True).do("start", opener=3)
    dice = [[1, 2, 2, 4, 6], [3, 3, 4, 5, 6], [1, 4, 5, 5, 5]]
    cups = tuple(enumerate(bare(dice), 1))
    game.expect(move("roll", dice=dice), ("round", 1, 3), phase="bid", turn=3)
    assert [game.seen(seat)["own_dice"] for seat in (None, 2)] == [(), (3, 3, 4, 5, 6)]
    fours = ("bid", 3, 5, 4)
    game.expect(move("bid", seat=3, count=5, face=4), fours, turn=2, bids=(fours,))
    verdict = ("verdict", 3, 2, False, 5, fours, cups, True)
    lifted = {"phase": "drink", "showdown": verdict, "to_drink": (2,)}
    game.expect(move("challenge", seat=2), ("challenged", 2, 3), verdict, **lifted)
    over = {"phase": "roll", "bids": (), "showdown": None, "to_drink": ()}
    game.expect(move("drink", seat=2), ("poisoned", 2, False), drinks={1: 0, 2: 1, 3: 0}, **over)
    assert game.seen(2)["own_dice"] == ()
    game.expect(move("roll", dice=dice), ("round", 2, 2), phase="bid")
    game.expect(move("misdeal"), ("misdealt",), phase="roll")

    game.do("roll", dice=dice).do("bid", seat=2, count=2, face=3)
    missed = ("spot-on", 1, False, 4, ("bid", 2, 2, 3), cups, True)
    game.expect(move("spot-on", seat=1), missed, phase="drink", showdown=missed, to_drink=(1,))
    game.do("drink", seat=1).do("roll", dice=dice).do("bid", seat=1, count=4, face=3).do("spot-on", seat=3)
    game.do("drink", seat=2).do("drink", seat=1)
    assert (game.sight.phase, game.sight.winner, game.events[-1]) == ("over", 3, {"event": "won", "seat": 3})


def test_after_a_spot_on_its_claimant_opens():
    game = Playing(liars_dice.GAME, (1, 2, 3), spot_on=True).do("start", opener=3)
    game.do("roll", dice=[[2] * 5] * 3).do("bid", seat=3, count=15, face=2).do("spot-on", seat=2)
    game.do("drink", seat=1).do("drink", seat=3).do("roll", dice=[[2] * 5] * 3)
    assert game.sight.turn == 2


def test_why_you_lying_from_the_draw_to_a_payment():
    game = Watched(why_you_lying.GAME, (1, 2, 3, 4)).expect(move("start"), phase="draw", drawing=(1, 2, 3, 4))
    game.expect(move("draw", seat=1, card="cricket"), ("drew", 1, "cricket"), drawn={1: "cricket"})
    game.do("draw", seat=2, card="spider").do("draw", seat=3, card="cricket")
    tied = ("drew", 4, "rabbit"), ("tied", (1, 3))
    game.expect(move("draw", seat=4, card="rabbit"), *tied, drawing=(1, 3), drawn={}, ties=1)
    game.do("draw", seat=3, card="rabbit")
    opens = {"phase": "bid", "round": 1, "opener": 1, "drawn": {3: "rabbit", 1: "chicken"}}
    game.expect(move("draw", seat=1, card="chicken"), ("drew", 1, "chicken"), ("round", 1, 1), **opens)
    bid(game, 1, "6 chicken 10 wings")
    game.expect(move("challenge", seat=3), ("challenged", 3, 1), phase="reveal", challenger=3)
    hands = bare(PRINTED_HANDS)
    game.expect(move("reveal", seat=4, cards=hands[4]), ("revealed", 4, hands[4]), hands={4: hands[4]})
    for seat in (1, 2, 3):
        game.do("reveal", seat=seat, cards=hands[seat])
    seen, made = SimpleNamespace(**game.seen()), ("bid", 1, 6, "chicken", "wings", 10, False)
    assert (seen.verdict, seen.paid) == (
        ("verdict", 1, 3, False, 6, 10, True, 3, made),
        ("paid", 3, 1, "chicken"),
    )
    assert (seen.judged_hands, seen.round, seen.opener, seen.scores[1]) == (hands, 2, 3, ("chicken",))


def test_a_total_of_none_does_not_bear_out_a_bid_and_a_pick_follows_no_old_payment():
    game, rabbits = begun(), {1: ["spider"] * 5, **dict.fromkeys((2, 3, 4), ("rabbit",) * 5)}
    for number in range(11):
        bid(game, 1, "5 rabbit 2 wings" if number == 0 else "20 fish 0 wings")
        assert called(game, 2 + number % 3, rabbits)[0]
    bid(game, 1, "20 fish 0 wings")
    called(game, 4, rabbits)
    assert (game.sight.phase, game.sight.paid) == ("take", None)
    game.do("leave", seat=2)
    assert (game.sight.phase, game.sight.opener) == ("bid", 1)


def _deck(*moves):
    return liars_deck.GAME, [move("start", opener=3, bullets=[6] * 3), *moves]


_TO_A_PULL = _deck(
    move("table-card", card="ace"),
    move("play", seat=3, cards=["unknown"]),
    move("challenge", seat=2),
    move("show", seat=3, cards=["king"]),
)
_TO_A_DRINK = (
    liars_dice.GAME,
    [
        move("start", opener=3),
        move("roll", dice=[[2] * 5] * 3),
        move("bid", seat=3, count=1, face=2),
        move("challenge", seat=2),
    ],
)
_TO_A_REVEAL = (
    why_you_lying.GAME,
    [
        move("start", opener=3),
        move("bid", seat=3, count=4, animal="fish", kind="legs", total=2),
        move("challenge", seat=2),
    ],
)
STAGES = [
    (game, moves[:length])
    for game, moves in (_TO_A_PULL, _TO_A_DRINK, _TO_A_REVEAL)
    for length in range(1, len(moves) + 1)
]


def at(game, moves):
    playing = Playing(game, (1, 2, 3))
    for what, fields in moves:
        playing.do(what, **fields)
    return playing


@pytest.mark.parametrize(("game", "moves"), STAGES)
def test_players_may_leave_at_any_stage_and_the_last_one_wins(game, moves):
    playing = at(game, moves).do("leave", seat=1)
    assert (playing.last("left")["seat"], playing.sight.living, playing.sight.winner) == (1, (2, 3), None)
    playing.do("leave", seat=3)
    assert (playing.sight.phase, playing.sight.winner, playing.last("won")["seat"]) == ("over", 2, 2)


@pytest.mark.parametrize(("game", "moves"), [each for each in STAGES if len(each[1]) > 1])
def test_a_misdeal_is_allowed_at_any_stage_before_a_punishment_and_leaves_nothing_behind(game, moves):
    playing = at(game, moves).do("misdeal")
    assert playing.told("misdealt")
    assert not any(getattr(playing.sight, each, None) for each in ("claim", "verdict", "showdown", "bids"))


def test_a_leaver_drops_out_of_the_draw():
    game = Playing(why_you_lying.GAME, (1, 2, 3, 4)).do("start")
    for seat, card in ((1, "fish"), (2, "fish"), (3, "rabbit")):
        game.do("draw", seat=seat, card=card)
    assert game.do("leave", seat=4).sight.drawing == (1, 2)
    assert game.do("leave", seat=1).last("round") == {"event": "round", "number": 1, "opener": 2}


def test_the_least_raise_and_the_kinds_that_a_bid_may_have():
    bidding = bid(begun(), 1, "5 fish 160 legs").sight.bidding
    assert (bidding.animals(5), bidding.totals(6, "fish", "legs")) == (("spider", "cricket"), range(160, 161))
    bidding = bid(begun(total_may_fall=True), 1, "5 fish 160 legs").sight.bidding
    assert (bidding.animals(5), list(bidding.totals(6, "fish", "legs"))[:2]) == (
        ("spider", "cricket"),
        [0, 2],
    )
    assert (begun().sight.bidding.counts()[0], begun(easy=True).sight.bidding.kinds()) == (5, ())
    begun(easy=True).refuses("bid", "no wings or legs", seat=1, count=5, animal="fish", total=2)
    begun().refuses("bid", "needs a total", seat=1, count=5, animal="fish", kind="legs")


@pytest.mark.parametrize(("game", "moves"), [_TO_A_PULL, _TO_A_DRINK, _TO_A_REVEAL])
def test_a_record_that_is_written_replays_as_it_was_played(game, moves):
    header = record.new_header(game, (1, 2, 3), record.read_rules(game, {}), {"at": "home"})
    lines = record.write(header, ({"do": what, **fields, "meta": {}} for what, fields in moves)).splitlines()
    first, *events = record.replay(["", *lines[:2], " ", *lines[2:]], {game.name: game})
    assert (first, list(map(plain, events))) == (header, at(game, moves).events)
    stored = Moved({"do": "start"}, json.loads(json.dumps(list(map(plain, events)))))
    assert events_of(as_made(game, [stored])) == events
    assert json.loads(lines[0]) == {
        **{"format": 1, "game": game.name, "seats": [1, 2, 3], "rules": plain(game.rules())},
        "meta": {"at": "home"},
    }


def test_a_records_rules_are_those_that_it_is_replayed_by():
    lines = [
        {"format": 1, "game": "liars-deck", "seats": [1, 2], "rules": {"plays": "spoken"}},
        {"do": "start", "opener": 1, "bullets": [1, 1]},
        {"do": "table-card", "card": "ace"},
        {"do": "challenge", "seat": 1, "accused": 2},
    ]
    *_, last = record.replay(map(json.dumps, lines), {"liars-deck": liars_deck.GAME})
    assert bare(last) == ("challenged", 1, 2)
