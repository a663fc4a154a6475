"""On a phone: the seat's own dice, and any bid in three touches."""

from engine.liars_dice import Sight
from firmware_host.games.liars_dice.steps import RAISE, SPOT_ON
from firmware_host.games.liars_dice.story import bid_in_words, faces, so_many_of
from firmware_host.games.phone import Choice, OnAPhone, Row, Secret, Tab, WholeForm
from firmware_host.model.form import Draft
from firmware_host.model.game import Position


def _dice(position: Position[Sight]) -> Secret | None:
    dice = sorted(position.sight.own_dice)
    return Secret("dice", dice, faces(dice)) if dice else None


def _bid(position: Position[Sight], seat: int, draft: Draft) -> WholeForm:
    sight, tabs, makes = position.sight, list[Tab](), list[Choice]()
    if sight.counts():
        values = draft.filled({"call": RAISE}).values
        count, face = values["count"], values["face"]
        counts = [Choice(str(each), {"call": RAISE, "count": each}, each == count) for each in sight.counts()]
        dice = [
            Choice(so_many_of(count, each), {**values, "face": each}, each == face, *faces([each]))
            for each in sight.faces(count)
        ]
        words = so_many_of(count, face)
        tabs = [
            Tab(str(count), [Row("Your bid. How many?", counts)]),
            Tab(words.split()[1], [Row("Of which?", dice)]),
        ]
        makes.append(Choice(f"Bid {words}", values))
    if sight.bid and sight.rules.spot_on:
        makes.append(Choice(f"Spot on: exactly {bid_in_words(sight.bid)}", {"call": SPOT_ON}))
    return WholeForm(tabs, Row("", makes))


PHONE = OnAPhone({"bid": _bid}, secret=_dice)
