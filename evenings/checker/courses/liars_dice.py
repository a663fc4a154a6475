"""Liar's Dice."""

import random
from collections.abc import Iterator, Mapping, Sequence

from evenings.checker import rules
from evenings.checker.courses.course import HAND, Course
from evenings.checker.ledger import Told

_FATAL_DRINK = 2
#: By how many more dice there are than were bid.
_NEAR = {-1: "one die short", 0: "exact", 1: "one die over"}


class LiarsDice(Course):
    KINDS = (
        *Course.KINDS,
        "raise of the count",
        "raise of the face",
        *(f"{call}: {near}" for call in ("challenge", "spot-on") for near in _NEAR.values()),
        "spot-on: exact, so that several drink",
        "call of a bid on wild ones",
        "misdeal after a verdict",
        "death that does not end the game",
    )

    def __init__(self, header: Told) -> None:
        super().__init__(header)
        self._drinks = dict.fromkeys(self.seats, 0)
        self._cups: dict[int, list[int]] = {}
        self._bids: list[Told] = []
        self._showdown: Told = {}
        self._next_opener, self._has_drunk = 0, False

    @property
    def _bid(self) -> Told:
        return self._bids[-1] if self._bids else {}

    def showing(self, face: int) -> int:
        return rules.dice_showing(face, list(self._cups.values()), self.rules["wild_ones"])

    def facts(self, viewer: int | None) -> Told:
        facts = {
            "drinks": self._drinks,
            "to_drink": self.owing,
            "showdown": self._showdown if self.owing else None,
        }
        if self.phase not in ("bid", "drink"):
            return {**facts, "phase": self.phase} if self.winner else facts
        own_dice = self._cups.get(viewer or 0, [])
        return {**facts, "phase": self.phase, "turn": self.turn, "bids": self._bids, "own_dice": own_dice}

    def askable(self) -> Mapping[str, Sequence[int]]:
        return {"bid": [self.turn] * (self.phase == "bid"), "drink": self.owing[:1]}

    def _is_legal(self, move: Told) -> bool:
        match move["do"], self.phase:
            case "roll", "between rounds":
                return [len(cup) for cup in move["dice"]] == [HAND] * len(self.living)
            case "bid", "bid" if move["seat"] == self.turn:
                return 1 <= move["count"] <= HAND * len(self.living) and _height(move) > _height(self._bid)
            case "challenge" | "spot-on", "bid" if move["seat"] == self.turn and self._bid:
                return bool(move["do"] == "challenge" or self.rules["spot_on"])
            case "drink", "drink":
                return bool(move["seat"] == self.owing[0])
            case "misdeal", "bid" | "drink":
                return not self._has_drunk
        return False

    def _trials(self, seat: int, rng: random.Random) -> Iterator[Told]:
        for count in (_height(self._bid)[0], HAND * len(self.living)):
            yield {"do": "bid", "seat": seat, "count": count + rng.randint(-1, 1), "face": rng.randint(1, 6)}
        yield from ({"do": do, "seat": seat} for do in ("challenge", "spot-on", "drink"))

    def _follow(self, move: Told) -> list[Told]:
        match move["do"]:
            case "start":
                return self._end_the_round(move["opener"])
            case "roll":
                self._cups = dict(zip(self.living, move["dice"], strict=True))
                self._bids, self._has_drunk = [], False
                return [self._begin_a_round("bid")]
            case "bid":
                if self._bid:
                    self.kinds.append(
                        f"raise of the {'count' if move['count'] > self._bid['count'] else 'face'}"
                    )
                self._bids.append(
                    {"event": "bid", **{part: move[part] for part in ("seat", "count", "face")}}
                )
                self.turn = self.following(move["seat"])[0]
                return [self._bid]
            case "drink":
                return self._drink(move["seat"])
        events = self._lift_the_cups(move["do"], move["seat"])
        self._showdown = events[-1]
        return events

    def _lift_the_cups(self, call: str, seat: int) -> list[Told]:
        bid, wild = self._bid, self.rules["wild_ones"]
        count, self.phase = self.showing(bid["face"]), "drink"
        surplus = count - bid["count"]
        self._note(
            {
                f"{call}: {_NEAR.get(surplus)}": surplus in _NEAR,
                "spot-on: exact, so that several drink": call == "spot-on"
                and not surplus
                and self.living[2:],
                "forced challenge": _height(bid) == (HAND * len(self.living), 6),
                "call of a bid on wild ones": wild and bid["face"] == 1,
            }
        )
        cups = [{"seat": each, "dice": dice} for each, dice in self._cups.items()]
        found = {"count": count, "bid": bid, "cups": cups, "wild": wild}
        if call == "spot-on":
            self.owing, self._next_opener = [seat] if surplus else self.following(seat), seat
            return [{"event": "spot-on", "seat": seat, "exact": not surplus, **found}]
        self._next_opener = bid["seat"] if surplus < 0 else seat
        self.owing = [self._next_opener]
        return [
            {"event": "challenged", "seat": seat, "accused": bid["seat"]},
            {"event": "verdict", "accused": bid["seat"], "challenger": seat, "lie": surplus < 0, **found},
        ]

    def _drink(self, seat: int) -> list[Told]:
        self.owing, self._has_drunk = self.owing[1:], True
        self._drinks[seat] += 1
        if dead := self._drinks[seat] == _FATAL_DRINK:
            self.living.remove(seat)
        if not self.owing:
            self._note({"death that does not end the game": dead and len(self.living) > 1})
            self._end_the_round(self._next_opener)
        return [{"event": "poisoned", "seat": seat, "dead": dead}]


def _height(bid: Told) -> tuple[int, int]:
    return bid.get("count", 0), bid.get("face", 0)
