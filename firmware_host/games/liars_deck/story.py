"""The game in words."""

from engine.game import Event
from engine.liars_deck import CHAMBERS, DealtAgain, Played, Round, Rules, Shot, Verdict
from firmware_host.games.words import one, tell_shared
from firmware_host.model.game import Names
from firmware_host.model.words import listed, so_many

AFTER_SURVIVAL = {
    "play-on": "After a click, play on",
    "redeal-loser-opens": "Redeal; the loser opens",
    "redeal-next-opens": "Redeal; next seat opens",
}
_WITH_THE_DEVIL = {"play-on": "", "redeal-loser-opens": "; loser opens", "redeal-next-opens": "; next opens"}


def describe(rules: Rules) -> str:
    return (
        f"With the Devil{_WITH_THE_DEVIL[rules.after_survival]}"
        if rules.devil
        else AFTER_SURVIVAL[rules.after_survival]
    )


def tell(event: Event, names: Names, family: bool) -> str | None:
    match event:
        case Round(number, opener, table_card):
            return f"Round {number}: the table card is the {table_card}. {names[opener]} opens."
        case DealtAgain(opener):
            return f"Only {names[opener]} has cards left, so all are dealt again."
        case Played(seat, count):
            return f"{names[seat]} plays {so_many(count, 'card')}."
        case Verdict(accused, cards=("devil",)):
            return f"{names[accused]} played the Devil: everybody else who holds cards must pull."
        case Verdict(accused, _, lie, cards):
            shown = listed([one(card) for card in cards])
            return f"{names[accused]} played {shown}: {'a lie' if lie else 'the truth'}."
        case Shot(seat, dead, pulls):
            fate = f"{names[seat]} is out." if family else f"BANG! {names[seat]} is dead."
            outcome = fate if dead else "click."
            return f"{names[seat]} pulls the trigger ({pulls}/{CHAMBERS})... {outcome}"
    return tell_shared(event, names)
