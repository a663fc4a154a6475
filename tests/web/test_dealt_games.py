"""Dealt cards on virtual time: twin tables whose hidden hands differ, and phones beside the house."""

import random
import time
from contextlib import ExitStack
from itertools import product

import pytest
from msgspec.structs import replace

from benchmarks.house_players import win_rate
from engine import liars_deck, liars_dice
from firmware_host.games import GAMES
from firmware_host.model.inputs import (
    CallMisdeal,
    Filled,
    Lay,
    Leaves,
    SeatTheHouse,
    SeatWanted,
    TakeBack,
    Touch,
    TypedBid,
)
from firmware_host.model.turn import Turn
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table
from firmware_host.storage.folder import open_state
from firmware_host.web.keys import digest
from firmware_host.web.onlookers import Onlookers
from firmware_host.web.ports import listen
from firmware_host.web.server import address, serving
from firmware_host.web.translation import page
from hardware.emulated.pn532 import EmulatedPN532
from hardware.readers import pn532
from hardware.readers.pad import Pad
from tests.phone_table import PhoneTable
from tests.web.streams import Follower, ask

DECK, ANIMALS, DICE = "liars-deck", "why-you-lying", "liars-dice"
VARIANTS = [
    (name, dict(zip(game.settings, values, strict=True)))
    for name, game in GAMES.items()
    for values in product(*(setting.values for setting in game.settings.values()))
    if dict(zip(game.settings, values, strict=True)).items() >= game.followed.items()
]


class Loaded(random.Random):
    """Seat 1 opens. `luck` decides the bullets, and the cards and dice of all but the first `alike` seats."""

    def __init__(self, luck=1, seats=2, alike=1):
        super().__init__()
        self.luck, self.seats, self.alike = luck, seats, alike
        self.dice = self.hands = self.draws = 0
        self.seed(0)

    def choice(self, options):
        self.dice += options == liars_dice.FACES
        return options[self.luck if self.dice > 5 * self.alike else 0]

    def randint(self, *_):
        return self.luck

    def sample(self, pack, count):
        if count == 1:  # the draw for who opens
            self.draws += 1
            return pack[-1:] if self.draws == 1 else pack[:1]
        seat, self.hands = self.hands % self.seats + 1, self.hands + 1
        return random.Random(f"{seat} {seat > self.alike and self.luck}").sample(pack, count)


def against_the_house(game, *strengths, people=1, rules=(), **how):
    table = PhoneTable(people + len(strengths), cards="dealt", **how).sit_down(*range(1, people + 1))
    for seat, strength in enumerate(strengths, people + 1):
        table.handle(SeatTheHouse(seat, strength))
    fixed = GAMES[game].cards.needs.get("dealt", {})
    return table.begin(game, **{name: rules[name] for name in rules if name not in fixed})


def until(table, condition):
    for _ in range(300):
        if condition():
            return
        table.wait(0.1)
    raise AssertionError(table.referee.table().steps)


