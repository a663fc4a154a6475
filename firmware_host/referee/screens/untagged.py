"""A panel's screen while it is asked for cards that no pad can read. It is the same in every game."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.phrases import _, capitalised, pgettext
from firmware_host.model.game import Pile
from firmware_host.model.view import Marked, Picture, View
from firmware_host.referee.play.answers import Answer
from firmware_host.referee.play.dealt_cards import ON_YOUR_PHONE
from firmware_host.referee.play.named_cards import NamedCards

LIAR = _("LIAR!")


def without_a_pad(view: View, answer: Answer, piles: Mapping[str, Pile]) -> View:
    """`view` is the game's, which speaks of tapping."""
    if not isinstance(answer, NamedCards):
        return replace(view, details=((ON_YOUR_PHONE,),), prompt="")
    if answer.complete:
        return view
    ask, choice, calls = answer.collect, answer.choice, [each for each in view.buttons if each[0] == "LIAR"]

    def face(card: str) -> str | Picture:
        return piles[card].picture or piles[card].name if ask.face_up else _("a card")

    named, yes = tuple(map(face, answer.picked)), ("OK", pgettext("button", "yes"))
    back = [("LIAR", pgettext("button", "undo"))] if named else calls
    on_next = pgettext("button", "other") if choice else pgettext("button", "more")
    other = [("NEXT", on_next)] * (len(answer.choices) > 1)
    # The game's own headline says what the cards are wanted for, as "Draw a card" does.
    why = next((each for each in view.headline if isinstance(each, str)), LIAR if ask.face_up else view.fact)
    screen = View(view.me, fact=why, green="on", red=view.red)
    if choice is None:
        if ask.fewest < ask.most:
            return replace(
                screen, headline=named, buttons=(("OK", pgettext("button", "that is all")), *other, *back)
            )
        return replace(screen, headline=named, details=((_("Are these right?"),),), buttons=(yes, *back))
    if not ask.face_up:
        about = _("Lay it face down")
    elif ask.fewest < ask.most:
        about = _("You played: {card}?", card=capitalised(piles[choice].name))
    elif ask.most == 1:
        # Translators: {card} is the name of the card that is marked, as in "Your card: Fish?".
        about = _("Your card: {card}?", card=capitalised(piles[choice].name))
    else:
        about = _("Your card {n}: {card}?", n=len(named) + 1, card=capitalised(piles[choice].name))
    buttons = (*other, yes, *back)
    return replace(screen, headline=(*named, Marked(face(choice))), details=((about,),), buttons=buttons)
