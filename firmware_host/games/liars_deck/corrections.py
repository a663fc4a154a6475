"""A play whose cards were shown again is told once, as it really was."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

Told = Mapping[str, Any]


def corrected(events: Iterable[Told]) -> Iterator[Told]:
    """Without the verdicts that were replaced. A play that was called has the cards of its last verdict."""
    latest: dict[str, Told] = {}  # a play, its call and its verdict, so far
    for event in events:
        if event["event"] not in ("challenged", "verdict"):
            yield from latest.values()
            latest = {}
        if event["event"] == "verdict" and "played" in latest:
            latest["played"] = {**latest["played"], "count": len(event["cards"]), "cards": event["cards"]}
        latest[event["event"]] = event
    yield from latest.values()
