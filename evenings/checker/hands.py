"""The hands that the table deals: each is possible, is dealt once, and is shown to its own phone as it is."""

from collections import Counter
from collections.abc import Mapping, Sequence

from evenings.checker.courses import Course
from evenings.checker.ledger import Broken, Ledger, Told

_GATHER_THE_CARDS = {"round", "dealt-again", "misdealt", "left", "won"}  # events

Held = Mapping[int, Counter[str]]  # by seat


class Hands:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._held: Held = {}
        self._before: list[Held] = []  # each move
        self._dealt_after = 0  # so many moves
        self._changed_hands: set[int] = set()  # seats, since the deal and without their own OK

    def stored(self, entry: Told, course: Course | None) -> None:
        match entry["type"]:
            case "began":
                self._held, self._before, self._dealt_after = {}, [], 0
            case "dealt" if not any(entry["hands"].values()):
                self._take_away(set(map(int, entry["hands"])))
            case "dealt" if course:
                self._deal({int(seat): Counter(hand) for seat, hand in entry["hands"].items()}, course)
            case "moved":
                self._before.append(self._held)
                self._put_down(entry["move"])
                if _GATHER_THE_CARDS & {event["event"] for event in entry["events"]}:
                    self._held, self._changed_hands = {}, set()
            case "taken-back":
                moves = len(self._ledger.moves)
                if moves < self._dealt_after:
                    raise Broken("deal", f"{entry} takes a deal back")
                self._held, self._before = self._before[moves], self._before[:moves]

    def has_a_new_phone(self, seat: int) -> None:
        """Without its own OK. Even an empty hand counts, since a take-back would fill it again."""
        self._changed_hands |= {seat} & self._held.keys()

    def shown(self, seat: int, hand: Sequence[str]) -> None:
        """On that seat's phone."""
        due = self._held.get(seat, Counter()) if self._ledger.cards == "dealt" else Counter()
        if Counter(hand) != due:
            raise Broken("deal", f"seat {seat} has {due}, and its phone shows {hand}")
        if hand and seat in self._changed_hands:
            raise Broken("secret", f"a phone has taken seat {seat}, and is shown the hand of the last one")

    def _deal(self, hands: Held, course: Course) -> None:
        if again := hands.keys() & self._held.keys():
            raise Broken("deal", f"the seats {again} have their hands, and are dealt {hands}")
        if real := hands.keys() - self._ledger.dealt_to:
            raise Broken("deal", f"the seats {real} hold real cards, and are dealt {hands}")
        if not course.could_deal(hands):
            raise Broken("deal", f"{hands} cannot be dealt from the deck")
        self._held, self._dealt_after = {**self._held, **hands}, len(self._before)

    def _take_away(self, seats: set[int]) -> None:
        """From new phones, while a pull holds up the misdeal."""
        if seats - self._changed_hands:
            raise Broken("deal", f"the seats {seats} have kept their phones, and lose their hands")
        self._held = {**self._held, **{seat: Counter() for seat in seats}}

    def _put_down(self, move: Told) -> None:
        seat, cards = move.get("seat", 0), Counter[str](move.get("cards", ()))
        if move["do"] in ("play", "reveal") and (seat in self._held or self._ledger.cards == "dealt"):
            if cards - self._held.get(seat, Counter()):
                raise Broken("deal", f"{move} is made with the hand {self._held.get(seat)}")
            if self._changed_hands:
                raise Broken("secret", f"the round goes on, though phones have taken {self._changed_hands}")
            self._held = {**self._held, seat: self._held[seat] - cards}
