"""The virtual table on virtual time, through its emulated parts and its real server."""

import json
import random
import time
from contextlib import ExitStack

import pytest

from benchmarks.house_players import win_rate
from engine import liars_dice
from engine.game import Challenge
from engine.liars_deck import Play
from firmware_host.games import GAMES, dealer_of
from firmware_host.games.dealer import shuffler
from firmware_host.model.inputs import CallMisdeal, CardsChanged, Leaves, TakeBack, TypedBid
from firmware_host.outputs.output import Listener
from firmware_host.simulation.virtual.orders import Press, Put, Say, Unsay
from hardware.emulated.pn532 import EmulatedPN532
from hardware.readers import pn532
from hardware.readers.pad import Pad
from tests.web.streams import Follower, Lockstep, ask

DECK, ANIMALS, SPOKEN, DICE, SPOKEN_PLAYS = 0, 4, 5, 8, 14


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.campaign(sample=lambda game: game == "liars-dice")
def test_the_shark_beats_the_tipsy_in_most_games(game):
    assert win_rate(game, "shark", "tipsy", games=100) >= 0.65


@pytest.mark.parametrize("offer", [*range(12), SPOKEN_PLAYS, SPOKEN_PLAYS + 3])
@pytest.mark.campaign(sample=lambda offer: offer in (DECK, SPOKEN + 2, DICE + 3, SPOKEN_PLAYS))
def test_every_variant_is_played_to_its_end_through_a_misdeal_and_a_leaver(stack, tmp_path, offer):
    table, told = Lockstep(stack, tmp_path, seats=4), []
    table.daemon.loop.outputs.append(Listener(lambda tell: told.append(type(tell.event).__name__)))
    table.sit_down(offer, "person", "tipsy", "shark", "regular")
    assert table.daemon.referee.night.match.rules == table.daemon.referee.table().setup.offers[offer].rules
    while "Round" not in told:
        table.answer()
    for mishap in (CallMisdeal(), Leaves(4)):
        table.until(lambda: table.daemon.referee.table().is_settled)
        table.daemon.loop.handle(mishap)
    while table.answer(calls="Verdict" in told or not ANIMALS <= offer < SPOKEN_PLAYS) != "over":
        pass
    assert ({"Misdealt", "Left", "Won"} <= {*told}, "Refused" in told) == (True, False)


def test_the_house_agrees_to_a_take_back_and_the_cards_return_to_the_hand(stack, tmp_path):
    table = Lockstep(stack, tmp_path, rng=Loaded(1), fast=False)
    table.sit_down(DECK, "person", "shark")
    hand = table.seats.hand(1)
    assert [table.answer(), table.answer()] == ["deal", "play"]
    table.wait(0.35)
    for buttons in (("next", "ok"), ("next",), ("ok",)):
        table.order(Press(1, buttons))
        table.wait(0.35)
    table.wait(1)
    assert table.seats.hand(1) == hand


def test_the_house_thinks_again_when_a_bid_is_taken_back_and_made_higher(stack, tmp_path):
    table = Lockstep(stack, tmp_path, rng=Loaded(1))
    table.sit_down(DICE, "person", "regular")
    table.daemon.loop.handle(TypedBid(1, ("1", "1")))
    table.until(lambda: table.seats.dealer._decided)
    for happening in (TakeBack(), TypedBid(1, ("9", "6"))):
        table.daemon.loop.handle(happening)
    table.wait(5)
    assert table.daemon.referee.night.match.judged


def test_a_game_that_lacks_cards_is_not_waited_for_and_a_complaint_ends_with_its_step(stack, tmp_path):
    table = Lockstep(stack, tmp_path)
    table.order(Put(1, (0,)))
    table.daemon.loop.handle(CardsChanged({}))
    table.sit_down(DECK, "person", "tipsy")
    assert (table.seats.cannot_start, bool(table.seats.complaint(1))) == (
        "2 players need 20; 0 enrolled",
        True,
    )
    table.sit_down(DICE, "person", "tipsy")
    assert (table.seats.cannot_start, table.seats.complaint(1)) == ("", "")


def test_a_page_cannot_work_a_house_seat_and_a_bad_bid_gets_its_reason(stack, tmp_path):
    table = Lockstep(stack, tmp_path, key="sesame")
    table.sit_down(SPOKEN, "person", "tipsy")
    table.order(Put(2, (0,)))
    assert not table.seats._chairs[2].orders
    while table.seats.step(1) != "say":
        table.answer(calls=False) if table.seats.step(1) == "draw" else table.tick()
    table.order(Say(1, {"count": 99, "animal": "fish"}))
    assert "only 10 cards" in table.seats.complaint(1)
    ok = json.dumps({"do": "press", "seat": 1, "buttons": ["ok"]})
    bodies = {
        ok: 204,
        "{": 400,
        '{"do": "deal"}': 400,
        b'{"do":"\xff"}': 400,
        "[" * 1000: 400,
        " " * 1025: 413,
    }
    assert {body: ask(table.url, "/api/orders?key=sesame", "POST", body)[0] for body in bodies} == bodies
    assert [ask(table.url, "/api/orders?key=%C3%A9", "POST", ok)[0], ask(table.url, "/api/table")[0]] == [
        403,
        403,
    ]