def claims(table):
    return len(table.events("played") + table.events("bid"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.campaign(sample=lambda game: game == DICE)
def test_the_shark_beats_the_tipsy_in_most_games(game):
    assert win_rate(game, "shark", "tipsy", games=100) >= 0.65


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
@pytest.mark.campaign(sample=3)
def test_every_variant_is_played_to_its_end_through_a_misdeal_and_a_leaver(game, rules):
    table = against_the_house(game, "tipsy", "shark", "regular", rules=rules)
    assert table.referee.night.match.rules == table.setup.rules(GAMES[game], rules)
    for mishap in (CallMisdeal(), Leaves(4)):
        table.watch()
        table.handle(mishap)
    table.play_out(random.Random(0))
    told = {event["event"] for event in table.events()}
    assert ({"misdealt", "left", "won"} <= told, "refused" in told) == (True, False)


def test_the_house_agrees_to_a_take_back_and_the_cards_return_to_the_hand():
    table = against_the_house(DECK, "shark", rng=Loaded())
    hand = table.sees(1)["hand"]
    table.handle(Touch(1, Lay(1, (hand[0],), face_up=False)))
    assert table.sees(1)["hand"] == hand[1:]
    assert (table.choose(1, "take-back"), table.sees(1)["hand"]) == (None, hand)


def test_a_bad_bid_gets_its_reason():
    table = against_the_house(ANIMALS, "tipsy", rng=Loaded(), rules={"easy": True})
    table.handle(Touch(1, TypedBid(1, ("99", "fish"))))
    assert "only 10 cards" in table.last("refused")["reason"]


def test_the_house_thinks_again_when_a_bid_is_taken_back_and_made_higher():
    table = against_the_house(DICE, "regular", rng=Loaded())
    table.handle(TypedBid(1, ("1", "1")))
    table.wait(1)  # it has chosen, and keeps its move back
    for happening in (TakeBack(), TypedBid(1, ("9", "6"))):
        table.handle(happening)
    table.wait(5)
    assert table.referee.night.match.judged


def test_a_lone_players_take_back_goes_on_to_their_own_move():
    table = against_the_house(DICE, "shark", "shark", rng=Loaded())
    table.handle(TypedBid(1, ("1", "1")))
    until(table, lambda: table.step(1) == "bid")
    table.choose(1, "take-back")
    table.wait(5)
    assert (table.sight(1).bids, table.step(1)) == ((), "bid")


def test_the_house_gives_no_phone_a_lone_players_seat_or_hand():
    table = against_the_house(DECK, "tipsy", "regular", "shark", rng=Loaded(seats=4))
    own, hand = table.phones[1], table.sees(1)["hand"]
    asker = table.ask_for_seat(1, "Zed")
    table.wait(120)
    assert (table.phones, asker in table.streams, table.sees(1)["hand"]) == ({1: own}, False, hand)

    table.lose(1)
    table.wait(20)
    asker = table.ask_for_seat(1, "Ann")
    table.watch()
    assert (table.phones, len(table.events("misdealt"))) == ({1: asker}, 1)


def a_puppet(turn):
    """It makes the same moves whatever it holds, as a strong player's moves would not."""
    sight = turn.match.sight
    if turn.match.game.name == DICE:
        return liars_dice.Bid(turn.seat, len(sight.bids) + 2, 2)
    if turn.match.game.name == ANIMALS:
        return next(sight.bidding.bids(turn.seat))
    return liars_deck.Play(turn.seat, tuple(turn.hand[:2]))


def make_a_claim(table, seat):
    """The same, whatever the seat holds."""
    view = table.sees(seat)
    if view["lay"]:
        table.handle(Touch(seat, Lay(seat, tuple(view["hand"][:2]), face_up=False)))
    else:
        table.handle(Touch(seat, Filled(view["form"]["main"]["values"], made=True)))


def sent(folder, game, rng, strength, play):
    """Every byte that seat 1's phone and an onlooker get. Seat 2 is the house, and seat 3 another phone."""
    with ExitStack() as stack:
        database = stack.enter_context(open_state(folder))
        table = PhoneTable(3, cards="dealt", rng=rng, database=database)
        table.loop.outputs.append(onlookers := Onlookers(table.referee, folder))
        listener, routes = stack.enter_context(listen(0, lan=False)), table._routes
        pages = [page("/", "watch.html"), *onlookers.routes(), *routes.routes()]
        stack.enter_context(serving(listener, pages, [onlookers.feed, routes]))
        for happening in (SeatWanted(1, digest("one.token"), "Ann"), SeatTheHouse(2, strength)):
            table.handle(happening)
        table.alive.add(digest("one.token"))
        routes._thread.tell = lambda heard: None  # it would come in real time
        url = address(listener)
        followers = [Follower(url, "/api/stream"), Follower(url, "/api/seat/stream", "one.token")]
        play(table.sit_down(3).begin(game))
        paths = (
            "/",
            "/watch",
            "/api/view",
            "/api/games",
            "/api/games/1",
            "/api/games/1/costliest",
            "/api/stats",
            "/api/seat",
        )
        answers = [ask(url, path, authorization="Bearer one.token") for path in paths]
        match = table.referee.night.match
        hidden = [match.hands.get(seat) or match.seen_by(seat).sight for seat in (2, 3)]
    return [*(follower.everything() for follower in followers), answers, table.played], hidden


def four_claims(table):
    def is_done():
        for seat in (1, 3):
            if table.step(seat) in ("play", "bid") and claims(table) < 4:
                make_a_claim(table, seat)
        return claims(table) >= 4 or table.events("challenged")

    until(table, is_done)


@pytest.mark.parametrize("game", GAMES)
def test_no_byte_differs_with_the_others_secrets_before_the_reveal(tmp_path, monkeypatch, game):
    monkeypatch.setattr(Turn, "move", a_puppet)
    monkeypatch.setattr(Turn, "calls_out_of_turn", lambda turn: False)
    (one, hands), (other, other_hands) = (
        sent(tmp_path / str(luck), game, Loaded(luck, seats=3), "tipsy", four_claims) for luck in (1, 2)
    )
    assert (hands[0] != other_hands[0], hands[1] != other_hands[1]) == (True, True)
    assert one == other
    assert (one[0].count(b"data: ") > 5, b'"hand"' in one[0]) == (True, False)
    assert one[1].count(b'"dice":[' if game == DICE else b'"hand":["') > 3


@pytest.mark.parametrize("game", GAMES)
def test_a_sharks_move_does_not_depend_on_anothers_hand(tmp_path, game):
    def until_it_has_moved(table):
        def has_moved():
            moved = table.events("played") + table.events("bid") + table.events("challenged")
            for seat in () if (has := any(event["seat"] == 2 for event in moved)) else (1, 3):
                if table.step(seat) in ("play", "bid"):
                    make_a_claim(table, seat)
            return has

        until(table, has_moved)
        moves.append([line for line in table.record.splitlines() if '"seat":2' in line.replace(" ", "")])

    moves = []
    hands, other_hands = (
        sent(tmp_path / str(luck), game, Loaded(luck, 3, alike=2), "shark", until_it_has_moved)[1]
        for luck in (1, 2)
    )
    assert (hands[1] != other_hands[1], bool(moves[0]), moves[0]) == (True, True, moves[1])


def test_no_byte_tells_of_the_last_shot_before_the_hammer_falls(tmp_path, monkeypatch):
    monkeypatch.setattr(Turn, "move", lambda turn: liars_deck.Challenge(turn.seat))

    def the_last_moment(table):
        table.handle(Leaves(3))
        table.watch()
        make_a_claim(table, 1)
        until(table, lambda: table.step(1) == "pull" or table.hammers)
        if not table.hammers:
            table.touch(1, "ok")
        table.wait(1.6)
        over.append(table.persistence.journal.in_play() is None)

    over = []
    one, other = (
        sent(tmp_path / str(bullet), DECK, Loaded(bullet, 3, alike=3), "tipsy", the_last_moment)[0]
        for bullet in (1, 2)
    )
    assert (over, b'"cocked"' in one[0]) == ([True, False], True)
    assert one == other


def watched_on_emulated_pads(folder):
    """Every byte that an onlooker gets of a game's first plays."""
    config = replace(table_for(3), rules={DECK: {"plays": "tapped"}})
    with ExitStack() as stack:
        table = stack.enter_context(simulated_table(config, folder, random.Random(1), fast=True))
        table.daemon.open()
        table.loop.outputs.append(onlookers := Onlookers(table.referee, folder))
        listener = stack.enter_context(listen(0, lan=False))
        stack.enter_context(serving(listener, onlookers.routes(), [onlookers.feed]))
        follower = Follower(address(listener), "/api/stream")
        table.start(DECK, [1, 2, 3])
        table.play_out(random.Random(1), until=lambda: table.referee.night.match.moves > 9)
    assert b" plays " in follower.everything()
    return follower.everything()


def held_up(monkeypatch, part, method, seconds):
    """As on a busy machine, each of its calls begins late: by the next of `seconds`, until they run out."""
    prompt, delays = getattr(part, method), iter(seconds)
    monkeypatch.setattr(part, method, lambda *given: time.sleep(next(delays, 0)) or prompt(*given))
    return delays


def test_late_looks_change_no_byte(tmp_path, monkeypatch):
    on_time = watched_on_emulated_pads(tmp_path / "on time")
    delays = held_up(monkeypatch, Pad, "look", [0.03] * 30)
    assert watched_on_emulated_pads(tmp_path / "late") == on_time
    assert not list(delays)


def test_a_stalled_emulator_changes_no_byte_and_is_no_reader_down(tmp_path, monkeypatch, caplog):
    on_time = watched_on_emulated_pads(tmp_path / "on time")
    hasty = pn532._ON_ANY_PORT._replace(reply=0.01)  # so that the stalls outlast all of the driver's tries
    monkeypatch.setattr(pn532, "_ON_ANY_PORT", hasty)
    delays = held_up(monkeypatch, EmulatedPN532, "exchange", [0.3, *[0] * 40] * 3)
    assert watched_on_emulated_pads(tmp_path / "stalled") == on_time
    assert (list(delays), "is down" in caplog.text) == ([], False)


@pytest.mark.parametrize("way", ["end", "leave"])
def test_a_game_can_be_ended_when_a_phone_has_gone(way):
    table = against_the_house(DECK, "tipsy", people=2, rng=Loaded(seats=3))
    table.lose(1)
    table.wait(80)
    assert table.away == [1]
    assert table.choose(2, *(["end"] if way == "end" else ["without-1", "leave"])) is None
    table.touch(2, "hold ok")
    table.watch()
    assert (table.step(2) == "lobby", len(table.events("left"))) == (way == "end", way == "leave")
