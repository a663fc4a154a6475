"""The journal as the checker has seen it grow. Whatever is announced must be in it first, and come once."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

Told = Mapping[str, Any]  # an entry, a move or an event

#: The table's own events, which are not stored, and the round, which is told again with the prompts.
_NOT_MOVES = {
    "ready",
    "prompt",
    "refused",
    "reader",
    "button",
    "recap",
    "notice",
    "menu",
    "time-up",
    "round",
    "house",
    "away",
}


class Broken(Exception):
    """A promise is. The kind is read, deal, verdict, turn, punishment, secret, lost, stuck or crash."""

    def __init__(self, kind: str, what: str) -> None:
        super().__init__(f"{kind}: {what}")
        self.kind = kind


class Ledger:
    def __init__(self) -> None:
        self.entries: list[Told] = []
        self.header: Told = {}
        self.game = ""
        self.rules: Told = {}
        self.cards = "tagged"
        self.seats: list[int] = []
        self.living: list[int] = []
        self.house: set[int] = set()
        self.moves: list[Told] = []  # of this game, without those that were taken back
        self.taken_back: list[Told] = []  # by the latest entry
        self.in_play = False
        self.won: dict[int, str] = {}  # the games that have a winner, by their number
        self._begun = 0
        self._to_announce: deque[Told] = deque()

    @property
    def plays_are_spoken(self) -> bool:
        return self.rules.get("plays") == "spoken"

    @property
    def dealt_to(self) -> set[int]:
        """The seats to which the table may deal."""
        return set(self.living) if self.cards == "dealt" else self.house

    @property
    def plays_taken_back(self) -> list[Told]:
        """In Liar's Deck. A spoken play goes with its call, however often it was shown."""
        return [each for each in self.taken_back if each["move"]["do"] != "show"]

    def stored(self, entry: Told) -> None:
        self.entries.append(entry)
        self.taken_back = []
        match entry["type"]:
            case "began":
                self.header = header = entry["header"]
                self.game, self.rules, self.seats = header["game"], header["rules"], header["seats"]
                self.living, self.moves, self.in_play = list(self.seats), [], True
                self._begun, self.house, self.cards = self._begun + 1, set(), "tagged"
            case "cards":
                self.cards = entry["cards"]
            case "house-sits":
                self.house.add(entry["seat"])
            case "moved":
                self.moves.append(entry)
                for event in entry["events"]:
                    self._follow(event)
            case "taken-back":
                self.moves, self.taken_back = self.moves[: -entry["moves"]], self.moves[-entry["moves"] :]
                self.in_play = True
                self.won.pop(self._begun, None)
                self._to_announce.append({"event": "undone"})
            case "ended":
                self.in_play = False
                self._to_announce.append({"event": "ended"})

    def announced(self, event: Told) -> None:
        if event["event"] in _NOT_MOVES:
            return
        due = self._to_announce.popleft() if self._to_announce else None
        if due is None or as_json(event) != due:
            raise Broken("lost", f"{event} is announced, and the next that is stored is {due}")

    def restarted(self) -> None:
        self._to_announce.clear()

    def events(self, kind: str) -> Iterator[Told]:
        """This game's, the latest first."""
        for entry in reversed(self.moves):
            yield from (event for event in reversed(entry["events"]) if event["event"] == kind)

    def since_the_deal(self) -> list[Told]:
        """The moves before the latest one, back to the deal that they belong to."""
        earlier = self.moves[:-1]
        for number in range(len(earlier), 0, -1):
            if any(event["event"] in ("round", "dealt-again") for event in earlier[number - 1]["events"]):
                return earlier[number:]
        return earlier

    def _follow(self, event: Told) -> None:
        if event["event"] != "round":
            self._to_announce.append(event)
        if event["event"] == "left" or event.get("dead"):
            self.living.remove(event["seat"])
        if event["event"] == "won":
            self.in_play, self.won[self._begun] = False, self.game


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    return [as_json(each) for each in value] if isinstance(value, list | tuple) else value
