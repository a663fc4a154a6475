"""The menu during a game. Nothing that reads a card is offered, so nobody can peek."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Verdict
from firmware_host.referee.asks import Collect, Refusal
from firmware_host.referee.entries import Tag
from firmware_host.referee.evening import Evening
from firmware_host.referee.inputs import (
    Button,
    CallMisdeal,
    EndGame,
    Gesture,
    Leaves,
    Mishap,
    Recolour,
    ShowAgain,
    TakeBack,
)
from firmware_host.referee.match import Match
from firmware_host.referee.menu.errand import label
from firmware_host.referee.menu.pages import CLOSE, NamedCard, Page, Proposal, Step, pick, refuse

END_THE_GAME = Proposal("End the game?", EndGame())
_UNSEEN = Tag("", "", "unknown")

Faulty = Callable[[], Sequence[tuple[int, Button]]]


def game_menu(evening: Evening, match: Match, seat: int, faulty: Faulty) -> Page:
    """`match` is for what a game never changes: its kind and its players."""
    back = Step(partial(game_menu, evening, match, seat, faulty))

    def options() -> list[tuple[str, Step]]:
        entries = [
            ("Back to the game", CLOSE),
            ("Take back", proposing(evening, TakeBack())),
            *([("A card will not read", card_will_not_read(evening, seat))] if match.game.piles else []),
            ("Last verdict", _last_verdict(evening, seat)),
            ("Misdeal", proposing(evening, CallMisdeal())),
            ("A player leaves", Step(partial(_who_leaves, evening, match, seat, back))),
        ]
        if match.game.show_again:
            entries.append(("The cards differ", proposing(evening, ShowAgain())))
        if match.game.own_decks:
            entries.append(("Change my colour", Step(partial(_new_colour, evening, match, seat, back))))
        entries.append(("End the game", Step(deed=END_THE_GAME)))
        return entries + _standing_in(match, seat, faulty())

    return pick("Menu", options, CLOSE)


def proposing(evening: Evening, mishap: Mishap) -> Step:
    try:
        cure = evening.remedy_for(mishap)
    except Refusal as refusal:
        return refuse(str(refusal))
    return Step(deed=Proposal(cure.question, mishap, cure.about))


def card_will_not_read(evening: Evening, seat: int) -> Step:
    """A card that is face down is counted unseen. One that is face up is named."""
    play = evening.in_play
    answer = play.answers.get(seat) if play else None
    if not (play and answer):
        return refuse("You are not in a game")
    if not isinstance(answer.ask, Collect):
        latest, show_again = play.match.latest, proposing(evening, ShowAgain())
        is_accused = isinstance(latest, Verdict) and latest.accused == seat
        return show_again if is_accused and show_again.deed else refuse("No card is asked of you now")
    if not answer.ask.face_up:
        return Step("close", NamedCard(seat, _UNSEEN))
    if answer.is_full:
        return refuse("You have cards enough. NEXT clears them")
    match, read = play.match, [tag.deck for tag in answer.tags.values()]
    deck = match.decks.get(seat, next(iter(read), None)) if match.game.own_decks else ""
    if deck is not None:
        return Step(partial(_which_card, match, seat, deck))
    free = [name for name in _colours(evening, match) if not match.owner_of(name)]
    colours = [(label(name), Step(partial(_which_card, match, seat, name))) for name in free]
    return Step(partial(pick, "Your colour?", lambda: colours, CLOSE))


def _which_card(match: Match, seat: int, deck: str) -> Page:
    cards = match.game.cards_in_play(match.sight)
    options = [(card.title(), Step("close", NamedCard(seat, Tag("", deck, card)))) for card in cards]
    return pick("Which card?", lambda: options, CLOSE)


def _colours(evening: Evening, match: Match) -> list[str]:
    decks = evening.box.decks(with_empty=True)
    return [deck.name for deck in decks if deck.title == match.game.title]


def _new_colour(evening: Evening, match: Match, seat: int, back: Step) -> Page:
    def options() -> list[tuple[str, Step]]:
        return [(label(name), proposing(evening, Recolour(seat, name))) for name in _colours(evening, match)]

    return pick("Which colour?", options, back)


def _who_leaves(evening: Evening, match: Match, seat: int, back: Step) -> Page:
    seats = match.sight.seats

    def options() -> list[tuple[str, Step]]:
        return [(label(match.names[each]), proposing(evening, Leaves(each))) for each in seats]

    return pick("Who leaves?", options, back, seats.index(seat) if seat in seats else 0)


def _last_verdict(evening: Evening, seat: int) -> Step:
    match = evening.last
    if not (match and (judged := match.judged) and (verdict_view := match.game.verdict_view)):
        return refuse("No verdict yet")
    if seat not in match.sight.seats:
        return refuse("You are not in this game")

    def page() -> Page:
        view = replace(verdict_view(judged, seat), red="off")
        return Page(title="Last verdict", view=view, keys={"OK": ("back to the game", CLOSE)}, done=True)

    return Step(page)


def _standing_in(match: Match, seat: int, faulty: Sequence[tuple[int, Button]]) -> list[tuple[str, Step]]:
    """A neighbour can press for a button that is stuck, so that it ends nobody's game."""
    entries = []
    for other, button in faulty:
        for held in (False, True) if button == "ok" else (False,):
            if other in match.names and other != seat:
                words = f"{'Hold' if held else 'Press'} {button.upper()} for {label(match.names[other])}"
                entries.append((words, Step(deed=Gesture(other, button, held))))
    return entries


def awaiting_a_second(proposal: Proposal) -> Page:
    return Page(
        title="Waiting",
        headline=proposal.question,
        details=tuple(filter(None, (proposal.about, "Another player must agree"))),
        keys={"LIAR": ("never mind", CLOSE)},
    )


def asking_for_a_second(proposal: Proposal, proposer: str) -> Page:
    return Page(
        title="Do you agree?",
        headline=proposal.question,
        details=tuple(filter(None, (proposal.about, f"{proposer} asks"))),
        keys={"OK": ("yes", Step("close", proposal.deed)), "LIAR": ("no", CLOSE)},
    )
