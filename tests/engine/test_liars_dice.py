"""The engine beside a plain referee that is written from the rules, and shares nothing with it."""

import random
from itertools import product

import pytest

from engine import liars_dice
from engine.game import IllegalMove, plain
from tests.engine.playing import Playing


class PlainReferee:
    def __init__(self, seats, opener, wild_ones):
        self.alive, self.drunk, self.opener, self.wild_ones = sorted(seats), [], opener, wild_ones

    def after(self, seat):
        while (seat := seat - 1 or 6) not in self.alive:
            pass
        return seat

    def roll(self, dice):
        self.dice, self.bid = [die for cup in dice for die in cup], None
        self.turn = self.opener if self.opener in self.alive else self.after(self.opener)

    def may_bid(self, count, face):
        return 1 <= count <= len(self.dice) and (self.bid is None or (count, face) > self.bid)

    def make_bid(self, count, face):
        self.bid, self.bidder, self.turn = (count, face), self.turn, self.after(self.turn)

    def found(self):
        face = self.bid[1]
        return self.dice.count(face) + (self.dice.count(1) if self.wild_ones and face != 1 else 0)

    def challenge(self):
        self.opener = self.turn if self.found() >= self.bid[0] else self.bidder
        return [self.opener]

    def spot_on(self):
        self.opener, losers = self.turn, [self.turn]
        while self.found() == self.bid[0] and len(losers) < len(self.alive):
            losers.append(self.after(losers[-1]))
        return losers[1:] or losers

    def drink(self, seat):
        self.drunk.append(seat)
        if self.drunk.count(seat) == 2:
            self.alive.remove(seat)
        return seat not in self.alive


def is_taken(playing, move):
    try:
        return bool(liars_dice.apply(playing.state, move))
    except IllegalMove:
        return False


@pytest.mark.parametrize(("wild_ones", "spot_on"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.campaign(sample=lambda players, **_: players == 3)
def test_a_plain_referee_agrees_on_every_raise_and_every_loser(players, wild_ones, spot_on):
    rng, exact = random.Random(players), 0
    for _ in range(12):
        seats = rng.sample(range(1, 7), players)
        referee = PlainReferee(seats, seats[0], wild_ones)
        playing = Playing(liars_dice.GAME, seats, wild_ones=wild_ones, spot_on=spot_on).do(
            "start", opener=seats[0]
        )
        while len(referee.alive) > 1:
            referee.roll(dice := [[rng.randint(1, 6) for _ in range(5)] for _ in referee.alive])
            playing.do("roll", dice=dice)
            while True:
                bids = list(product(range(-1, 33), range(1, 7)))
                raises = [bid for bid in bids if referee.may_bid(*bid)]
                assert [
                    bid for bid in bids if is_taken(playing, liars_dice.Bid(referee.turn, *bid))
                ] == raises
                listed = [plain(move) for move in liars_dice.legal_moves(playing.state)]
                assert [(move["count"], move["face"]) for move in listed if move["do"] == "bid"] == raises
                assert is_taken(playing, liars_dice.SpotOn(referee.turn)) == bool(spot_on and referee.bid)
                if not raises or (referee.bid and rng.random() < 0.4):
                    break
                count, face = rng.choice(raises[:12] if rng.random() < 0.9 else raises[-3:])
                playing.do("bid", seat=referee.turn, count=count, face=face)
                referee.make_bid(count, face)
            claims = spot_on and rng.random() < (0.8 if referee.found() == referee.bid[0] else 0.2)
            playing.do("spot-on" if claims else "challenge", seat=referee.turn)
            assert playing.events[-1]["count"] == referee.found()
            exact += playing.events[-1].get("exact", False)
            for loser in referee.spot_on() if claims else referee.challenge():
                assert [seat for seat in seats if is_taken(playing, liars_dice.Drink(seat))] == [loser]
                assert playing.do("drink", seat=loser).last("poisoned")["dead"] == referee.drink(loser)
        assert playing.last("won")["seat"] == referee.alive[0]
    assert bool(exact) == spot_on


def test_a_roll_is_five_dice_for_each_living_seat_lowest_first():
    playing = Playing(liars_dice.GAME, (5, 2, 3)).do("start", opener=3).do("leave", seat=3)
    playing.refuses("roll", "each of the 2", dice=[[1] * 5] * 3)
    playing.refuses("roll", "5 dice", dice=[[1] * 5, [2] * 4])
    playing.do("roll", dice=[[1] * 5, [2] * 5])
    assert (liars_dice.sight(playing.state, 2).own_dice, playing.last("round")["opener"]) == ((1,) * 5, 2)


def test_a_misdeal_voids_a_call_until_its_first_drink():
    def spot_on():
        game = (
            Playing(liars_dice.GAME, (1, 2, 3), spot_on=True)
            .do("start", opener=3)
            .do("roll", dice=[[1, 2, 3, 4, 5]] * 3)
        )
        return game.do("bid", seat=3, count=3, face=2).do("spot-on", seat=2)

    game = spot_on().do("misdeal").do("roll", dice=[[6] * 5] * 3)
    assert (game.sight.turn, game.sight.drinks) == (3, {1: 0, 2: 0, 3: 0})
    game = spot_on().do("drink", seat=1)
    game.refuses("misdeal", "poison to drink")
    game.do("drink", seat=3).do("roll", dice=[[6] * 5] * 3).do("misdeal")


@pytest.mark.parametrize(("cup", "count"), [([1, 1, 1, 2, 3], 4), ([2, 2, 2, 2, 3], 1)])
def test_only_ones_are_wild(cup, count):
    playing = Playing(liars_dice.GAME, (1, 2), wild_ones=True).do("start", opener=1)
    playing.do("roll", dice=[cup, [6] * 5]).do("bid", seat=1, count=2, face=3).do("challenge", seat=2)
    assert (playing.last("verdict")["count"], playing.last("verdict")["lie"]) == (count, count < 2)


def test_nobody_is_left_to_drink_after_a_misdeal():
    playing = Playing(liars_dice.GAME, (1, 2)).do("start", opener=1).do("roll", dice=[[2] * 5] * 2)
    playing.do("bid", seat=1, count=2, face=3).do("challenge", seat=2)
    assert (playing.sight.to_drink, playing.do("misdeal").sight.to_drink) == ((1,), ())
