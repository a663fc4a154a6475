"""The bids of a finished game. A bluff is a bid that the revealed hands did not bear out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.phrases import _
from firmware_host.games.why_you_lying.words import counted
from firmware_host.model.entries import Moved
from firmware_host.model.game import Claim

Told = Mapping[str, Any]

_LIMBS_TO_A_CARD = 4  # about, to weigh a total that is short against a count that is


def claims(moved: Sequence[Moved], rules: Told) -> list[Claim]:
    spoken = rules.get("bidding") == "spoken"
    found, bids, cards = list[Claim](), list[Told](), list[str]()
    for event in (event for entry in moved for event in entry.events):
        match event["event"]:
            case "round":
                bids, cards = [], []
            case "bid":
                bids.append(event)
            case "revealed":
                cards += event["cards"]
            case "verdict":
                found += _passed(bids[:-1], cards, event.get("total", 0))
                found.append(
                    Claim(
                        event["accused"], event["lie"], challenger=event["challenger"], needed_a_call=spoken
                    )
                )
    return found


def _passed(bids: Sequence[Told], cards: Sequence[str], total: int) -> Iterator[Claim]:
    """Each is judged as it would have been if it had been called."""
    wild = True
    for bid in bids:
        wild &= not bid["why_you_lying"]
        count = sum(card == bid["animal"] or (wild and card == "mascot") for card in cards)
        few, short = bid["count"] - count, (bid.get("total", 0) - total) / _LIMBS_TO_A_CARD
        if few >= short or not bid.get("kind"):
            said, held = counted(bid["count"], bid["animal"]), count
        else:
            said, held = counted(bid["total"], bid["kind"]), total
        # Translators: It follows a player's name: "Ann bid 6 spiders when the hands held 2".
        words = _("bid {bid} when the hands held {n}", bid=said, n=held)
        yield Claim(bid["seat"], few > 0 or short > 0, max(few, 0) + max(short, 0), words)
