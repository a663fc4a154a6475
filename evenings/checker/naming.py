"""Cards with no tags: the table must take just those that a phone sent, or that a panel had on its screen."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from evenings.checker.ledger import Broken, Ledger, Told


class Naming:
    def __init__(self, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._ledger, self._clock = ledger, clock
        self.named_at: dict[int, float] = defaultdict(float)
        self._named: dict[int, Sequence[str]] = {}
        self._on_screen: dict[int, Sequence[str]] = defaultdict(tuple)
        self._sent: dict[int, Sequence[str]] = {}  # in the input that the table is taking
        self._refused: dict[int, Sequence[str]] = {}  # the same, once the table has refused something

    def handling(self, sent: dict[int, Sequence[str]]) -> None:
        """The table takes its next input. It has taken the last, unless it has said otherwise."""
        self._named |= self._sent
        self._sent, self._refused = sent, {}

    def screen(self, seat: int, cards: Sequence[str]) -> None:
        self._on_screen[seat] = cards or self._on_screen[seat]

    def announced(self, event: Told) -> None:
        if event["event"] == "refused":
            self._sent, self._refused = {}, self._refused | self._sent
        elif event["event"] == "prompt" and event["cards"]:
            # Cards whose move could not be saved still count, and the table tries again.
            self.screen(event["seat"], self._refused.get(event["seat"], ()))
            self._named[event["seat"]] = self._on_screen[event["seat"]]
            self.named_at[event["seat"]] = self._clock()

    def stored(self, entry: Told) -> None:
        move = entry.get("move", {"do": ""})
        by_hand = {"plain": ("draw", "show", "reveal"), "dealt": ("play",)}.get(self._ledger.cards, ())
        if move["do"] in by_hand and (seat := move["seat"]) not in self._ledger.house:
            at_once = self._sent.get(seat, self._on_screen[seat])
            named = at_once if move["do"] in ("draw", "play") else self._named.get(seat, ())
            if sorted(named) != sorted(move.get("cards") or [move["card"]]):
                raise Broken("verdict", f"seat {seat} has named {named}, and the table takes {move}")
