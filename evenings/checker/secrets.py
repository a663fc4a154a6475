"""No face-down card, die or pull's outcome is on a screen or a page, in an event or in a sound too early."""

import re
from collections.abc import Callable, Iterator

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
        self._act, self._too_many, self._tunes = "", False, set[str]()  # within the cues of one input
        self._in_a_menu: set[int] = set()
        self._usual_tunes: dict[tuple[str, bool], set[str]] = {}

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
        self._pull, self._holding_ok, self._act, self._tunes = None, set(), "", set()
        self._in_a_menu = set()

    def button(self, seat: int, button: str, down: bool) -> None:
        if button == "ok":
            (self._holding_ok.add if down else self._holding_ok.discard)(seat)

    def announced(self, event: Told, words: str) -> None:
        if self._in_suspense and event["event"] not in ("refused", "reader", "button"):
            raise Broken("secret", f"{event} is told before the hammer falls")
        if event["event"] == "menu":  # it is on a screen too, and is checked there
            (self._in_a_menu.add if "page" in event else self._in_a_menu.discard)(event["seat"])
        elif event["event"] == "prompt":
            if event["step"] == "play":
                # Under a menu, no screen says whether the card is one too many.
                self._act = "card" if event["cards"] and event["seat"] not in self._in_a_menu else self._act
                self._table_card = next(self._ledger.events("round"))["table_card"]
        else:
            self._names_no_card(f"{event} {words}", "an event")
        if event["event"] == "played":
            self._act = "play"
        if "bullets" in event or "dice" in event:
            raise Broken("secret", f"{event} is told")

    def screen(self, view: Told) -> None:
        seat, words = view["me"]["seat"], " | ".join(_words_in(view))
        where = f"the screen of seat {seat}"
        self._too_many |= "Too many" in words
        if self._pull and self._in_suspense:
            if _OUTCOME.search(words) or (view["red"] == "on" and seat == self._pull["seat"]):
                raise Broken("secret", f"{where} has '{words}' before the hammer falls")
        elif self._table_card and view["fact"] != "Last verdict":
            # The table card is no secret in the header, as the picture, or in what a player claims.
            public = (f"{self._table_card}s".upper(), f"<{self._table_card}>")
            rest = {part: view[part] for part in view if "".join(_words_in(view[part])) not in public}
            if view["headline"] and "".join(_words_in(view["headline"])) == public[1]:
                rest["headline"] = view["headline"]
            self._names_no_card(" | ".join(_words_in(rest)), where)
        if self._ledger.game == "liars-dice":
            dice = [int(face) for face in _DIE.findall(words)]
            if len(dice) > 1 and (seat not in self._holding_ok or dice != self._cups.get(seat)):
                raise Broken("secret", f"{where} has '{words}'")
            if any(sorted(map(int, cup.split())) not in self._lifted for cup in _CUP.findall(words)):
                raise Broken("secret", f"{where} has '{words}', and no verdict has lifted those cups")

    def all_played(self) -> None:
        """The cues of one input. Every face-down card sounds alike, and so does every play."""
        if self._table_card and self._act and (tunes := self._tunes - {"chirp"}):
            usual = self._usual_tunes.setdefault((self._act, self._too_many), tunes)
            if tunes != usual:
                raise Broken("secret", f"a {self._act} sounds as {tunes}, and an earlier one as {usual}")
        self._act, self._too_many, self._tunes = "", False, set()

    def page(self, view: Told) -> None:
        """What onlookers are shown."""
        if self._pull and self._in_suspense:
            out = any(place["out"] for place in view["seats"] if place["seat"] == self._pull["seat"])
            if out or view["winner"] or view["revolver"] != "cocked":
                raise Broken("secret", f"the page has {view} before the hammer falls")
        middle = {**view["middle"]}
        if middle["headline"].lower() == f"{self._table_card}s" and middle["cards"] == (self._table_card,):
            del middle["headline"], middle["cards"]
        self._names_no_card(f"{middle} {view['seats']}", "the page")

    def sound(self, tune: str) -> None:
        self._tunes.add(tune)
        if self._in_suspense and tune in ("click", "bang", "out", "win"):
            raise Broken("secret", f"the buzzer plays {tune} before the hammer falls")

    def hammer(self, position: str) -> None:
        if self._in_suspense and position != "cock":
            raise Broken("secret", f"the hammer goes to {position} too early")

    @property
    def _in_suspense(self) -> bool:
        return self._pull is not None and self._clock() < self._pull_told_from

    def _names_no_card(self, words: str, where: str) -> None:
        if self._table_card:
            said = rf"\d {self._table_card}|table.card\W+(is the )?{self._table_card}"
            text = re.sub(said, "", _SAID_OF_THE_RULES.sub("", words.lower()))
            if _FACE.search(text) or _UID.search(words):
                raise Broken("secret", f"{where} has '{words}' while cards lie face down")


def _words_in(part: object) -> Iterator[str]:
    """Every text in a view, and every picture's name."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict) and "rows" in part:
        yield f"<{part['name']}>"
    elif isinstance(part, dict | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _words_in(each) if each else ()
