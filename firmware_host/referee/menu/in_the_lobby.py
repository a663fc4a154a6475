"""The menu between games."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from engine.phrases import _, pgettext
from firmware_host.model.asks import Refusal
from firmware_host.model.inputs import EndGame, ShutDown, TakeBack
from firmware_host.model.menu import CLOSE, Option, Page, Screen, Step
from firmware_host.referee.menu import check, enrol, fix_ids, identify, names, retag, seat_the_house, seats
from firmware_host.referee.menu.card_task import CardTask
from firmware_host.referee.menu.in_a_game import (
    HOW_TO_PLAY,
    playing_unsaved,
    proposing,
    the_rules,
    without_its_phone,
)
from firmware_host.referee.menu.joining import joining
from firmware_host.referee.menu.lists import are_you_sure, pick
from firmware_host.referee.menu.options import options as game_options
from firmware_host.referee.state import TableState

#: By id, each with its label and its first page.
CARD_TASKS: Mapping[str, tuple[str, Callable[[CardTask], Screen]]] = {
    "enrol": (_("Enrol cards"), lambda task: lambda: enrol.which_deck(task)()),
    "identify": (_("What is this card?"), lambda task: partial(identify.identify, task)),
    "check": (_("Check a deck"), lambda task: task.which_deck(_("Check which?"), check.check)),
    "replace": (
        _("Replace a card's tag"),
        lambda task: task.which_deck(_("In which deck?"), retag.which_card),
    ),
    "forget-a-card": (_("Forget a card"), lambda task: partial(identify.forget_a_card, task)),
    "forget-a-deck": (
        _("Forget a deck"),
        lambda task: task.which_deck(_("Forget which?"), identify.forget_deck),
    ),
}

_NEW_NIGHT = (
    _("Reset wins?"),
    pgettext("button", "yes"),
    _("Tonight's wins start again from none. The history keeps them."),
)
_END_IT = (
    _("End it?"),
    pgettext("button", "end"),
    _("It cannot go on here. Until it is ended, its cards cannot change."),
)
_SHUT_DOWN = (
    _("Shut down?"),
    pgettext("button", "yes"),
    _("Pull the plug when the Pi's green light has stopped blinking."),
)
_TIMERS = (0, 15, 30, 60)  # seconds
_FOR_THE_OWNER = (
    *("end", "replace", "forget-a-card", "forget-a-deck", "find-the-seats", "shut-down"),
    *("phones", "owners-page", "put-right"),
)


def lobby_menu(state: TableState, seat: int) -> Screen:
    """It opens on what is most likely wanted."""
    lobby = state.lobby
    needs_no_pad = lobby and (lobby.was_too_few or lobby.offer.cards in ("plain", "dealt"))
    if playing_unsaved(state):
        opens_on = "unsaved"
    elif state.leads_to_the_owners_page(seat):
        opens_on = "owners-page"
    elif not (state.pads.working or needs_no_pad or state.setup.has_sockets):
        opens_on = "find-the-seats"
    elif state.night.held:
        opens_on = "end"
    elif lobby:
        has_cards = lobby.offer.cards and not lobby.shortage
        opens_on = "name" if seat in lobby.joined and has_cards else "enrol"
        opens_on = "house" if lobby.lacks_company(seat) and has_cards else opens_on
        opens_on = "put-right" if lobby.near_match else opens_on
    else:
        opens_on = ""
    return partial(_menu, state, seat, opens_on)


def owners_task(state: TableState, id: str) -> Screen:
    """For the owner's page, which has no list to go back to. Raises Refusal."""
    if not state.between_games or state.night.held:
        raise Refusal("A game is unfinished. Finish it or end it first.")
    if id == "find-the-seats":
        return partial(seats.begin, state.setup, CLOSE)
    if id not in CARD_TASKS:
        raise Refusal("The menu has no such entry")
    return CARD_TASKS[id][1](CardTask(lambda: state.night.decks, CLOSE))


