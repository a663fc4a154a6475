"""Liar's Deck."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from evenings.checker import rules
from evenings.checker.courses.course import HAND, Course
from evenings.checker.ledger import Told

_FACES = ("queen", "king", "ace", "joker", "devil", "unknown")


class LiarsDeck(Course):
    KINDS = (
        *Course.KINDS,
        *(f"play of {count}" for count in (1, 2, 3)),
        "play with a card that did not read",
        "play that passes over an empty hand",
        "spoken challenge",
        *(f"verdict: {verdict}" for verdict in ("lie", "truth", "devil")),
        "cards shown again",
        "misdeal after a verdict",
        *(f"click, then {each}" for each in ("play-on", "redeal-loser-opens", "redeal-next-opens")),
        "second deal",
        "death that does not end the game",
    )

    def __init__(self, header: Told) -> None:
        super().__init__(header)
        self._spoken = self.rules["plays"] == "spoken"
        self._bullets: dict[int, int] = {}
        self._pulls = dict.fromkeys(self.seats, 0)
        self._table_card, self._deck = "", Counter[str]()
        self._plays: list[Told] = []  # since the deal
        self._verdict: Told = {}
        self._is_open = False  # the last play, to a challenge or to being shown

    def allows(self, faces: list[str], shown: bool) -> bool:
        """Whether the deck still has these cards for a play, or to be shown in place of the last."""
        earlier = self._plays[:-1] if shown else self._plays
        laid = Counter(faces + [face for play in earlier for face in play["cards"]])
        enough = all(laid[face] <= self._deck[face] for face in faces if face != "unknown")
        return enough and (len(faces) == 1 or "devil" not in faces)

    def could_deal(self, hands: Mapping[int, Counter[str]]) -> bool:
        are_whole = all(hand.total() == self._held(seat) for seat, hand in hands.items())
        return self.phase == "play" and are_whole and sum(hands.values(), Counter[str]()) <= self._deck

    def pack(self, seat: int) -> Counter[str]:
        return self._deck

    def facts(self, viewer: int | None) -> Told:
        facts: dict[str, object] = {
            "pulls": self._pulls,
            "to_pull": self.owing,
            "verdict": self._verdict if self.owing else None,
        }
        if self.phase not in ("play", "show", "pull"):
            return facts
        facts |= {"phase": self.phase, "table_card": self._table_card, "deck": dict(+self._deck)}
        facts |= {"swapped": self._table_card if self._deck["devil"] else None}
        if self._spoken:
            return {**facts, "claim": {"seat": self._plays[-1]["seat"]} if self._is_open else None}
        claims = [{"seat": play["seat"], "count": len(play["cards"])} for play in self._plays]
        return {
            **facts,
            "turn": self.turn,
            "hands": {seat: self._held(seat) for seat in self.living},
            "must_challenge": self._must_challenge,
            "claims": claims,
            "claim": claims[-1] if self._is_open else None,
            "own_plays": [card for play in self._plays if play["seat"] == viewer for card in play["cards"]],
        }

    def askable(self) -> Mapping[str, Sequence[int]]:
        return {
            "deal": self.living,
            "play": [self.turn] * (self.phase == "play" and not self._spoken),
            "show": [self._plays[-1]["seat"]] if self.phase in ("show", "pull") and self._is_open else [],
            "pull": self.owing[:1],
        }

    def _is_legal(self, move: Told) -> bool:
        seat, cards = move.get("seat"), move.get("cards", [])
        match move["do"], self.phase:
            case "table-card", "between rounds":
                return True
            case "play", "play" if seat == self.turn and not (self._spoken or self._must_challenge):
                return 1 <= len(cards) <= min(3, self._held(self.turn)) and self.allows(cards, shown=False)
            case "challenge", "play" if self._spoken:
                return move.get("accused") in set(self.living) - {seat}
            case "challenge", "play":
                return seat == self.turn and self._is_open and "accused" not in move
            case "show", "show" | "pull" if self._is_open and seat == (last := self._plays[-1])["seat"]:
                most = min(3, self._held(last["seat"]) + len(last["cards"]))
                return 1 <= len(cards) <= most and "unknown" not in cards and self.allows(cards, shown=True)
            case "pull", "pull":
                return seat == self.owing[0]
            case "misdeal", "play" | "show" | "pull":
                return self.phase == "play" or self._is_open
        return False

    def _trials(self, seat: int, rng: random.Random) -> Iterator[Told]:
        cards = rng.choices(rng.sample(_FACES, 2), k=rng.randrange(5))
        yield {"do": "play", "seat": seat, "cards": cards}
        yield {"do": "show", "seat": rng.choice(self.seats), "cards": cards}
        yield {"do": "challenge", "seat": seat}
        yield {"do": "challenge", "seat": seat, "accused": rng.choice(self.seats)}
        yield {"do": "pull", "seat": seat}

    def _follow(self, move: Told) -> list[Told]:
        match move["do"]:
            case "start":
                self._bullets = dict(zip(self.seats, move["bullets"], strict=True))
                return self._end_the_round(move["opener"])
            case "table-card":
                self._table_card, self._plays, self._is_open = move["card"], [], False
                decks, devils = 1 + (len(self.seats) > 4), self.rules["devil"] and len(self.living) >= 3
                self._deck = Counter(["queen", "king", "ace"] * 6 * decks + ["joker"] * 2 * decks)
                self._deck.update({self._table_card: -devils, "devil": devils})
                return [{**self._begin_a_round("play"), "table_card": self._table_card}]
            case "play":
                return self._play(move)
            case "challenge":
                return self._challenge(move)
            case "show":
                self._note({"cards shown again": self.owing})
                self._plays[-1] = move
                return self._judge()
        return self._pull(move["seat"])

    def _held(self, seat: int) -> int:
        return HAND - sum(len(play["cards"]) for play in self._plays if play["seat"] == seat)

    def _holders_after(self, seat: int) -> list[int]:
        return [each for each in self.following(seat) if self._held(each)]

    @property
    def _must_challenge(self) -> bool:
        return self.phase == "play" and not self._holders_after(self.turn)

    def _play(self, move: Told) -> list[Told]:
        seat, count = move["seat"], len(move["cards"])
        self._plays.append(move)
        self.turn, self._is_open = self._holders_after(seat)[0], True
        self._note(
            {
                f"play of {count}": True,
                "play with a card that did not read": "unknown" in move["cards"],
                "play that passes over an empty hand": self.turn != self.following(seat)[0],
            }
        )
        return [{"event": "played", "seat": seat, "count": count}]

    def _challenge(self, move: Told) -> list[Told]:
        self._note({"forced challenge": self._must_challenge, "spoken challenge": self._spoken})
        if self._spoken:
            self._plays = [{"seat": move["accused"], "cards": ["unknown"]}]
        self.phase, self.turn, self._is_open = "show", move["seat"], True
        challenged = {"event": "challenged", "seat": self.turn, "accused": self._plays[-1]["seat"]}
        return [challenged] if "unknown" in self._plays[-1]["cards"] else [challenged, *self._judge()]

    def _judge(self) -> list[Told]:
        accused, cards = self._plays[-1]["seat"], self._plays[-1]["cards"]
        verdict = rules.of_a_play(cards, self._table_card)
        others = (seat for seat in self._holders_after(self.turn) if seat != accused)
        self.phase = "pull"
        self.owing = {"lie": [accused], "truth": [self.turn], "devil": [self.turn, *others]}[verdict]
        self.kinds.append(f"verdict: {verdict}")
        found = {"accused": accused, "challenger": self.turn, "lie": verdict == "lie", "cards": cards}
        self._verdict = {"event": "verdict", **found}
        return [self._verdict]

    def _pull(self, seat: int) -> list[Told]:
        self.owing, self._is_open = self.owing[1:], False
        self._pulls[seat] += 1
        if dead := self._pulls[seat] == self._bullets[seat]:
            self.living.remove(seat)
        shot = {"event": "shot", "seat": seat, "dead": dead, "pulls": self._pulls[seat]}
        if self.owing:
            return [shot]
        if self._plays[-1]["cards"] == ["devil"]:
            return [shot, *self._end_the_round(self._plays[-1]["seat"])]
        then = self.rules["after_survival"]
        self._note({f"click, then {then}": not dead})
        self._note({"death that does not end the game": dead and len(self.living) > 1})
        if dead or then != "play-on":
            opener = seat if then == "redeal-loser-opens" and not dead else self.following(seat)[0]
            return [shot, *self._end_the_round(opener)]
        self.phase = "play"
        if self._spoken or not self._must_challenge:
            return [shot]
        self._plays = []
        self.kinds.append("second deal")
        return [shot, {"event": "dealt-again", "opener": self.turn}]
