"""Plays the engine alone, by the lines of a record."""

from itertools import islice

import pytest

from engine.game import IllegalMove, plain
from engine.record import read_move, read_rules


class Playing:
    def __init__(self, game, seats, **rules):
        self.game, self.state, self.events = game, game.begin(tuple(seats), read_rules(game, rules)), []

    def do(self, what, **fields):
        return self.apply(read_move(self.game, {"do": what, **fields}))

    def apply(self, move):
        self.state, events = self.game.apply(self.state, move)
        self.events += map(plain, events)
        return self

    def refuses(self, what, because, **fields):
        with pytest.raises(IllegalMove, match=because):
            self.do(what, **fields)

    def any_legal_move(self, rng):
        """Kinds are equally likely, or bids would crowd out everything else."""
        by_kind = {}
        for move in islice(self.game.legal_moves(self.state), 1500):
            by_kind.setdefault(type(move), []).append(move)
        assert by_kind, "no legal move"
        return rng.choice(rng.choice(list(by_kind.values())))

    @property
    def sight(self):
        return self.game.sight(self.state, None)

    def last(self, kind):
        return [event for event in self.events if event["event"] == kind][-1]

    def told(self, kind):
        return [event for event in self.events if event["event"] == kind]
