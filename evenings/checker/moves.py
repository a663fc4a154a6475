"""Every move is legal, is asked of the right seat, and leads to what the rules say. Its kind is counted."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from evenings.checker.courses import COURSES, Course, course_of
from evenings.checker.ledger import Broken, Ledger, Told, as_json

#: By event, step or fact, the promise that a wrong one breaks. Any other breaks that of the turns.
_PROMISES = {
    **dict.fromkeys(("verdict", "spot-on", "showdown"), "verdict"),
    **dict.fromkeys(("shot", "poisoned", "paid", "left", "won", "pull", "drink", "take"), "punishment"),
    **dict.fromkeys(("living", "winner", "pulls", "to_pull", "drinks", "to_drink", "scores"), "punishment"),
}


def never_made(made: Mapping[tuple[str, str], int], game: str) -> list[str]:
    return [kind for kind in COURSES[game].KINDS if (game, kind) not in made]


class Moves:
    def __init__(self, ledger: Ledger, rng: random.Random) -> None:
        self._ledger, self._rng = ledger, rng
        self.course: Course | None = None
        self.made: Counter[tuple[str, str]] = Counter()  # by game and kind
        self._callers: Sequence[int] = ()  # who called together, while the table waits for the bid

    def stored(self, entry: Told) -> None:
        ledger = self._ledger
        if entry["type"] in ("began", "taken-back"):
            self.course = course_of(ledger.header, ledger.moves)
        if entry["type"] == "taken-back":
            reveal = any(each["move"]["do"] == "reveal" for each in ledger.taken_back)
            self.made[ledger.game, "reveal taken back" if reveal else "take-back"] += 1
        elif entry["type"] == "moved" and self.course:
            self._follow(self.course, entry["move"], entry["events"])
        if entry.get("move", {}).get("do") != "bid":
            pause = entry.get("pause") or {}
            self._callers = pause["seats"] if pause.get("step") in ("which", "called") else ()

    def shown(
        self, moves: int, sight_of: Callable[[int | None], Told], allows: Callable[[Told], bool]
    ) -> None:
        """Screens and pages are drawn from a viewer's sight. `allows` asks the engine about a move."""
        if (course := self.course) is None:
            return
        if moves != len(self._ledger.moves):
            raise Broken("lost", f"the game has had {moves} moves, and {len(self._ledger.moves)} are stored")
        sight = as_json(sight_of(viewer := self._rng.choice((None, *course.seats))))
        for name, due in {"living": course.living, "winner": course.winner, **course.facts(viewer)}.items():
            if not _holds(found := sight[name], due):
                raise Broken(_PROMISES.get(name, "turn"), f"{name} is shown as {found}, and must be {due}")
        for move in course.trials(self._rng):
            if allows(move) != (legal := course.is_legal(move)):
                raise Broken("turn", f"the engine would {'refuse' if legal else 'allow'} {move}")

    def announced(self, event: Told) -> None:
        if event["event"] == "prompt" and self.course:
            askable = self.course.askable().get(event["step"], [event["seat"]])
            if event["seat"] not in askable:
                raise Broken(
                    _PROMISES.get(event["step"], "turn"), f"{event}, and it is the turn of {askable}"
                )

    def _follow(self, course: Course, move: Told, events: Sequence[Told]) -> None:
        if not course.is_legal(move):
            raise Broken(_PROMISES.get(move["do"], "turn"), f"{move} is made, and the rules forbid it")
        foretold = course.after(move)
        for found, due in zip_longest(events, foretold, fillvalue=dict[str, str]()):
            if not (due and _holds(found, due)):
                promise = _PROMISES.get((due or found)["event"], "turn")
                raise Broken(promise, f"{move} must lead to {foretold}, and leads to {events}")
        self.made.update((self._ledger.game, kind) for kind in course.kinds)
        if move["do"] == "challenge" and len(self._callers) > 1:
            self.made[self._ledger.game, "challenge by several together"] += 1
            nearest = next(seat for seat in course.following(foretold[0]["accused"]) if seat in self._callers)
            if move["seat"] != nearest:
                raise Broken("turn", f"{self._callers} called together, and {move} is not the nearest's")


def _holds(found: object, due: object) -> bool:
    """The table may tell more than the checker has worked out."""
    if isinstance(found, Mapping) and isinstance(due, Mapping):
        return all(_holds(found.get(key), value) for key, value in due.items())
    if isinstance(found, list) and isinstance(due, list):
        return len(found) == len(due) and all(map(_holds, found, due))
    return found == due
