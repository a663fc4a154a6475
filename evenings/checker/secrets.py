"""Decides how a twin of the game differs in its secrets, and requires the same outputs of both.

So it need not know what an output holds: whatever tells the two apart has given a secret away.
"""

import random
from collections.abc import Mapping, Sequence

from evenings.checker.courses import LiarsDeck, course_of
from evenings.checker.ledger import Broken, Told
from evenings.checker.true_cards import Card, TrueCards

SUSPENSE = 2.0  # seconds from a pull until its outcome may be known
_CHAMBERS = 6


class Secrets:
    def __init__(self, real: TrueCards, rng: random.Random) -> None:
        self._real, self._rng = real, rng
        self.other: Mapping[str, Card] = {}  # by id, the card that the twin has in its place
        self._same_cup: int | None = None  # the seat whose dice the twin shares, so that its peek is compared
        self._holding_ok: set[int] = set()

    def shuffle(self, header: Told) -> None:
        """For a new twin of this game."""
        cards = self._real.cards_of(header)
        self.other = dict(zip((card.uid for card in cards), self._rng.sample(cards, len(cards)), strict=True))
        self._same_cup = self._rng.choice(header["seats"])

    def disguise(self, header: Told, entries: Sequence[Told]) -> list[Told]:
        """The game's entries, with all changed that is still secret after the last of them."""
        twin, moves = list(entries), [entry.get("move", {"do": ""}) for entry in entries]
        living = sorted(header["seats"])
        for at, (entry, move) in enumerate(zip(entries, moves, strict=True)):
            match move["do"]:
                case "start" if "bullets" in move:
                    pulls = [each["seat"] for each in moves if each["do"] == "pull"]
                    bullets = map(self._other_bullet, move["bullets"], map(pulls.count, header["seats"]))
                    twin[at] = {**entry, "move": {**move, "bullets": list(bullets)}}
                case "play" | "show":
                    twin[at] = self._other_play(entry, move["do"] == "show" or _is_judged(entries[at + 1 :]))
                case "roll" if not _is_judged(entries[at + 1 :]):
                    dice = list(map(self._other_cup, living, move["dice"]))
                    twin[at] = {**entry, "move": {**move, "dice": dice}}
            gone = [e["seat"] for e in entry.get("events", ()) if e["event"] == "left" or e.get("dead")]
            living = [seat for seat in living if seat not in gone]
        return twin

    def button(self, seat: int, button: str, down: bool) -> None:
        if button == "ok":
            (self._holding_ok.add if down else self._holding_ok.discard)(seat)

    def restarted(self) -> None:
        self._holding_ok = set()

    def peeking(self, game: str) -> set[int]:
        """The seats whose screens may differ just now."""
        return self._holding_ok - {self._same_cup} if game == "liars-dice" else set()

    def holding_the_same(self, game: str, seats: set[int]) -> set[int]:
        """Of these seats, those whose phones must get the same in both games."""
        return seats & {self._same_cup} if game == "liars-dice" else seats

    def _other_bullet(self, bullet: int, pulls: int) -> int:
        """Where it can be, the next pull is as often fatal as not."""
        others = [chamber for chamber in range(pulls + 1, _CHAMBERS + 1) if chamber != bullet]
        if bullet <= pulls or not others:
            return bullet
        return others[0] if self._rng.random() < 0.5 else self._rng.choice(others)

    def _other_cup(self, seat: int, dice: Sequence[int]) -> list[int]:
        return [die if seat == self._same_cup else self._rng.randint(1, 6) for die in dice]

    def _other_play(self, entry: Told, face_up: bool) -> Told:
        """Even cards that are face up get other ids, so that the twin finds the same ones played already."""
        others = [self.other.get(tag["uid"], Card(tag["uid"], "", tag["card"])) for tag in entry["tags"]]
        cards = entry["move"]["cards"] if face_up else [card.face for card in others]
        tags = [
            {**t, "uid": o.uid, "card": face} for t, o, face in zip(entry["tags"], others, cards, strict=True)
        ]
        return {**entry, "move": {**entry["move"], "cards": cards}, "tags": tags}


def reveals(entry: Told) -> bool:
    return any(event["event"] in ("verdict", "spot-on") for event in entry.get("events", ()))


def is_impossible(header: Told, entries: list[Told], faces: list[str], shown: bool) -> bool:
    """The rules have such cards refused, which tells something of those that lie face down."""
    course = course_of(header, entries)
    return isinstance(course, LiarsDeck) and bool(faces) and not course.allows(faces, shown)


def require_alike(real: Mapping[str, bytes], twin: Mapping[str, bytes]) -> None:
    """Each has its outputs by name, as JSON."""
    for name in real:
        if real[name] != twin[name]:
            at = next(
                (at for at, (a, b) in enumerate(zip(real[name], twin[name], strict=False)) if a != b), 0
            )
            ours, theirs = (
                each[name][max(0, at - 80) : at + 80].decode(errors="ignore") for each in (real, twin)
            )
            raise Broken("secret", f"{name} has ...{ours}..., and with other secrets ...{theirs}...")


def _is_judged(later: Sequence[Told]) -> bool:
    """Whether a verdict turned a play or a roll over. Cards that are shown replace the play, unseen."""
    for entry in later:
        if entry.get("move", {}).get("do") in ("play", "show", "roll"):
            return False
        if reveals(entry):
            return True
    return False
