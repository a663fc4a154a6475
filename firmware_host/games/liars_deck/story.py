"""The game in words."""

from engine.game import Event
from engine.liars_deck import CHAMBERS, DealtAgain, Played, Round, Rules, Shot, Verdict
from engine.phrases import listed
from firmware_host.games.words import one, tell_shared
from firmware_host.model.game import Names, Setting
from firmware_host.model.words import so_many

SETTINGS = {
    "plays": Setting(
        "Plays",
        {
            "tapped": ("Tap every play", "Tap the cards on your pad as you play them."),
            "spoken": ("Just say it", "Only use the pad when somebody calls LIAR."),
        },
    ),
    "after_survival": Setting(
        "If they live",
        {
            "play-on": ("Keep cards", "If the loser survives, the round goes on."),
            "redeal-loser-opens": ("Deal, loser first", "Deal after each pull. The loser begins."),
            "redeal-next-opens": ("Deal, next first", "Deal after every pull. The next seat begins."),
        },
    ),
    "devil": Setting(
        "The Devil",
        {
            False: ("No Devil", "Only queens, kings, aces and jokers."),
            True: ("With the Devil", "If this extra card is called, all others pull."),
        },
    ),
}
_BEGINS = {"redeal-loser-opens": "the loser", "redeal-next-opens": "the next seat"}


def describe(rules: Rules) -> str:
    plays = "Just say your plays" if rules.spoken else "Tap every play"
    redeal = [f"redeal, {_BEGINS[rules.after_survival]} begins"] if rules.after_survival in _BEGINS else []
    return "; ".join([plays, *["with the Devil"] * rules.devil, *redeal])


def in_short(rules: Rules) -> str:
    """What `describe` says, in one line of a screen."""
    if rules.after_survival in _BEGINS and not (rules.devil or rules.spoken):
        return f"Redeal, {_BEGINS[rules.after_survival].split()[1]} begins"
    extras = ["Devil"] * rules.devil + ["redeal"] * (rules.after_survival in _BEGINS)
    return ", ".join(["Spoken" if rules.spoken else "Tapped", *extras]) if extras else describe(rules)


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