def _fixing_ids(state: TableState, back: Step) -> Iterator[Option]:
    if state.lobby and (near := state.lobby.near_match) and not state.night.held:
        task = CardTask(lambda: state.night.decks, back)
        yield Option("put-right", _("Put the ids right"), Step(partial(fix_ids.offer, task, near)))


def _how_to_play(state: TableState, back: Step) -> Iterator[Option]:
    if state.lobby:
        yield Option("rules", HOW_TO_PLAY, Step(partial(the_rules, state.lobby.offer, back)))


def _menu(state: TableState, seat: int, opens_on: str) -> Page:
    def back(id: str) -> Step:
        return Step(partial(_menu, state, seat, id))

    def leading_to(id: str, label: str, page: Callable[[Step], Page]) -> Option:
        return Option(id, label, Step(partial(page, back(id))))

    def new_night(back: Step) -> Page:
        return are_you_sure(
            *_NEW_NIGHT, Step("close", replace(state.night.preferences, night=None), "move"), back
        )

    def options_and_timer() -> Iterator[Option]:
        night = state.night
        if state.lobby:
            yield leading_to("options", _("Game options"), partial(game_options, state.lobby))
        longer = next((seconds for seconds in _TIMERS if seconds > night.turn_timer), 0)
        timer = (
            _("Turn timer: {seconds} s", seconds=night.turn_timer)
            if night.turn_timer
            else _("Turn timer: off")
        )
        yield Option("timer", timer, Step(action=replace(night.preferences, turn_timer=longer)))

    def with_the_parts() -> Iterator[Option]:
        yield from _fixing_ids(state, back("check"))
        for id, (label, begin) in () if state.night.held else CARD_TASKS.items():
            yield Option(id, label, Step(begin(CardTask(lambda: state.night.decks, back(id)))))
        finding = leading_to("find-the-seats", _("Find the seats"), partial(seats.begin, state.setup))
        yield from () if state.setup.has_sockets else [finding]
        yield leading_to(
            "shut-down", _("Shut down"), partial(are_you_sure, *_SHUT_DOWN, Step("close", ShutDown()))
        )

    def for_phones() -> Iterator[Option]:
        chosen = state.night.preferences
        if state.setup.phones == "menu":
            switched = replace(chosen, phones=not chosen.phones)
            yield Option(
                "phones",
                _("Phones: on") if chosen.phones else _("Phones: off"),
                Step(action=switched, tune="move"),
            )
        if state.night.takes_phones:
            yield leading_to("join-by-phone", _("Join by phone"), partial(joining, state, "join"))
        yield from without_its_phone(state, seat)
        if state.night.takes_phones:
            yield leading_to("owners-page", _("Owner's page"), partial(joining, state, "owner"))

    def options() -> list[Option]:
        chosen, take_back = state.night.preferences, proposing(state, TakeBack())
        mute, family = replace(chosen, mute=not chosen.mute), replace(chosen, family=not chosen.family)
        entries = playing_unsaved(state)
        entries += [Option("take-back", _("Take back the reveal"), take_back)] if take_back.action else []
        entries += [
            leading_to("name", _("Your name"), partial(names.which_name, state, seat)),
            *_how_to_play(state, back("rules")),
            Option("mute", _("Mute: on") if chosen.mute else _("Mute: off"), Step(action=mute, tune="move")),
            Option(
                "family",
                _("Family mode: on") if chosen.family else _("Family mode: off"),
                Step(action=family),
            ),
            leading_to("new-night", _("Reset tonight's wins"), new_night),
        ]
        if state.night.held:
            end_it = partial(are_you_sure, *_END_IT, Step("close", EndGame()))
            entries.append(leading_to("end", _("End unfinished game"), end_it))
        entries += (*with_the_parts(), *options_and_timer(), *for_phones())
        entries.append(
            leading_to("house", _("House players"), partial(seat_the_house.which_seat, state, seat))
        )
        return [
            replace(e, step=replace(e.step, owners=True)) if e.id in _FOR_THE_OWNER else e for e in entries
        ]

    ids = [option.id for option in options()]
    return pick("menu", _("Menu"), options, CLOSE, ids.index(opens_on) if opens_on in ids else 0)
