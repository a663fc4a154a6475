"""Every pull, drink, payment, death and win is the one that the rules give, and the revolver agrees."""

from collections.abc import Sequence

from evenings.checker.courses import CONSEQUENCES, Course, course_of
from evenings.checker.ledger import Broken, Ledger, Told

_OUTCOME_TUNES = ("click", "bang", "out")


class Punishments:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._course: Course | None = None
        self._servo = self._mute = self._family = False
        self._due: dict[str, str] = {}  # for a pull that has yet to be told: by part, what it must do

    def settings(self, servo: bool, mute: bool, family: bool) -> None:
        self._servo, self._mute, self._family = servo, mute, family

    def stored(self, entry: Told) -> None:
        if entry["type"] in ("began", "taken-back"):
            self._course = course_of(self._ledger.header, self._ledger.moves)
        elif entry["type"] == "moved" and self._course:
            due = self._course.after(entry["move"])
            if due != (found := [event for event in entry["events"] if event["event"] in CONSEQUENCES]):
                raise Broken("punishment", f"{entry['move']} must lead to {due}, and leads to {found}")
            if due and "dead" in due[0]:
                self._expect_a_pull(due[0]["dead"])

    def shown(self, living: Sequence[int], winner: int | None) -> None:
        """As every screen and page is told to draw the game."""
        if (course := self._course) and (sorted(living), winner) != (course.living, course.winner):
            raise Broken(
                "punishment",
                f"{living} are shown in and {winner} as winner, not {course.living} and {course.winner}",
            )

    def announced(self, event: Told) -> None:
        if event["event"] in ("shot", "poisoned") and self._due:
            raise Broken("punishment", f"{event} is told without {self._due}")
        asked = event["event"] == "prompt" and event["step"] in ("pull", "drink")
        if asked and self._course and self._course.owing[:1] != [event["seat"]]:
            raise Broken("punishment", f"{event}, and it is the turn of {self._course.owing}")

    def hammer(self, position: str) -> None:
        if position != "cock":
            self._require("hammer", position)

    def sound(self, tune: str) -> None:
        if tune in _OUTCOME_TUNES:
            self._require("buzzer", tune)

    def restarted(self) -> None:
        self._due = {}

    def _expect_a_pull(self, fatal: bool) -> None:
        bang = fatal and not self._family
        self._due = {"hammer": "bang" if bang else "click"} if self._servo else {}
        if not self._mute:
            self._due["buzzer"] = "bang" if bang else "out" if fatal else "click"

    def _require(self, part: str, does: str) -> None:
        if does != (due := self._due.pop(part, "nothing")):
            raise Broken("punishment", f"the {part} gives {does}, and the rules call for {due}")
