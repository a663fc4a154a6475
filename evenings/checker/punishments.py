"""At every pull and drink, the hammer and the buzzer agree with what is told."""

from evenings.checker.ledger import Broken, Told

_OUTCOME_TUNES = ("click", "bang", "out")


class Punishments:
    def __init__(self) -> None:
        self._servo = self._mute = self._family = False
        self._due: dict[str, str] = {}  # for a pull that has yet to be told: by part, what it must do

    def settings(self, servo: bool, mute: bool, family: bool) -> None:
        self._servo, self._mute, self._family = servo, mute, family

    def stored(self, entry: Told) -> None:
        for event in entry.get("events", ()):
            if "dead" in event:
                self._expect_a_pull(event["dead"])

    def announced(self, event: Told) -> None:
        if event["event"] in ("shot", "poisoned") and self._due:
            raise Broken("punishment", f"{event} is told without {self._due}")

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
