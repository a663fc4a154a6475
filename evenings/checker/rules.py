"""The verdicts of the three games, written again from their rules."""

from collections.abc import Sequence
from typing import Any

from evenings.checker.ledger import Told

ANIMALS = ("mascot", "rabbit", "chicken", "fish", "spider", "cricket")  # lowest first
_FIGURES = {
    "wings": {"chicken": 2, "cricket": 4},
    "legs": {"mascot": 2, "chicken": 2, "rabbit": 4, "cricket": 6, "spider": 8},
    "cards": dict.fromkeys(ANIMALS, 5),
}


def figure(animal: str, name: str, settings: Told) -> int:
    """Its wings, its legs or its cards in a deck."""
    return int(settings["animals"].get(animal, {}).get(name, _FIGURES[name].get(animal, 0)))


def of_a_play(faces: Sequence[str], table_card: str) -> str:
    if list(faces) == ["devil"]:
        return "devil"
    return "lie" if set(faces) - {table_card, "joker", "devil"} else "truth"


def of_the_hands(faces: Sequence[str], bids: Sequence[Told], settings: Told) -> dict[str, Any]:
    """`bids` are the round's, and the last one is challenged."""
    bid = bids[-1]
    counting = {bid["animal"]} if any(each["why_you_lying"] for each in bids) else {bid["animal"], "mascot"}
    found = {"count": sum(face in counting for face in faces)}
    if "kind" in bid:
        found["total"] = sum(figure(face, bid["kind"], settings) for face in faces)
    return {"accused": bid["seat"], "lie": any(found[part] < bid[part] for part in found), **found}


def dice_showing(face: int, cups: Sequence[Sequence[int]], wild_ones: bool) -> int:
    return sum(cup.count(each) for cup in cups for each in {face, 1 if wild_ones else face})
