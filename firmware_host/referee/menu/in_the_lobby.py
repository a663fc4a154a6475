"""The menu between games."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from firmware_host.referee.evening import Evening
from firmware_host.referee.house import House
from firmware_host.referee.inputs import EndGame, TakeBack
from firmware_host.referee.menu import check, enrol, identify, names, seats
from firmware_host.referee.menu.errand import Errand
from firmware_host.referee.menu.in_a_game import proposing
from firmware_host.referee.menu.pages import CLOSE, Page, Screen, ShutDown, Step, pick
from firmware_host.referee.setup import Setup

_ON = {True: "on", False: "off"}

_ERRANDS: dict[str, Callable[[Errand], Screen]] = {
    "Enrol cards": enrol.which_deck,
    "What is this card?": lambda errand: partial(identify.identify, errand),
    "Check a deck": lambda errand: errand.which_deck("Check which?", check.check),
    "Replace a card's tag": lambda errand: errand.which_deck("In which deck?", check.which_card),
    "Forget a card": lambda errand: partial(identify.forget_a_card, errand),
    "Forget a deck": lambda errand: errand.which_deck("Forget which?", identify.forget_deck),
}


_YOUR_NAME, _ENROL, _FIND_THE_SEATS = "Your name", "Enrol cards", "Find the seats"
_END_IT = "End the unfinished game"


def lobby_menu(setup: Setup, evening: Evening, seat: int) -> Screen:
    """It opens on what is most likely wanted."""
    if not evening.pads.working:
        return partial(_menu, setup, evening, seat, _FIND_THE_SEATS)
    if evening.box.held:
        return partial(_menu, setup, evening, seat, _END_IT)
    if evening.play:
        return partial(_menu, setup, evening, seat, None)
    is_about_to_play = seat in evening.lobby.joined and not evening.lobby.shortage
    return partial(_menu, setup, evening, seat, _YOUR_NAME if is_about_to_play else _ENROL)


def _menu(setup: Setup, evening: Evening, seat: int, opens_on: str | None) -> Page:
    def back(label: str) -> Step:
        return Step(partial(_menu, setup, evening, seat, label))

    def options() -> list[tuple[str, Step]]:
        house, box = evening.house, evening.box
        habits, take_back = house.habits, proposing(evening, TakeBack())
        entries = [("Take back the reveal", take_back)] if take_back.deed else []
        entries += [
            (_YOUR_NAME, Step(partial(names.which_name, house, seat, back(_YOUR_NAME)))),
            (f"Mute: {_ON[habits.mute]}", Step(deed=replace(habits, mute=not habits.mute), tune="move")),
            (f"Family mode: {_ON[habits.family]}", Step(deed=replace(habits, family=not habits.family))),
            ("New night", Step(partial(_new_night, house, back("New night")))),
        ]
        screens = {label: begin(Errand(box, back(label))) for label, begin in _ERRANDS.items()}
        if box.held:
            screens = {_END_IT: partial(_end_the_unfinished_game, back(_END_IT))}
        screens[_FIND_THE_SEATS] = partial(seats.begin, setup, back(_FIND_THE_SEATS))
        screens["Shut down"] = partial(_shut_down, back("Shut down"))
        return entries + [(label, Step(screen)) for label, screen in screens.items()]

    labels = [label for label, _ in options()]
    return pick("Menu", options, CLOSE, labels.index(opens_on) if opens_on in labels else 0)


def _new_night(house: House, back: Step) -> Page:
    return Page(
        title="New night?",
        details=("Tonight's wins start again", "from none. The history", "keeps every game."),
        keys={"hold OK": ("yes", Step("close", house.closing_the_night(), "move")), "LIAR": ("back", back)},
    )


def _end_the_unfinished_game(back: Step) -> Page:
    return Page(
        title="End it?",
        details=("It cannot go on at this table,", "and until it is ended", "its cards cannot change."),
        keys={"hold OK": ("end", Step("close", EndGame())), "LIAR": ("back", back)},
    )


def _shut_down(back: Step) -> Page:
    return Page(
        title="Shut down?",
        details=("The screens go dark. Pull the", "plug when the Pi's green light", "has stopped blinking."),
        keys={"hold OK": ("shut down", Step("close", ShutDown())), "LIAR": ("back", back)},
    )
