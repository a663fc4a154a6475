"""Runs a twin beside the referee: a copy that has other secrets, and is handed the same inputs.

The checker says what the twin's secrets are, and compares their outputs. A twin ends when the two may
rightly differ, as when the hammer falls, and the next is copied from the referee.
"""

import math
import random
from contextlib import suppress
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.game import IllegalMove, Move
from engine.record import read_move
from evenings.checker import secrets
from evenings.checker.ledger import Told
from evenings.copying import copy_of
from firmware_host.daemon.extras import lines_of
from firmware_host.languages import language
from firmware_host.model.cues import Display, Reaction
from firmware_host.model.decks import Decks
from firmware_host.model.entries import Began, Entry, Moved
from firmware_host.model.game import AnyTableGame, Position
from firmware_host.model.inputs import Glimpse, Input, Lay, Look, NotStored, Touch
from firmware_host.model.match import Match
from firmware_host.model.setup import Offer, Setup
from firmware_host.model.view import View
from firmware_host.outputs import mqtt
from firmware_host.outputs.voice.barkeeper import Barkeeper, Speaking
from firmware_host.outputs.voice.orders import Order
from firmware_host.referee import Referee
from firmware_host.web.onlookers import Onlookers
from firmware_host.web.seat_view import seat_view

_BY_CHANCE = ("start", "table-card", "roll")
_SHARED = (Setup, Offer, Decks, Position, View)  # they never change


class _Luck(random.Random):
    """The twin's. It draws what the referee has drawn, with the moves of chance and the hands disguised."""

    moves: list[Told]
    hands: list[list[str]]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        drawn = super().sample(population, k)
        return self.hands.pop(0) if self.hands and len(self.hands[0]) == k else drawn


def with_luck_for_twins(game: AnyTableGame) -> AnyTableGame:
    def chance(sight: Any, rng: random.Random) -> Move | None:
        move = game.steps.chance(sight, rng)
        return (
            read_move(game.engine, rng.moves.pop(0))
            if move and isinstance(rng, _Luck) and rng.moves
            else move
        )

    return replace(game, steps=replace(game.steps, chance=chance))


class _Table:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee

    @cached_property
    def onlookers(self) -> Onlookers:
        """As in the daemon, the pages open after the referee."""
        return Onlookers(self.referee, Path())

    def outputs(self, reaction: Reaction, peeking: set[int]) -> dict[str, bytes]:
        self.onlookers.play(reaction.cues)
        # Each time a new barkeeper, since a twin may be copied again in the middle of a game.
        orders = list[Order]()
        if any(not isinstance(cue, Display) for cue in reaction.cues):
            Barkeeper(self.referee, Speaking(lines_of, language()), orders.extend).play(reaction.cues)
        cues = [c for c in reaction.cues if not (isinstance(c, Display) and c.view.me.seat in peeking)]
        timing = reaction.wake_at, sorted(reaction.listen_to), sorted(reaction.expected)
        return {
            "the timing": language().json(timing),
            "a cue": language().json(cues),
            "the onlookers' feed": self.onlookers.feed.latest,
            "the barkeeper": language().json(orders),
            "an MQTT message": language().json(mqtt.messages(reaction.cues)),
        }

    def phones(self, seats: set[int]) -> dict[str, bytes]:
        seats, view = seats & self.referee.night.phones.keys(), partial(seat_view, self.referee)
        return {f"phone {seat}": language().json(view(seat, self.onlookers.view)) for seat in sorted(seats)}

    def screens(self, seats: set[int]) -> dict[str, bytes]:
        return {f"screen {seat}": language().json(self.referee.seat(seat).view) for seat in sorted(seats)}

    def has_impossible_cards(self, played: bool) -> bool:
        """Cards that are face down must look possible until the other table has `played` its own."""
        night = self.referee.night
        for seat, step in self.referee.table().steps.items():
            mine = self.referee.seat(seat).in_game
            if night.match and mine and (step == "show" or (step == "play" and played)):
                tags = map(night.decks.enrolled.get, mine.counted)
                faces = [*mine.progress.faces] or [tag.card if tag else "unknown" for tag in tags]
                header, trail = _as_json((night.match.header, night.match.trail))
                return secrets.is_impossible(header, trail, faces, shown=step == "show")
        return False


