"""On a phone: the seat's own dice, and any bid in three touches."""

from engine.liars_dice import Sight
from engine.phrases import _
from firmware_host.games.liars_dice.steps import RAISE, SPOT_ON
from firmware_host.games.liars_dice.story import faces
from firmware_host.games.liars_dice.words import AFTER_A_COUNT, bid_in_words, counted
from firmware_host.games.phone import Choice, OnAPhone, Row, Secret, Tab, WholeForm
from firmware_host.model.form import Draft
from firmware_host.model.game import Position


def _dice(position: Position[Sight]) -> Secret | None:
    dice = sorted(position.sight.own_dice)
    return Secret("dice", _("Hold to see your dice"), dice, faces(dice)) if dice else None


def _bid(position: Position[Sight], seat: int, draft: Draft) -> WholeForm:
    sight, tabs, makes = position.sight, list[Tab](), list[Choice]()
    if sight.counts():
        values = draft.filled({"call": RAISE}).values
        count, face = values["count"], values["face"]
        counts = [Choice(str(each), {"call": RAISE, "count": each}, each == count) for each in sight.counts()]
        dice = [
            Choice(counted(count, each), {**values, "face": each}, each == face, *faces([each]))
            for each in sight.faces(count)
        ]
        tabs = [
            Tab(str(count), [Row(_("Your bid. How many?"), counts)]),
            # Translators: Which face of the dice?
            Tab(AFTER_A_COUNT[face](count), [Row(_("Of which?"), dice)]),
        ]
        # Translators: A button that makes the bid, as in "Bid 4 fives".
        makes.append(Choice(_("Bid {bid}", bid=counted(count, face)), values))
    if sight.bid and sight.rules.spot_on:
        makes.append(Choice(_("Spot on: exactly {bid}", bid=bid_in_words(sight.bid)), {"call": SPOT_ON}))
    return WholeForm(tabs, Row("", makes))


PHONE = OnAPhone({"bid": _bid}, secret=_dice)
