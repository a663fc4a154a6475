"""What the barkeeper says aloud. Each line has one or more wordings, which take turns."""

from collections.abc import Iterator, Sequence

from engine.game import Event
from engine.phrases import _, listed
from engine.why_you_lying.game import BidMade, Paid, State, Tied, Verdict
from firmware_host.games.why_you_lying.words import ONE, counted
from firmware_host.games.words import bid_aloud, count_aloud
from firmware_host.model.game import Position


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
    return listed([counted(count, bid.animal), *([counted(total, bid.kind)] if bid.kind else [])])
