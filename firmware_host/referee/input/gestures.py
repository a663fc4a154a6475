"""Makes presses, holds and the two-button chord out of buttons going down and up, and knows a faulty one."""

import math
from collections import defaultdict, deque

from msgspec import Struct, field

from firmware_host.model.cues import earliest
from firmware_host.model.inputs import HOLD, STUCK_AFTER, Button, Edge, Gesture

# All in seconds.
REPEAT = 0.18  # NEXT, while it is held
BLIP = 0.03  # no finger is down, or up, for less
_CHATTER, _CHATTER_WITHIN = 10, 1.0  # presses, which is faster than a finger drums
_CALM_AFTER = 3.0
_TRIES_APART = 0.15  # a player who keeps jabbing at a button that is ignored must not keep it so


class _Contact(Struct):
    down_since: float | None = None
    up_since: float = -math.inf
    holds_at: float | None = None
    spent: bool = False  # it became a hold or a chord, or is no press at all, so its release does nothing
    stuck: bool = False
    chatters_until: float | None = None
    downs: deque[float] = field(default_factory=lambda: deque(maxlen=_CHATTER))

    @property
    def sticks_at(self) -> float | None:
        return None if self.down_since is None or self.stuck else self.down_since + STUCK_AFTER

    def close(self, at: float) -> bool:
        """Says whether a finger did it."""
        goes_on = self.chatters_until and at - self.downs[-1] < _TRIES_APART
        self.downs.append(at)
        if goes_on or (len(self.downs) == _CHATTER and at - self.downs[0] <= _CHATTER_WITHIN):
            self.chatters_until = at + _CALM_AFTER
        self.down_since, self.holds_at = at, None
        self.spent = bool(self.chatters_until) or at - self.up_since < BLIP
        return not self.spent

    def open(self, at: float) -> float | None:
        """When it went down, if that makes a short press."""
        since = self.down_since
        self.down_since, self.up_since, self.holds_at, self.stuck = None, at, None, False
        return None if since is None or self.spent or at - since < BLIP else since


class Gestures:
    def __init__(self) -> None:
        self._contacts: dict[tuple[int, Button], _Contact] = defaultdict(_Contact)

    @property
    def wake_at(self) -> float | None:
        contacts = self._contacts.values()
        busy = [c for c in contacts if c.down_since is not None or c.chatters_until]
        return earliest(*(at for c in busy for at in (c.holds_at, c.sticks_at, c.chatters_until)))

    @property
    def faulty(self) -> list[tuple[int, Button]]:
        return sorted(key for key, c in self._contacts.items() if c.stuck or c.chatters_until)

    def is_held(self, seat: int, button: Button) -> bool:
        contact = self._contacts[seat, button]
        return contact.down_since is not None and (seat, button) not in self.faulty

    def edge(self, edge: Edge) -> Gesture | None:
        seat, button = edge.seat, edge.button
        contact = self._contacts[seat, button]
        if not edge.down:
            began = contact.open(edge.at)
            return None if began is None else Gesture(seat, button, began=began)
        if not contact.close(edge.at):
            return None
        if button == "liar":
            contact.spent = True
            return Gesture(seat, button, began=edge.at)
        other = self._contacts[seat, "ok" if button == "next" else "next"]
        if other.down_since is not None and not other.spent:
            other.holds_at, other.spent, contact.spent = None, True, True
            return Gesture(seat, "menu", began=other.down_since)
        contact.holds_at = edge.at + HOLD[button]
        return None

    def holds(self, now: float) -> list[Gesture]:
        held = []
        for (seat, button), contact in self._contacts.items():
            if contact.chatters_until and contact.chatters_until <= now:
                contact.chatters_until = None
            if contact.sticks_at is not None and contact.sticks_at <= now:
                contact.stuck, contact.spent, contact.holds_at = True, True, None
            if contact.holds_at is not None and contact.holds_at <= now:
                contact.holds_at = now + REPEAT if button == "next" else None
                held.append(Gesture(seat, button, held=True, began=contact.down_since, repeat=contact.spent))
                contact.spent = True
        return held
