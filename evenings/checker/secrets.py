"""No face-down card, die or pull's outcome is on a screen or a page, in an event or in a sound too early."""

import re
from collections.abc import Callable

from evenings.checker.ledger import Broken, Ledger, Told

_SUSPENSE = 2.0  # seconds from a pull until the hammer falls

_UID = re.compile("[0-9A-F]{8}")
_FACE = re.compile(r"\b(queen|king|ace|joker|devil)s?\b")
_SAID_OF_THE_RULES = re.compile("jokers count too|devil (in|out)|with the devil")
_OUTCOME = re.compile(r"BANG|click|OUT!|\bwins?\b|\blives?\b")
_DIE, _CUP = re.compile(r"<die (\d)>"), re.compile(r"<dice ([\d ]+)>")


class Secrets:
    def __init__(self, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._ledger, self._clock = ledger, clock
        self._table_card: str | None = None  # while cards lie face down
        self._pull: Told | None = None
        self._pull_told_from = 0.0
        self._cups: dict[int, list[int]] = {}  # while they are secret
        self._lifted: list[list[int]] = []  # at the last verdict
        self._holding_ok: set[int] = set()

    def stored(self, entry: Told) -> None:
        move = entry.get("move", {})
        if move.get("do") == "roll":
            self._cups = dict(zip(self._ledger.living, map(sorted, move["dice"]), strict=True))
        if entry["type"] in ("began", "ended") or move.get("do") in ("challenge", "misdeal", "leave"):
            self._table_card = None
        for event in entry.get("events", ()):
            if event["event"] in ("shot", "poisoned"):
                self._pull, self._pull_told_from = event, self._clock() + _SUSPENSE
            elif event["event"] in ("verdict", "spot-on"):
                self._lifted = list(self._cups.values())

    def restarted(self) -> None:
        self._pull, self._holding_ok = None, set()

    def button(self, seat: int, button: str, down: bool) -> None:
        if button == "ok":
            (self._holding_ok.add if down else self._holding_ok.discard)(seat)

    def announced(self, event: Told, words: str) -> None:
        if self._in_suspense and event["event"] not in ("refused", "reader", "button"):
            raise Broken("secret", f"{event} is told before the hammer falls")
        if event["event"] == "prompt":
            if event["step"] == "play":
                self._table_card = next(self._ledger.events("round"))["table_card"]
        elif event["event"] != "menu":  # it is on a screen too, and is checked there
            self._names_no_card(f"{event} {words}", "an event")
        if "bullets" in event or "dice" in event:
            raise Broken("secret", f"{event} is told")

    def screen(self, seat: int, title: str, words: str, red: str) -> None:
        where = f"the screen of seat {seat}"
        if self._pull and self._in_suspense:
            if _OUTCOME.search(words) or (red == "on" and seat == self._pull["seat"]):
                raise Broken("secret", f"{where} has '{words}', red {red}, before the hammer falls")
        elif title != "Last verdict":
            self._names_no_card(words, where)
        if self._ledger.game == "liars-dice":
            dice = [int(face) for face in _DIE.findall(words)]
            if len(dice) > 1 and (seat not in self._holding_ok or dice != self._cups.get(seat)):
                raise Broken("secret", f"{where} has '{words}'")
            if any(sorted(map(int, cup.split())) not in self._lifted for cup in _CUP.findall(words)):
                raise Broken("secret", f"{where} has '{words}', and no verdict has lifted those cups")

    def page(self, view: Told) -> None:
        """What onlookers are shown."""
        if self._pull and self._in_suspense:
            out = any(place["out"] for place in view["seats"] if place["seat"] == self._pull["seat"])
            if out or view["winner"] or view["revolver"] != "cocked":
                raise Broken("secret", f"the page has {view} before the hammer falls")
        self._names_no_card(f"{view['middle']} {view['seats']}", "the page")

    def sound(self, tune: str) -> None:
        if self._in_suspense and tune in ("click", "bang", "out", "win"):
            raise Broken("secret", f"the buzzer plays {tune} before the hammer falls")

    def hammer(self, position: str) -> None:
        if self._in_suspense and position != "cock":
            raise Broken("secret", f"the hammer goes to {position} too early")

    @property
    def _in_suspense(self) -> bool:
        return self._pull is not None and self._clock() < self._pull_told_from

    def _names_no_card(self, words: str, where: str) -> None:
        """The table card is no secret, and its picture stands beside the words, never among them."""
        if self._table_card:
            text = _SAID_OF_THE_RULES.sub("", words.lower())
            named = set(_FACE.findall(text))
            if named - {self._table_card} or f"<{self._table_card}>" in text or _UID.search(words):
                raise Broken("secret", f"{where} has '{words}' while cards lie face down")
