"""What the seats' presses mean while an accused player shows a spoken play."""

from engine.phrases import _
from firmware_host.model.asks import NOBODY, Actions, Refusal
from firmware_host.model.game import Names
from firmware_host.model.inputs import Gesture
from firmware_host.model.words import clipped
from firmware_host.referee.play.answers import Answer

_NOT_YET = _("Wait for the cards")


def other_call(caller: Answer, gesture: Gesture) -> Actions:
    """NEXT accuses the next seat further back, and holding OK accuses nobody. Raises Refusal."""
    other = next(iter(caller.instead)) if gesture.button == "next" else NOBODY
    if gesture.button == "next" and other == NOBODY:
        raise Refusal(_NOT_YET)
    return () if gesture.repeat else caller.instead[other]


def vouches(answer: Answer, shown: Answer, gesture: Gesture, names: Names) -> bool:
    """Whether this press brings the verdict on the cards as they are. Raises Refusal."""
    if gesture.button == "next" and shown.has_shown_a_card:
        raise Refusal(_("A card is shown. To undo the call: NEXT+OK"))
    if gesture.button == "next" or shown.loser is None:
        own = _("Lift the cards, press NEXT, and tap again") if shown.trouble else _("Tap a card first")
        raise Refusal(own if shown is answer else _NOT_YET)
    if answer.seat != shown.loser and not answer.may_vouch:
        raise Refusal(_("{name} presses OK, not you", name=clipped(names[shown.loser])))
    # An OK that was down before the table asked for it was meant for something else.
    return not gesture.began_before(shown.doubt.raised_at if shown.complete else shown.counted_at)
