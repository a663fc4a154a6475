"""The course of each game, written again from its rules: who is punished, who is out, and who wins.

It is worked out from the moves alone, and never from what the table made of them.
"""

from collections import Counter

from evenings.checker import rules
from evenings.checker.ledger import Broken, Told

_HAND, _FATAL_DRINK, _COPIES, _WINNING_SCORE = 5, 2, 5, 5

#: The events that a course foretells.
CONSEQUENCES = {"shot", "poisoned", "paid", "dealt-again", "left", "won"}


class Course:
    def __init__(self, header: Told) -> None:
        self.rules, self.living = header["rules"], sorted(header["seats"])
        self.owing: list[int] = []  # the seats that have yet to be punished, in their order
        self.winner: int | None = None
        self._bids: list[Told] = []
        self._suffered: Counter[int] = Counter()  # pulls, or drinks

    def after(self, move: Told) -> list[Told]:
        """The consequences that this move must have."""
        do, consequences = move["do"], []
        if self.winner or (self.owing and do not in ("pull", "drink", "take", "show", "misdeal", "leave")):
            raise Broken(
                "punishment", f"{move} is made, with {self.owing} to punish and {self.winner} as winner"
            )
        if do == "bid":
            self._bids.append(move)
        elif do in ("misdeal", "leave"):
            self._end_the_round()
        else:
            consequences = self._follow(move)
        if do == "leave":
            self.living.remove(move["seat"])
            consequences.append({"event": "left", "seat": move["seat"]})
        self.winner = self.winner or (self.living[0] if len(self.living) == 1 else None)
        return consequences + [{"event": "won", "seat": self.winner}] * bool(self.winner)

    def _follow(self, move: Told) -> list[Told]:
        raise NotImplementedError

    def _end_the_round(self) -> None:
        self.owing, self._bids = [], []

    def _after(self, seat: int) -> list[int]:
        """The other living seats, counter-clockwise."""
        others = (each for each in self.living if each != seat)
        return sorted(others, key=lambda each: (each > seat, -each))

    def _suffer(self, seat: int, fatal: int) -> bool:
        if self.owing[:1] != [seat]:
            raise Broken("punishment", f"seat {seat} is punished, and it is the turn of {self.owing}")
        self.owing.pop(0)
        self._suffered[seat] += 1
        if dead := self._suffered[seat] == fatal:
            self.living.remove(seat)
        return dead


class LiarsDeck(Course):
    def __init__(self, header: Told) -> None:
        super().__init__(header)
        self._seats, self._bullets = header["seats"], dict[int, int]()
        self._table_card, self._deck, self._challenger = "", Counter[str](), 0
        self._plays: list[Told] = []  # since the deal

    def allows(self, faces: list[str], shown: bool) -> bool:
        """Whether the deck still has these cards for a play, or to be shown in place of the last."""
        earlier = self._plays[:-1] if shown else self._plays
        laid = Counter(faces + [face for play in earlier for face in play["cards"]])
        enough = all(laid[face] <= self._deck[face] for face in faces if face != "unknown")
        return enough and (len(faces) == 1 or "devil" not in faces)

    def _follow(self, move: Told) -> list[Told]:
        match move["do"]:
            case "start":
                self._bullets = dict(zip(self._seats, move["bullets"], strict=True))
            case "table-card":
                self._table_card, self._plays = move["card"], []
                decks, devils = 1 + (len(self._seats) > 4), self.rules["devil"] and len(self.living) >= 3
                self._deck = Counter(["queen", "king", "ace"] * 6 * decks + ["joker"] * 2 * decks)
                self._deck.update({self._table_card: -devils, "devil": devils})
            case "play":
                self._plays.append(move)
            case "challenge":
                self._challenger = move["seat"]
                if self.rules["plays"] == "spoken":
                    self._plays = [{"seat": move["accused"], "cards": ["unknown"]}]
                self._judge()
            case "show":
                self._plays[-1] = move
                self._judge()
            case "pull":
                return self._pull(move["seat"])
        return []

    def _holds_cards(self, seat: int) -> bool:
        return sum(len(play["cards"]) for play in self._plays if play["seat"] == seat) < _HAND

    def _judge(self) -> None:
        accused, cards = self._plays[-1]["seat"], self._plays[-1]["cards"]
        if "unknown" not in cards:
            others = (s for s in self._after(self._challenger) if s != accused and self._holds_cards(s))
            losers = {"lie": [accused], "truth": [self._challenger], "devil": [self._challenger, *others]}
            self.owing = losers[rules.of_a_play(cards, self._table_card)]

    def _pull(self, seat: int) -> list[Told]:
        dead = self._suffer(seat, fatal=self._bullets[seat])
        shot = {"event": "shot", "seat": seat, "dead": dead, "pulls": self._suffered[seat]}
        plays_on = (
            not dead and self._plays[-1]["cards"] != ["devil"] and self.rules["after_survival"] == "play-on"
        )
        if plays_on and list(filter(self._holds_cards, self.living)) == [self._challenger]:
            self._plays = []
            return [shot, {"event": "dealt-again", "opener": self._challenger}]
        return [shot]


