"""Why You Lying!"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from evenings.checker import rules
from evenings.checker.courses.course import HAND, Course
from evenings.checker.ledger import Told
from evenings.checker.rules import ANIMALS

_WINNING_SCORE = 5


class WhyYouLying(Course):
    KINDS = (
        *Course.KINDS,
        "tied draw",
        *(f"raise of the {part}" for part in ("count", "animal", "total")),
        "raise with a lower total",
        "Why you lying?",
        "challenge on turn",
        "challenge out of turn",
        "challenge of a spoken bid",
        "challenge by several together",
        "verdict: the count is exact",
        "verdict: the count is one short",
        "verdict: the total is exact",
        "verdict: only the total is short",
        'verdict: "Why you lying?" makes it a lie',
        "reveal taken back",
        "payment of the bid animal",
        "payment of a mascot in its place",
        "the winner's pick",
        "payment that leaves too few cards for a hand",
    )
    CLOCKWISE = True

    def __init__(self, header: Told) -> None:
        super().__init__(header)
        self._spoken = self.rules["bidding"] == "spoken"
        self._drawing: dict[int, str | None] = {}  # by seat, the card that it drew
        self._bids: list[Told] = []
        self._challenger = self._payee = 0
        self._hands: dict[int, list[str]] = {}
        deck = Counter({animal: rules.figure(animal, "cards", self.rules) for animal in ANIMALS})
        self._decks = {seat: dict(deck) for seat in self.seats}
        self._most = {  # in one hand
            kind: sum(sorted(rules.figure(card, kind, self.rules) for card in deck.elements())[-HAND:])
            for kind in ("wings", "legs")
        }
        self._judged: dict[str, object] = {}  # the latest verdict, with its hands and its payment
        self._scores: dict[int, list[str]] = {seat: [] for seat in self.seats}

    def could_deal(self, hands: Mapping[int, Counter[str]]) -> bool:
        return all(hand.total() == HAND and hand <= self.pack(seat) for seat, hand in hands.items())

    def pack(self, seat: int) -> Counter[str]:
        return Counter(self._decks[seat])

    def facts(self, viewer: int | None) -> Told:
        facts = {"phase": self.phase, "decks": self._decks, "scores": self._scores, **self._judged}
        return facts if self.winner else {**facts, "bids": self._bids}

    def askable(self) -> Mapping[str, Sequence[int]]:
        return {
            "draw": [seat for seat, card in self._drawing.items() if self.phase == "draw" and not card],
            "bid": (self.living if self._spoken else [self.turn]) * (self.phase == "bid"),
            "reveal": self.living * (self.phase == "reveal"),
            "take": [self._payee] * (self.phase == "take"),
        }

    def _is_legal(self, move: Told) -> bool:
        seat = move.get("seat", 0)
        match move["do"], self.phase:
            case ("draw", "draw") | ("bid", "bid") if seat in self.askable()[self.phase]:
                return self.phase == "draw" or self._may_bid(move)
            case "challenge", "bid":
                return bool(self._bids and seat != self._bids[-1]["seat"])
            case "reveal", "reveal" if seat not in self._hands:
                return len(move["cards"]) == HAND and Counter(move["cards"]) <= self.pack(seat)
            case "take", "take":
                return seat == self._payee and self._has(move["card"])
            case "misdeal", "bid" | "reveal":
                return True
        return False

    def _may_bid(self, bid: Told) -> bool:
        players, total = len(self.living), bid.get("total", 0)
        if not players < bid["count"] <= HAND * players or ("kind" in bid) == self.rules["easy"]:
            return False
        if "kind" in bid and total not in range(0, self._most[bid["kind"]] * players + 1, 2):
            return False
        if self._spoken or not self._bids:
            return True
        last = self._bids[-1]
        falls = total < last.get("total", 0) and not self.rules["total_may_fall"]
        return bid.get("kind") == last.get("kind") and _height(bid) > _height(last) and not falls

    def _trials(self, seat: int, rng: random.Random) -> Iterator[Told]:
        players, card = len(self.living), rng.choice(ANIMALS)
        last: Told = self._bids[-1] if self._bids else {"count": players, "animal": card}
        for _ in range(4):
            count = rng.choice((last["count"], last["count"], HAND * players)) + rng.choice((-1, 0, 0, 1))
            bid = {"do": "bid", "seat": seat, "count": count, "animal": rng.choice((last["animal"], card))}
            kind = last["kind"] if "kind" in last and rng.random() < 0.8 else rng.choice(list(self._most))
            total = rng.choice((last.get("total", 0), self._most[kind] * players)) + rng.choice((-2, 0, 1, 2))
            in_full = self.rules["easy"] == (rng.random() < 0.1)
            yield {**bid, "kind": kind, "total": total} if in_full else bid
        yield {"do": "challenge", "seat": seat}
        yield {"do": "reveal", "seat": seat, "cards": [card] * rng.choice((4, 5, 5, 5, 6))}
        yield from ({"do": do, "seat": rng.choice(self.seats), "card": card} for do in ("draw", "take"))

    def _follow(self, move: Told) -> list[Told]:
        seat = move.get("seat", 0)
        match move["do"]:
            case "start" if "opener" in move:
                return self._end_the_round(move["opener"])
            case "start":
                self.phase, self._drawing = "draw", dict.fromkeys(self.living)
                return []
            case "draw":
                self._drawing[seat] = move["card"]
                return [{"event": "drew", "seat": seat, "card": move["card"]}, *self._settle_the_draw()]
            case "bid":
                return self._bid(move)
            case "challenge":
                return self._challenge(seat)
            case "reveal":
                self._hands[seat] = move["cards"]
                revealed = {"event": "revealed", "seat": seat, "cards": move["cards"]}
                return [revealed, *self._judge()] if len(self._hands) == len(self.living) else [revealed]
        self.kinds.append("the winner's pick")
        return self._pay(move["card"])

    def _end_the_round(self, opener: int) -> list[Told]:
        super()._end_the_round(opener)
        self._bids, self._hands = [], {}
        return [self._begin_a_round("bid")]

    def _go_on_without(self, seat: int) -> list[Told]:
        if self.phase != "draw" or len(self.living) == 1:
            return super()._go_on_without(seat)
        self._drawing.pop(seat, None)
        return self._settle_the_draw()

    def _settle_the_draw(self) -> list[Told]:
        best = list(self._drawing)
        if len(best) > 1:
            if not all(self._drawing.values()):
                return []
            highest = max(self._drawing.values(), key=ANIMALS.index)
            best = [seat for seat in best if self._drawing[seat] == highest]
        if len(best) == 1:
            return self._end_the_round(best[0])
        self._drawing = dict.fromkeys(best)
        self.kinds.append("tied draw")
        return [{"event": "tied", "seats": best}]

    def _bid(self, bid: Told) -> list[Told]:
        if self._spoken:
            self._bids = []
        for last in self._bids[-1:]:
            raised = next(part for part in ("count", "animal", "total") if bid[part] != last[part])
            self.kinds.append(f"raise of the {raised}")
            self._note({"raise with a lower total": bid.get("total", 0) < last.get("total", 0)})
        self._note({"Why you lying?": bid["why_you_lying"]})
        self._bids.append(bid)
        self.turn = self.following(bid["seat"])[0]
        return [{"event": "bid", **{part: value for part, value in bid.items() if part != "do"}}]

    def _challenge(self, seat: int) -> list[Told]:
        bid, players = self._bids[-1], len(self.living)
        highest = HAND * players, len(ANIMALS) - 1, self._most.get(bid.get("kind", ""), 0) * players
        self.phase, self._challenger = "reveal", seat
        if self._spoken:
            self.kinds.append("challenge of a spoken bid")
        else:
            self.kinds.append("challenge on turn" if seat == self.turn else "challenge out of turn")
            self._note({"forced challenge": _height(bid) == highest})
        return [{"event": "challenged", "seat": seat, "accused": bid["seat"]}]

    def _judge(self) -> list[Told]:
        bid, faces = self._bids[-1], [face for hand in self._hands.values() for face in hand]
        found = rules.of_the_hands(faces, self._bids, self.rules)
        wild = bid["animal"] != "mascot" and not any(each["why_you_lying"] for each in self._bids)
        over, total_over = found["count"] - bid["count"], found.get("total", 1) - bid.get("total", 0)
        with_wilds = rules.of_the_hands(faces, [{**bid, "why_you_lying": False}], self.rules)
        self._note(
            {
                "verdict: the count is exact": over == 0 and total_over >= 0,
                "verdict: the count is one short": over == -1 and total_over >= 0,
                "verdict: the total is exact": total_over == 0 and over >= 0,
                "verdict: only the total is short": total_over < 0 and over >= 0,
                'verdict: "Why you lying?" makes it a lie': found["lie"] and not with_wilds["lie"],
            }
        )
        loser, self._payee = (bid["seat"], self._challenger)[:: 1 if found["lie"] else -1]
        self.phase, self.owing = "take", [loser]
        wilds = {"wild": wild, "wilds": wild * faces.count("mascot")}
        verdict = {"event": "verdict", "challenger": self._challenger, **found, **wilds}
        self._judged = {"verdict": verdict, "judged_hands": self._hands, "paid": None}
        if (card := next(filter(self._has, (bid["animal"], "mascot")), None)) is None:
            return [verdict]
        self.kinds.append(
            f"payment of {'the bid animal' if card == bid['animal'] else 'a mascot in its place'}"
        )
        return [verdict, *self._pay(card)]

    def _has(self, animal: str) -> bool:
        return self._decks[self.owing[0]][animal] > 0

    def _pay(self, card: str) -> list[Told]:
        loser = self.owing.pop()
        self._decks[loser][card] -= 1
        self._scores[self._payee].append(card)
        paid = self._judged["paid"] = {"event": "paid", "loser": loser, "winner": self._payee, "card": card}
        played_out = sum(self._decks[loser].values()) < HAND
        if len(self._scores[self._payee]) < _WINNING_SCORE and not played_out:
            return [paid, *self._end_the_round(loser)]
        self._note({"payment that leaves too few cards for a hand": played_out})
        in_order = (self._payee, *self.following(self._payee))  # of equals, the first wins
        self.phase, self.winner = "over", max(in_order, key=lambda seat: len(self._scores[seat]))
        return [paid]


def _height(bid: Told) -> tuple[int, int, int]:
    return bid["count"], ANIMALS.index(bid["animal"]), bid.get("total", 0)
