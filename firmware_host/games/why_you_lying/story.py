"""The game in words."""

from engine.game import Event, Round
from engine.phrases import listed
from engine.why_you_lying.animals import Rules
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import BidMade, Drew, Paid, Revealed, Tied, Verdict
from firmware_host.games.words import one, tell_shared
from firmware_host.model.game import Names, Setting
from firmware_host.model.words import so_many

SETTINGS = {
    "bidding": Setting(
        "Bids",
        {
            "tracked": ("Key in each", "Every bid is keyed in, and shown to all."),
            "spoken": ("Just say it", "Only key in the bid that is called a lie."),
        },
    ),
    "easy": Setting(
        "Level",
        {
            False: ("Full game", "Bid on animals, and on their wings or legs."),
            True: ("Easy", "Bid only on how many of an animal there are."),
        },
    ),
}


def plural(animal: str) -> str:
    return animal if animal == "fish" else f"{animal}s"


def animals(count: int, animal: str) -> str:
    return so_many(count, animal, plural(animal))


def describe(rules: Rules) -> str:
    bids = "just say your bids" if rules.bidding == "spoken" else "key in every bid"
    return f"Easy, {bids}" if rules.easy else bids.capitalize()


def bid_in_words(bid: Bid | BidMade) -> str:
    return animals(bid.count, bid.animal) + (f", {bid.total} {bid.kind}" if bid.kind else "")


def count_in_words(verdict: Verdict) -> str:
    found = animals(verdict.count - verdict.wilds, verdict.bid.animal)
    return f"{found} + {verdict.wilds} wild = {verdict.count}" if verdict.wild else found


def tell(event: Event, names: Names, family: bool) -> str | None:
    match event:
        case Drew(seat, card):
            return f"{names[seat]} draws {one(card)}."
        case Tied(seats):
            return f"{listed([names[seat] for seat in seats])} tie, and draw again."
        case Round(number, opener):
            return f"Round {number}: {names[opener]} opens."
        case BidMade(seat=seat, why_you_lying=why):
            says = 'says "Why you lying?" and ' if why else ""
            return f"{names[seat]} {says}bids {bid_in_words(event)}."
        case Revealed(seat, cards):
            return f"{names[seat]} shows {', '.join(cards)}."
        case Verdict():
            return _verdict(event)
        case Paid(loser, winner, card):
            return f"{names[loser]} pays {names[winner]} {one(card)}."
    return tell_shared(event, names)


def _verdict(verdict: Verdict) -> str:
    found = animals(verdict.count, verdict.bid.animal)
    if verdict.wilds:
        found += f" (counting {animals(verdict.wilds, 'mascot')})"
    if verdict.bid.kind:
        found += f" and {verdict.total} {verdict.bid.kind}"
    parts = (("the count", verdict.count_holds), (f"the {verdict.bid.kind}", verdict.total_holds))
    short_of = listed([part for part, holds in parts if not holds])
    return f"The hands hold {found}: {f'a lie, short on {short_of}' if verdict.lie else 'the truth'}."
