"""Which ids have reached the host for each seat since it was last asked for cards, as seen on the wires."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterable, Mapping

from evenings.checker.ledger import Broken, Told

LOOKS = 6  # at each pad, in a drum roll
_LONGEST_LOOK = 30.0  # seconds, on a noisy line


class Reads:
    def __init__(self, cards: Container[str], clock: Callable[[], float]) -> None:
        self.surely: dict[int, set[str]] = defaultdict(set)
        self.perhaps: dict[int, set[str]] = defaultdict(set)  # those too, and garbled or untimely ones
        self.named: Counter[int] = Counter()  # times that the count rose as the seat's menu closed
        self.read_on: dict[int, int] = {}  # by seat, the pad that counted its latest card
        self.sent_to: dict[int, tuple[int | None, float]] = {}  # by seat, the pad to use, and since when
        self.ok_at: dict[int, float] = defaultdict(float)  # when the seat last let go of OK
        self.polled: Container[int] = ()
        self.counted_at: dict[int, float] = defaultdict(float)
        self.looks: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=LOOKS))  # when they began
        self.prompts: dict[int, tuple[str, int]] = defaultdict(lambda: ("", 0))
        self._cards, self._clock = cards, clock
        self._on_the_wire: dict[tuple[int, str], float] = defaultdict(lambda: -math.inf)
        self._since: dict[int, float] = defaultdict(float)
        self._reporting: int | None = None

    def pads_for(self, pads: Mapping[int, int | None]) -> None:
        """By seat, as the table tells them."""
        for seat, pad in pads.items():
            if seat not in self.sent_to or self.sent_to[seat][0] != pad:
                self.sent_to[seat] = pad, self._clock()

    def reported(self, pad: int, uids: Iterable[str], began: float) -> None:
        """By a driver. It may make a ghost of noise, but never one of the cards."""
        self.looks[pad].append(began)
        for uid in uids:
            if uid in self._cards and self._on_the_wire[pad, uid] < self._clock() - _LONGEST_LOOK:
                raise Broken("read", f"the driver of pad {pad} reports the card {uid}, which was not there")

    def handling(self, pad: int | None) -> None:
        """The table takes its next input: a report from that pad, or anything else."""
        self._reporting = pad

    def note(self, pad: int, uid: str, began: float, whole: bool, seats: Iterable[int]) -> None:
        """`seats` are those that are told to use this pad."""
        self._on_the_wire[pad, uid] = self._clock()
        for seat in seats:
            self.perhaps[seat].add(uid)
            if whole and began > self._since[seat]:
                self.surely[seat].add(uid)

    def announced(self, event: Told) -> None:
        if event["event"] == "prompt":
            seat = event["seat"]
            if event["cards"] > self.prompts[seat][1]:
                self.counted_at[seat] = self._clock()
                if self._reporting:
                    self.read_on[seat] = self._reporting
            self.prompts[seat] = event["step"], event["cards"]
            if not event["cards"]:
                self.surely[seat], self.perhaps[seat], self._since[seat] = set(), set(), self._clock()
                self.named[seat] = 0
                self.read_on.pop(seat, None)
        elif event["event"] == "menu" and "page" not in event:
            self.named[event["seat"]] += self.counted_at[event["seat"]] == self._clock()
        elif event["event"] == "reader":  # a seat may have been sent to a pad in the middle of a frame
            self._since.update(dict.fromkeys(self._since, self._clock()))

    def button(self, seat: int, button: str, down: bool) -> None:
        """NEXT also throws away a look that is under way, and with no card counted no prompt says so."""
        if button == "next" and not down and not self.prompts[seat][1]:
            self._since[seat] = self._clock()
        elif button == "ok" and not down:
            self.ok_at[seat] = self._clock()
