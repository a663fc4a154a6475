"""Remembers what has been shown and told, so that only changes go out."""

from collections.abc import Hashable, Iterable, Mapping

from engine.game import Event
from firmware_host.model.cues import Display
from firmware_host.model.view import View


class Changes:
    """Its fields are replaced and never changed in place, so a shallow copy is a checkpoint."""

    def __init__(self) -> None:
        self.views: Mapping[int, View] = {}
        self._told: Mapping[Hashable, tuple[Event | None, Hashable]] = {}

    def show(self, views: Iterable[View]) -> list[Display]:
        changed = [view for view in views if view != self.views.get(view.me.seat)]
        self.views = {**self.views, **{view.me.seat: view for view in changed}}
        # A seat that the table waits for is the one that is looking, so its screen is sent first.
        return [Display(view) for view in sorted(changed, key=lambda view: view.green == "off")]

    def is_news(self, topic: Hashable, event: Event | None, key: Hashable = None) -> bool:
        """Under another `key`, the same event is news again."""
        if news := self._told.get(topic, (None, None)) != (event, key):
            self._told = {**self._told, topic: (event, key)}
        return news
