"""With spoken plays, a phone can accuse any other player with one touch."""

from engine.liars_deck import Sight
from engine.phrases import _
from firmware_host.games.phone import Choice, OnAPhone, Row, WholeForm
from firmware_host.model.form import Draft
from firmware_host.model.game import Position


def _accuse(position: Position[Sight], seat: int, draft: Draft) -> WholeForm:
    choices = [
        Choice(position.names.get(each, _("Nobody: my mistake")), {"accused": each})
        for each in draft.form["accused"]({})
    ]
    return WholeForm([], Row(_("Or do you mean another player?"), choices))


PHONE = OnAPhone({"wait": _accuse})
