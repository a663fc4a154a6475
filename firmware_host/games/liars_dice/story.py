"""The game as it is told: in words, to onlookers, and afterwards."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.game import Event, Round
from engine.liars_dice import BidMade, Poisoned, Roll, Rules, Sight, SpotOnJudged, Verdict
from engine.phrases import _, sentences
from firmware_host.games.liars_dice.words import bid_in_words, counted
from firmware_host.games.words import tell_shared
from firmware_host.model.game import Claim, Names, Setting, unvoided
from firmware_host.model.moves import Made, events_of

PAGES = (
    # Translators: The rules in short. Each message is a page of a screen: three lines of about 22 letters.
    _("Everybody has 5 hidden dice. Turns go to the right."),
    _("“4 fives” bids that all the dice hold at least 4 fives."),
    _("The first bid may be any count, of any face."),
    _("On your turn, raise the bid or call LIAR."),
    _("A raise is more dice, or as many of a higher face."),
    _("After LIAR, everybody's dice are counted."),
    _("Too few? The bidder loses. Enough? The caller does."),
    _("The loser drinks poison, and begins the next round."),
    _("A second poison puts you out. The last one left wins."),
)
RULES = sentences(*PAGES)
SETTINGS = {
    "wild_ones": Setting(
        # Translators: A setting's title: the dice that show a one.
        _("Ones"),
        {
            False: (_("Normal ones"), _("A one counts only as a one.")),
            True: (_("Wild ones"), _("A one counts as any face that is bid.")),
        },
    ),
    "spot_on": Setting(
        # Translators: The call that a bid is exact. Also a headline, of about 10 letters.
        _("Spot on"),
        {
            False: (_("No spot on"), _("On your turn, bid higher or call LIAR.")),
            True: (_("With spot on"), _("Say a bid is exact. If it is, all the others drink.")),
        },
    ),
}


def describe(rules: Rules, cards: object) -> str:
    if rules.wild_ones:
        return _("Wild ones, spot on") if rules.spot_on else _("Wild ones")
    return _("Spot on") if rules.spot_on else _("No cards needed")


def faces(dice: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"die-{face}" for face in sorted(dice))


def tell(event: Event, names: Names, family: bool) -> str | None:
    match event:
        case Round(number, opener):
            rolled = _("Round {n}: the dice are rolled.", n=number)
            return sentences(rolled, _("{name} opens.", name=names[opener]))
        case BidMade(seat):
            return _("{name} bids {bid}.", name=names[seat], bid=bid_in_words(event))
        case Verdict(lie=True, count=count, bid=bid):
            return _("The cups hold {dice}: a lie.", dice=counted(count, bid.face))
        case Verdict(count=count, bid=bid):
            return _("The cups hold {dice}: the truth.", dice=counted(count, bid.face))
        case SpotOnJudged(seat, exact, count, bid):
            name, dice = names[seat], counted(count, bid.face)
            if exact:
                return _("{name} says spot on. The cups hold {dice}: right.", name=name, dice=dice)
            return _("{name} says spot on. The cups hold {dice}: wrong.", name=name, dice=dice)
        case Poisoned(seat, dead=False):
            return _("{name} drinks, and has one bottle left.", name=names[seat])
        case Poisoned(seat) if family:
            return _("{name} drinks, and is out.", name=names[seat])
        case Poisoned(seat):
            return _("{name} drinks, and is dead.", name=names[seat])
    return tell_shared(event, names)


def open_cards(moves: Sequence[Made], step: int, sight: Sight) -> Mapping[int, Sequence[str]]:
    if sight.phase != "bid":
        return {}
    roll = next(made.move for made in reversed(moves[: step + 1]) if isinstance(made.move, Roll))
    return dict(zip(sorted(sight.living), map(faces, roll.dice), strict=True))


def claims(moves: Sequence[Made], settings: Mapping[str, Any]) -> list[Claim]:
    found, bids = list[Claim](), list[BidMade]()
    for event in events_of(unvoided(moves, (Verdict, SpotOnJudged))):
        if isinstance(event, BidMade):
            bids.append(event)
        elif isinstance(event, Round):
            bids = []
        elif isinstance(event, (Verdict, SpotOnJudged)):
            rules, dice = Rules(event.wild), [die for cup in event.cups for die in cup.dice]
            called_by = event.challenger if isinstance(event, Verdict) else None
            for bid in bids:
                count = rules.how_many(bid.face, dice)
                words, challenger = partial(_in_words, bid, count), called_by if bid is bids[-1] else None
                found.append(Claim(bid.seat, count < bid.count, bid.count - count, words, challenger))
    return found


def _in_words(bid: BidMade, held: int) -> str:
    # Translators: It follows a player's name: "Ann bid 6 fives when the cups held 2".
    return _("bid {bid} when the cups held {n}", bid=bid_in_words(bid), n=held)
