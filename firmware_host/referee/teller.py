"""Remembers what has been shown and told, so that only changes go out."""

import math
from collections.abc import Callable, Hashable, Iterable

from engine.game import Event
from firmware_host.referee.cues import Cue, Show, Tell
from firmware_host.referee.view import View

#: Seconds. A press that comes sooner after a change was meant for what was on show before it.
REACTION_TIME = 0.3


class Teller:
    def __init__(self) -> None:
        self.views: dict[int, View] = {}
        self._told: dict[Hashable, tuple[Event | None, Hashable]] = {}
        self._on_show: dict[int, tuple[Hashable, float]] = {}

    def checkpoint(self) -> Callable[[float], None]:
        kept = dict(self.views), dict(self._told)

        def restore(_: float) -> None:
            self.views, self._told = kept

        return restore

    def show(self, views: Iterable[View]) -> list[Cue]:
        changed = [view for view in views if view != self.views.get(view.me.seat)]
        self.views |= {view.me.seat: view for view in changed}
        # A seat that the table waits for is the one that is looking, so its screen is sent first.
        return [Show(view) for view in sorted(changed, key=lambda view: view.green == "off")]

    def is_news(self, topic: Hashable, event: Event | None, key: Hashable = None) -> bool:
        """Under another `key`, the same event is news again."""
        before, self._told[topic] = self._told.get(topic, (None, None)), (event, key)
        return before != (event, key)

    def tell(self, topic: Hashable, event: Event, key: Hashable = None) -> list[Cue]:
        return [Tell(event)] if self.is_news(topic, event, key) else []

    def put_on_show(self, seat: int, showing: Hashable, now: float) -> bool:
        """`showing` is whatever a press would belong to. Says whether it has changed."""
        changed = seat not in self._on_show or showing != self._on_show[seat][0]
        if changed:
            self._on_show[seat] = (showing, now)
        return changed

    def seen_from(self, seat: int, showing: Hashable) -> float:
        """When a press can first have been meant for this."""
        on_show, since = self._on_show[seat]
        return since + REACTION_TIME if on_show == showing else math.inf
