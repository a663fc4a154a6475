"""What the barkeeper says aloud. Each line has one or more wordings, which take turns."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.game import Event
from engine.liars_deck import CHAMBERS, DealtAgain, Played, Round, Shot, Sight, Verdict
from engine.phrases import _, listed
from firmware_host.games.liars_deck.words import COUNTED, PLURAL, claimed
from firmware_host.games.words import death_aloud
from firmware_host.model.cues import Prompt
from firmware_host.model.game import Position


def lines(event: Event, position: Position[Sight]) -> Iterator[Sequence[str]]:
    sight, names = position.sight, position.names
    match event:
        case Round(opener=seat, table_card=card):
            said = {"cards": PLURAL[card], "name": names[seat]}
            yield (
                # Translators: Said aloud. {cards} is "queens", "kings" or "aces".
                _("This round it is {cards}. {name} begins.", **said),
                _("The table asks for {cards}. {name} goes first.", **said),
            )
        case DealtAgain() if position.cards == "dealt":
            yield (_("The cards have run out. I deal again."),)
        case DealtAgain():
            yield (_("The cards have run out. Deal again."),)
        case Played(seat, count):
            said = {"name": names[seat], "cards": claimed(count, sight.table_card)}
            yield (
                # Translators: Said aloud. {cards} is as in "2 queens".
                _("{name} claims: {cards}.", **said),
                _("{name} says: {cards}.", **said),
                _("From {name}, {cards}.", **said),
            )
        case Verdict(devil=True):
            yield (_("It is the Devil! It counts as any card."),)
        case Verdict(cards=cards):
            shown = listed([COUNTED[card](count) for card, count in Counter(cards).items()])
            # Translators: Said aloud. {cards} is as in "2 queens and 1 ace".
            yield _("I see: {cards}.", cards=shown), _("Here they are: {cards}.", cards=shown)
        case Prompt(seat, "pull"):
            yield _odds(names[seat], CHAMBERS - sight.pulls[seat])
        case Shot(seat, dead=False):
            yield (
                _("Empty. {name} stays in.", name=names[seat]),
                _("Luck is with {name}.", name=names[seat]),
                _("Not this time, {name}.", name=names[seat]),
            )
        case Shot(seat):
            yield death_aloud(names[seat], position.family)


def _odds(name: str, chambers: int) -> Sequence[str]:
    if chambers == 1:
        return (_("The last chamber, {name}. There is no way out.", name=name),)
    return (
        # Translators: Said aloud. {n} is from 2 to 6.
        _("Your pull, {name}. The odds are one in {n}.", name=name, n=chambers),
        _("{name} must pull. One chance in {n}.", name=name, n=chambers),
    )