class Loaded(random.Random):
    """Seat 1 opens, queens are the table card, and `bullet` decides the bullets and the others' dice."""

    def __init__(self, bullet):
        super().__init__()
        self.bullet, self.dice = bullet, 0

    def choice(self, options):
        self.dice += options == liars_dice.FACES
        return options[self.bullet if self.dice > 5 else 0]

    def randint(self, *_):
        return self.bullet


def a_puppet(sight, hand, told, rng):
    """It makes the same moves whatever it holds, as a strong player's moves would not."""
    if hasattr(sight, "own_dice"):
        count = len(sight.bids) + 2
        return Challenge(sight.turn) if count > 5 else liars_dice.Bid(sight.turn, count, 2)
    if hasattr(sight, "bids"):
        return Challenge(sight.turn) if len(sight.bids) > 3 else next(sight.bidding.bids(sight.turn))
    return Challenge(sight.turn) if len(sight.claims) > 3 else Play(sight.turn, tuple(hand[:2]))


def with_other_secrets(luck):
    def shuffle(cards, deal):
        same = shuffler(0)(cards, deal)
        if "draw" in deal or (" round " in deal and deal.endswith(" 1")):
            return same
        mine = same[:5] if " deal " in deal else []
        return mine + shuffler(luck)(same[len(mine) :], deal)

    return shuffle


def recorded(folder, offer, luck, bullet, until):
    """Every byte that an onlooker and the player get, and the hands that the others held."""
    with ExitStack() as stack:
        table = Lockstep(
            stack, folder, shuffle=with_other_secrets(luck), rng=Loaded(bullet), fast=False, seats=3
        )
        followers = [Follower(table.url, path) for path in ("/api/stream", "/api/table")]
        table.sit_down(offer, "person", "tipsy", "tipsy")
        until(table)
        hands = [[tag.card for tag, _ in table.seats.hand(seat)] for seat in (2, 3)]
        paths = ("/", "/watch", "/api/view", "/api/games", "/api/games/1", "/api/stats")
        answers = [ask(table.url, path) for path in paths]
    return [follower.everything() for follower in followers] + answers, hands


@pytest.fixture
def puppets(monkeypatch):
    for game in GAMES:
        monkeypatch.setitem(dealer_of(game).minds, "tipsy", a_puppet)


@pytest.mark.parametrize("offer", [DECK, ANIMALS, DICE])
@pytest.mark.slow
def test_no_byte_differs_with_the_others_secrets_before_the_reveal(tmp_path, puppets, offer):
    def four_claims(table):
        def claims():
            return sum(
                entry.move["do"] in ("play", "bid") for entry in table.daemon.referee.night.match.moved
            )

        while claims() < 4:
            table.tick() if table.seats.step(1) in ("wait", "watch") else table.answer(calls=False)

    (one, hands), (other, other_hands) = (
        recorded(tmp_path / str(n), offer, n, n, four_claims) for n in (1, 2)
    )
    assert hands != other_hands
    assert one == other
    assert (one[0].count(b"data: ") > 5, one[1].count(b'"hand":[{') > 5) == (True, True)


def test_no_byte_tells_of_the_last_shot_before_the_hammer_falls(tmp_path, monkeypatch):
    monkeypatch.setitem(dealer_of("liars-deck").minds, "tipsy", lambda sight, *_: Challenge(sight.turn))

    def the_last_moment(table):
        table.daemon.loop.handle(Leaves(3))
        while table.board.pwm.last_pulse_us != 1100:
            table.tick() if table.seats.step(1) in ("wait", "watch") else table.answer()
        table.wait(1.6)
        over.append(table.daemon.persistence.journal.in_play() is None)

    over = []
    one, other = (recorded(tmp_path / str(bullet), DECK, 0, bullet, the_last_moment)[0] for bullet in (1, 2))
    assert (over, b'"cocked"' in one[0]) == ([True, False], True)
    assert one == other


