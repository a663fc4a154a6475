"""The options of the game that is on offer, one to a page."""

from functools import partial

from firmware_host.model.menu import Page, Step
from firmware_host.referee.lobby import Lobby


def options(lobby: Lobby, back: Step, at: int = 0) -> Page:
    offer = lobby.offer
    if not (names := list(offer.game.settings)):
        return Page(id="options", title="Options", headline="It has none", keys={"LIAR": ("back", back)})
    name = names[at := at % len(names)]
    setting, value = offer.game.settings[name], getattr(offer.rules, name)
    values = list(setting.values)
    other = offer.having(**{name: values[(values.index(value) + 1) % len(values)]})
    words, meaning = setting.values[value]
    return Page(
        id="options",
        title=f"{at + 1}/{len(names)} {setting.title}",
        marked=words,
        details=(meaning,),
        about=name,
        keys={
            "NEXT": ("\u25bc", Step(partial(options, lobby, back, at + 1))),
            "OK": ("swap", Step(deed=other, tune="tick")),
            "LIAR": ("end", back),
        },
    )
