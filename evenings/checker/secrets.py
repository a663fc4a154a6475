"""Decides how a twin of the game differs in its secrets, and requires the same outputs of both.

So it need not know what an output holds: whatever tells the two apart has given a secret away.
"""

import random
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import takewhile

from evenings.checker.courses import Course, LiarsDeck, course_of
from evenings.checker.ledger import Broken, Told
from evenings.checker.true_cards import Card, TrueCards

SUSPENSE = 2.0  # seconds from a pull until its outcome may be known
_CHAMBERS = 6


class Secrets:
    def __init__(self, real: TrueCards, rng: random.Random) -> None:
        self._real, self._rng = real, rng
        self.other: Mapping[str, Card] = {}  # by id, the card that the twin has in its place
        self._same_seat = 0  # the twin shares its dice or hand, so that its view is compared
        self._holding_ok: set[int] = set()

    def shuffle(self, header: Told) -> None:
        """For a new twin of this game."""
        cards = self._real.cards_of(header)
        self.other = dict(zip((card.uid for card in cards), self._rng.sample(cards, len(cards)), strict=True))
        self._same_seat = self._rng.choice(header["seats"])

    def disguise(self, header: Told, entries: Sequence[Told]) -> list[Told]:
        """The game's entries, with all changed that is still secret after the last of them."""
        twin, moves = list(entries), [entry.get("move", {"do": ""}) for entry in entries]
        living, is_dealt = sorted(header["seats"]), {"type": "cards", "cards": "dealt"} in entries
        course, house = course_of(header, []), {e["seat"] for e in entries if e["type"] == "house-sits"}
        for at, (entry, move) in enumerate(zip(entries, moves, strict=True)):
            if is_dealt and move["do"]:
                course.after(move)
            match move["do"]:
                case "" if entry["type"] == "dealt":
                    self._deal_otherwise(twin, at, course, same={self._same_seat, *house})
                case "start" if "bullets" in move:
                    pulls = [each["seat"] for each in moves if each["do"] == "pull"]
                    bullets = map(self._other_bullet, move["bullets"], map(pulls.count, header["seats"]))
                    twin[at] = {**entry, "move": {**move, "bullets": list(bullets)}}
                case "play" | "show" if not is_dealt:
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
        return self._holding_ok - {self._same_seat} if game == "liars-dice" else set()

    def holding_the_same(self, header: Told, cards: str, seats: set[int]) -> set[int]:
        """Of these seats, those whose phones must get the same in both games."""
        with_secrets = header["seats"] if header["game"] == "liars-dice" or cards == "dealt" else ()
        return seats - (set(with_secrets) - {self._same_seat})

    def other_play(self, cards: Sequence[str], hand: Sequence[str], other: Sequence[str]) -> list[str] | None:
        """What a phone with the `other` hand sends in place of these cards, if anything can be as legal."""
        if sorted(hand) == sorted(other):
            return list(cards)
        if Counter(cards) - Counter(hand) or _is_mixed(cards):
            return ["unknown"] * len(cards)
        instead = _a_play(self._rng.sample(other, len(other)), len(cards))
        return None if _is_mixed(instead) else instead

    def _deal_otherwise(self, entries: list[Told], at: int, course: Course, same: Container[int]) -> None:
        """Changes that deal and the plays from it, but for the cards that have been turned over since."""
        later = takewhile(lambda to: entries[to]["type"] != "dealt", range(at + 1, len(entries)))
        laid = {to: move for to in later if "cards" in (move := entries[to].get("move", {}))}
        hands = {int(seat): list(hand) for seat, hand in entries[at]["hands"].items()}
        kept = {seat: hand if seat in same else [] for seat, hand in hands.items()}
        for to, move in list(laid.items()):
            if move["seat"] in same:
                del laid[to]
            elif move["do"] == "reveal" or _is_judged(entries[to + 1 :]):
                kept[move["seat"]] += laid.pop(to)["cards"]
        for seat, hand in kept.items():
            out = [card for each in kept.values() for card in each] if isinstance(course, LiarsDeck) else hand
            pack = list((course.pack(seat) - Counter(out)).elements())
            drawn = self._rng.sample(pack, len(hands[seat]) - len(hand))
            hand += drawn
            for to, move in (each for each in laid.items() if each[1]["seat"] == seat):
                cards = _a_play(drawn, len(move["cards"]))
                drawn = list((Counter(drawn) - Counter(cards)).elements())
                entries[to] = {**entries[to], "move": {**move, "cards": cards}}
        entries[at] = {**entries[at], "hands": {str(seat): hand for seat, hand in kept.items()}}

    def _other_bullet(self, bullet: int, pulls: int) -> int:
        """Where it can be, the next pull is as often fatal as not."""
        others = [chamber for chamber in range(pulls + 1, _CHAMBERS + 1) if chamber != bullet]
        if bullet <= pulls or not others:
            return bullet
        return others[0] if self._rng.random() < 0.5 else self._rng.choice(others)

    def _other_cup(self, seat: int, dice: Sequence[int]) -> list[int]:
        return [die if seat == self._same_seat else self._rng.randint(1, 6) for die in dice]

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


def _a_play(hand: Sequence[str], count: int) -> list[str]:
    """The Devil must be played alone, so it comes last."""
    return sorted(hand, key=lambda card: count > 1 and card == "devil")[:count]


def _is_mixed(cards: Sequence[str]) -> bool:
    return len(cards) > 1 and "devil" in cards


def _is_judged(later: Sequence[Told]) -> bool:
    """Whether a verdict turned a play or a roll over. Cards that are shown replace the play, unseen."""
    for entry in later:
        if entry.get("move", {}).get("do") in ("play", "show", "roll"):
            return False
        if reveals(entry):
            return True
    return False
