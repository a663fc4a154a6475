"""The options of the game that is on offer, one to a page."""

from functools import partial

from engine.phrases import _, laid_out, pgettext
from firmware_host.model.menu import Page, Step
from firmware_host.referee.lobby import Lobby


def options(lobby: Lobby, back: Step, at: int = 0) -> Page:
    offer = lobby.offer
    if not (names := list(offer.game.settings)):
        return Page(
            id="options",
            title=_("Options"),
            headline=_("It has none"),
            keys={"LIAR": (pgettext("button", "back"), back)},
        )
    name = names[at := at % len(names)]
    setting, value = offer.game.settings[name], getattr(offer.rules, name)
    values = list(setting.values)
    other = offer.having(**{name: values[(values.index(value) + 1) % len(values)]})
    words, meaning = setting.values[value]
    return Page(
        id="options",
        title=laid_out("{at}/{of} {title}", at=at + 1, of=len(names), title=setting.title),
        marked=words,
        details=(meaning,),
        about=name,
        keys={
            "NEXT": ("\u25bc", Step(partial(options, lobby, back, at + 1))),
            "OK": (pgettext("button", "swap"), Step(action=other, tune="tick")),
            "LIAR": (pgettext("button", "end"), back),
        },
    )