class LiarsDice(Course):
    _dice: list[list[int]]

    def _follow(self, move: Told) -> list[Told]:
        seat = move.get("seat", 0)
        match move["do"]:
            case "roll":
                self._dice, self._bids = move["dice"], []
            case "challenge":
                self.owing = [self._bids[-1]["seat"] if self._surplus() < 0 else seat]
            case "spot-on":
                self.owing = [seat] if self._surplus() else self._after(seat)
            case "drink":
                return [{"event": "poisoned", "seat": seat, "dead": self._suffer(seat, _FATAL_DRINK)}]
        return []

    def _surplus(self) -> int:
        bid = self._bids[-1]
        return rules.dice_showing(bid["face"], self._dice, self.rules["wild_ones"]) - int(bid["count"])


class WhyYouLying(Course):
    def __init__(self, header: Told) -> None:
        super().__init__(header)
        self._challenger = self._payee = 0
        self._hands: list[list[str]] = []
        self._paid: Counter[tuple[int, str]] = Counter()  # by loser and animal
        self._scores: Counter[int] = Counter()

    def _follow(self, move: Told) -> list[Told]:
        match move["do"]:
            case "challenge":
                self._challenger, self._hands = move["seat"], []
            case "reveal":
                self._hands.append(move["cards"])
                return self._judge() if len(self._hands) == len(self.living) else []
            case "take":
                if move["seat"] != self._payee or not self.owing or not self._has(move["card"]):
                    raise Broken("punishment", f"{move}, though {self.owing} owes seat {self._payee}")
                return self._pay(move["card"])
        return []

    def _judge(self) -> list[Told]:
        bids = self._bids[-1:] if self.rules["bidding"] == "spoken" else self._bids
        lie = rules.of_the_hands([face for hand in self._hands for face in hand], bids)["lie"]
        bidder = bids[-1]["seat"]
        self.owing, self._payee = ([bidder], self._challenger) if lie else ([self._challenger], bidder)
        card = next(filter(self._has, (bids[-1]["animal"], "mascot")), None)
        return self._pay(card) if card else []

    def _has(self, animal: str) -> bool:
        return self._paid[self.owing[0], animal] < _COPIES

    def _pay(self, card: str) -> list[Told]:
        loser = self.owing[0]
        self._paid[loser, card] += 1
        self._scores[self._payee] += 1
        self.winner = self._payee if self._scores[self._payee] == _WINNING_SCORE else None
        self._end_the_round()
        return [{"event": "paid", "loser": loser, "winner": self._payee, "card": card}]


_COURSES = {"liars-deck": LiarsDeck, "liars-dice": LiarsDice, "why-you-lying": WhyYouLying}


def course_of(header: Told, entries: list[Told]) -> Course:
    course = _COURSES[header["game"]](header)
    for entry in entries:
        if "move" in entry:
            course.after(entry["move"])
    return course