def sent_to_a_phone(folder, offer, luck):
    """Every byte that seat 1's phone gets, until the others have made four claims with cards of their own."""
    with ExitStack() as stack:
        table = Lockstep(
            stack, folder, shuffle=with_other_secrets(luck), rng=Loaded(luck), seats=3, key="owner"
        )
        token = table.by_phone("/api/seats/1", key="join")[1]["token"]
        table.tick()
        followers = [
            Follower(table.url, "/api/seat/stream", token),
            Follower(table.url, "/api/table?key=owner"),
        ]
        table.sit_down(offer, "phone", "tipsy", "tipsy")
        while (
            sum(entry.move["do"] in ("play", "bid") for entry in table.daemon.referee.night.match.moved) < 4
        ):
            table.tick() if table.seats.step(1) in ("wait", "watch") else table.answer(calls=False)
        hands = [[tag.card for tag, _ in table.seats.hand(seat)] for seat in (2, 3)]
        assert table.by_phone("/api/orders", token, do="put", seat=2, cards=[0])[0] == 409
        assert table.by_phone("/api/orders?key=join", do="put", seat=1, cards=[0])[0] == 403
        last = ask(table.url, "/api/seat", authorization=f"Bearer {token}")
    assert b'"hand":[{' not in followers[1].everything()
    return (followers[0].everything(), last), hands


@pytest.mark.parametrize("offer", [DECK, ANIMALS, DICE])
@pytest.mark.slow
def test_no_byte_to_a_phone_differs_with_the_others_secrets(tmp_path, puppets, offer):
    (one, hands), (other, other_hands) = (sent_to_a_phone(tmp_path / str(n), offer, n) for n in (1, 2))
    assert hands != other_hands
    assert one == other
    assert one[0].count(b'"dice":[' if offer == DICE else b'"hand":[{') > 3


def held_up(monkeypatch, part, method, seconds):
    """As on a busy machine, each of its calls begins late: by the next of `seconds`, until they run out."""
    prompt, delays = getattr(part, method), iter(seconds)
    monkeypatch.setattr(part, method, lambda *given: time.sleep(next(delays, 0)) or prompt(*given))
    return delays


def test_late_looks_change_no_byte(tmp_path, monkeypatch, puppets):
    on_time = sent_to_a_phone(tmp_path / "on time", DECK, 1)
    delays = held_up(monkeypatch, Pad, "look", [0.03] * 30)
    assert sent_to_a_phone(tmp_path / "late", DECK, 1) == on_time
    assert not list(delays)


def test_a_stalled_emulator_changes_no_byte_and_is_no_reader_down(tmp_path, monkeypatch, puppets, caplog):
    on_time = sent_to_a_phone(tmp_path / "on time", DECK, 1)
    monkeypatch.setattr(pn532, "_REPLY_WAIT", 0.01)  # so that the stalls outlast all of the driver's tries
    delays = held_up(monkeypatch, EmulatedPN532, "exchange", [0.3, *[0] * 40] * 3)
    assert sent_to_a_phone(tmp_path / "stalled", DECK, 1) == on_time
    assert (list(delays), "is down" in caplog.text) == ([], False)


def test_a_lone_players_take_back_goes_on_to_their_own_move(stack, tmp_path):
    table = Lockstep(stack, tmp_path, rng=Loaded(1), seats=3)
    table.sit_down(DICE, "person", "shark", "shark")
    table.daemon.loop.handle(TypedBid(1, ("1", "1")))
    table.until(lambda: table.seats.step(1) == "bid")
    table.daemon.loop.handle(TakeBack())
    table.wait(5)
    assert (table.daemon.referee.table().position.sight.bids, table.seats.step(1)) == ((), "bid")


def test_a_spoken_bid_is_taken_back_with_what_the_house_said_since(stack, tmp_path):
    table = Lockstep(stack, tmp_path, seats=2)
    table.sit_down(SPOKEN, "person", "regular")
    while table.seats.step(1) != "say":
        table.answer(calls=False) if table.seats.step(1) == "draw" else table.tick()

    def heard():
        return [table.seats.dealer.said(s, table.daemon.referee.seat(s).in_game) for s in (1, 2)]

    before = heard()
    assert (table.seats.may_take_back(1), table.answer(calls=False), heard()[0] != "") == (False, "say", True)
    table.order(Unsay(1))
    table.wait(3)
    assert (heard(), table.seats.step(1)) == (before, "say")


def test_the_advice_does_not_lead_into_spot_on(stack, tmp_path):
    table = Lockstep(stack, tmp_path, rng=Loaded(1), seats=2)
    table.sit_down(DICE + 2, "person", "person")
    table.daemon.loop.handle(TypedBid(1, ("1", "1")))
    table.wait(0.4)

    def advice():
        return table.seats.dealer.advice(2, table.daemon.referee.seat(2).in_game)

    assert "OK to bid higher" in advice()
    table.order(Press(2, ("next",)))
    table.wait(0.4)
    assert "Spot on is lit" in advice()
