"""What the barkeeper says aloud. Each line has one or more wordings, which take turns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from engine.game import Event
from engine.phrases import _, listed, npgettext
from engine.why_you_lying.game import BidMade, Paid, State, Tied, Verdict
from firmware_host.games.why_you_lying.words import ONE
from firmware_host.games.words import bid_aloud, count_aloud
from firmware_host.model.game import Position

_COUNTED: Mapping[str, Callable[[int], str]] = {
    # Translators: In the context "aloud" a count has a form, as in {n:feminine}. See docs/languages.md.
    "mascot": lambda n: npgettext("aloud", "{n} mascot", "{n} mascots", n),
    "rabbit": lambda n: npgettext("aloud", "{n} rabbit", "{n} rabbits", n),
    "chicken": lambda n: npgettext("aloud", "{n} chicken", "{n} chickens", n),
    "fish": lambda n: npgettext("aloud", "{n} fish", "{n} fish", n),
    "spider": lambda n: npgettext("aloud", "{n} spider", "{n} spiders", n),
    "cricket": lambda n: npgettext("aloud", "{n} cricket", "{n} crickets", n),
    "wings": lambda n: npgettext("aloud", "{n} wing", "{n} wings", n),
    "legs": lambda n: npgettext("aloud", "{n} leg", "{n} legs", n),
}


def lines(event: Event, position: Position[State]) -> Iterator[Sequence[str]]:
    names = position.names
    match event:
        case Tied() if position.cards != "dealt":
            yield (_("A tie. Draw again."),)
        case BidMade(seat):
            yield bid_aloud(names[seat], _sums(event, event.count, event.total))
            if event.why_you_lying:
                yield (_("Why you lying? No more wild cards."),)
        case Verdict(bid=bid):
            yield count_aloud(_sums(bid, bid.count, bid.total), _sums(bid, event.count, event.total))
        case Paid(loser, winner, card):
            said = {"loser": names[loser], "winner": names[winner], "card": ONE[card]}
            yield (
                _("{loser} pays {card} to {winner}.", **said),
                _("{winner} takes {card} from {loser}.", **said),
            )


def _sums(bid: BidMade, count: int, total: int | None) -> str:
    return listed([_COUNTED[bid.animal](count), *([_COUNTED[bid.kind](total or 0)] if bid.kind else [])])