class Twins:
    """It stands in for the referee in the loop."""

    def __init__(self, referee: Referee, checker: secrets.Secrets, rng: random.Random) -> None:
        """`rng` is the referee's."""
        self._rng = rng
        self._referee, self._secrets, self._luck = referee, checker, _Luck(0)
        self._pair: tuple[_Table, _Table] | None = None
        self._ends_at = math.inf
        self._peeking: set[int] = set()
        self._is_open = False

    def handle(self, happening: Input, now: float) -> Reaction:
        if now >= self._ends_at:
            self._pair, self._ends_at = None, math.inf
        if not (self._pair or isinstance(happening, NotStored)) and self._may_begin():
            self._begin()
        before, luck = self._referee.night.match, self._rng.getstate()
        reaction, self._is_open = self._referee.handle(happening, now), True
        if self._pair and reaction.entries:
            self._luck.setstate(luck)
            self._follow(before, reaction.entries, now)
        if self._pair and (disguised := self._for_the_twin(happening, before)):
            self._compare(reaction, self._pair[1].referee.handle(disguised, now))
        else:
            self._pair = None
        return reaction

    def _may_begin(self) -> bool:
        """Only while no seat is having cards counted, since the copy would have the real ones."""
        match = self._referee.night.match
        if match is None or match.over or match.ended:
            return self._referee.table().phase == "lobby"
        return _has_secrets(match) and (not self._is_open or self._referee.table().phase == "scene")

    def _begin(self) -> None:
        match, entries = self._referee.night.match, None
        if match and not (match.over or match.ended):
            self._secrets.shuffle(_as_json(match.header))
            entries = self._disguised(match)
        if twin := self._copy(self._referee, entries):
            self._pair = _Table(self._referee), _Table(twin)

    def _follow(self, before: Match | None, entries: list[Entry], now: float) -> None:
        """Readies the twin for the input from which the referee has just made these entries."""
        match, stored = self._referee.night.match, _as_json(entries)
        assert match
        assert self._pair
        moves = [entry["move"]["do"] for entry in stored if "move" in entry]
        if "pull" in moves:
            self._ends_at = now + secrets.SUSPENSE
        elif match.over or match.ended or not _has_secrets(match) or _is_a_takeover(stored):
            self._pair = None
            return
        if any(isinstance(entry, Began) for entry in entries):
            self._secrets.shuffle(_as_json(match.header))
        elif before and any(map(secrets.reveals, stored)):
            twin = self._copy(self._pair[1].referee, self._disguised(match)[: len(before.trail)])
            self._pair = (self._pair[0], _Table(twin)) if twin else None
        is_drawn = any(entry["type"] == "dealt" for entry in stored) or {*_BY_CHANCE} & {*moves}
        new = self._disguised(match)[-len(entries) :] if is_drawn else []
        self._luck.moves = [each["move"] for each in new if each.get("move", {}).get("do") in _BY_CHANCE]
        self._luck.hands = [hand for each in new for hand in each.get("hands", {}).values() if hand]

    def _disguised(self, match: Match) -> list[Told]:
        return self._secrets.disguise(*_as_json((match.header, match.trail)))

    def _copy(self, referee: Referee, entries: list[Told] | None) -> Referee | None:
        """With these entries as its game, if the rules allow them."""
        match, games = referee.night.match, list[Match]()
        if match and entries is not None:
            with suppress(IllegalMove):
                begun = Match.begin(match.game, match.header, match.family)
                games = list(
                    accumulate(
                        msgspec.convert(entries, list[Entry], str_keys=True), Match.noting, initial=begun
                    )
                )
            if not games:
                return None
        return copy_of(referee, partial(self._in_place_of, games))

    def _in_place_of(self, games: list[Match], thing: object) -> object:
        """A referee also keeps the game as it stood some moves ago, for its scenes."""
        if isinstance(thing, Match):
            of_this_game = games and thing.header is games[0].header and len(thing.trail) < len(games)
            return games[len(thing.trail)] if of_this_game else thing
        if isinstance(thing, random.Random):
            return self._luck
        return thing if isinstance(thing, _SHARED) else None

    def _for_the_twin(self, happening: Input, match: Match | None) -> Input | None:
        if isinstance(happening, Touch) and isinstance(laid := happening.what, Lay) and not laid.face_up:
            assert self._pair
            games = match, self._pair[1].referee.night.match
            hand, other_hand = (game.hands.get(laid.seat, ()) if game else () for game in games)
            cards = self._secrets.other_play(laid.cards, hand, other_hand)
            return replace(happening, what=replace(laid, cards=tuple(cards))) if cards else None
        if not (isinstance(happening, Look | Glimpse) and match) or match.over or match.ended:
            return happening
        if getattr(match.sight, "phase", "") == "show" or (match.pause and match.pause.step == "show"):
            return happening
        other = self._secrets.other
        return replace(
            happening, uids=tuple(other[uid].uid if uid in other else uid for uid in happening.uids)
        )

    def _compare(self, ours: Reaction, theirs: Reaction) -> None:
        assert self._pair
        (real, twin), match = self._pair, self._referee.night.match
        peeking = self._secrets.peeking(match.game.name if match else "")
        let_go, self._peeking = self._peeking - peeking, peeking
        outputs = real.outputs(ours, peeking), twin.outputs(theirs, peeking)
        if outputs[0] != outputs[1] and (
            real.has_impossible_cards(_has_a_move(theirs)) or twin.has_impossible_cards(_has_a_move(ours))
        ):
            self._pair = None
            return
        secrets.require_alike(*outputs)
        secrets.require_alike(real.screens(let_go), twin.screens(let_go))
        if ours.cues and match:
            alike = self._secrets.holding_the_same(
                _as_json(match.header), match.cards, set(self._referee.night.phones)
            )
            secrets.require_alike(real.phones(alike), twin.phones(alike))


def _has_secrets(match: Match) -> bool:
    """In Why You Lying! the table sees a real card only face up, and with other real cards or dice a house
    player would rightly make other moves.
    """
    return match.cards == "dealt" or not (match.game.name == "why-you-lying" or match.house)


def _is_a_takeover(stored: list[Told]) -> bool:
    """The house may get a hand that is another in the twin."""
    kinds = {entry["type"] for entry in stored}
    return "house-sits" in kinds and "began" not in kinds


def _has_a_move(reaction: Reaction) -> bool:
    return any(isinstance(entry, Moved) for entry in reaction.entries)


def _as_json(thing: object) -> Any:
    return msgspec.json.decode(language().json(thing))
