"""The menu during a game. Nothing that reads a card is offered, so nobody can peek."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Verdict
from firmware_host.model.asks import Collect, Refusal
from firmware_host.model.decks import Deck
from firmware_host.model.entries import Tag
from firmware_host.model.inputs import (
    Button,
    CallMisdeal,
    EndGame,
    Gesture,
    Leaves,
    Mishap,
    PlayUnsaved,
    Recolour,
    ShowAgain,
    TakeBack,
)
from firmware_host.model.match import Match
from firmware_host.model.menu import CLOSE, NamedCard, Option, Page, Proposal, Step, refuse
from firmware_host.referee.menu.card_task import label
from firmware_host.referee.menu.lists import are_you_sure, pick
from firmware_host.referee.state import State

END_THE_GAME = Proposal("End the game?", EndGame())
_UNSAVED = ("No saving?", "yes", "What is played from now on is lost if the power goes.")
_UNSEEN = Tag("", "", "unknown")


def game_menu(state: State, match: Match, seat: int) -> Page:
    """`match` is for what a game never changes: its kind and its players."""
    back, game = Step(partial(game_menu, state, match, seat)), match.game

    def options() -> Iterator[Option]:
        yield from playing_unsaved(state)
        yield Option("back", "Back to the game", CLOSE)
        yield Option("take-back", "Take back", proposing(state, TakeBack()))
        if game.cards.piles:
            yield Option("unreadable", "A card will not read", card_will_not_read(state, seat))
        yield Option("last-verdict", "Last verdict", _last_verdict(state, seat))
        yield Option("misdeal", "Misdeal", proposing(state, CallMisdeal()))
        yield Option("leave", "A player leaves", Step(partial(_who_leaves, state, match, seat, back)))
        if game.steps.show_again:
            yield Option("show-again", "The cards differ", proposing(state, ShowAgain()))
        if game.cards.own_decks:
            yield Option("recolour", "Change my colour", Step(partial(_new_colour, state, match, seat, back)))
        yield Option("end", "End the game", Step(deed=END_THE_GAME))
        yield from _standing_in(match, seat, state.gestures.faulty)

    return pick("menu", "Menu", lambda: list(options()), CLOSE)


def playing_unsaved(state: State) -> list[Option]:
    offered = state.night.cannot_save and not state.night.unsaved
    sure = partial(are_you_sure, *_UNSAVED, Step("close", PlayUnsaved()), CLOSE)
    return [Option("unsaved", "Play without saving", Step(sure))] if offered else []


def proposing(state: State, mishap: Mishap) -> Step:
    try:
        cure = state.remedy_for(mishap)
    except Refusal as refusal:
        return refuse(str(refusal))
    return Step(deed=Proposal(cure.question, mishap, cure.about))


def card_will_not_read(state: State, seat: int) -> Step:
    """A card that is face down is counted unseen. One that is face up is named."""
    play = state.in_play
    answer = play.answers.get(seat) if play else None
    if not (play and answer):
        return refuse("You are not in a game")
    if not isinstance(answer.ask, Collect):
        latest, show_again = play.match.latest, proposing(state, ShowAgain())
        is_accused = isinstance(latest, Verdict) and latest.accused == seat
        return show_again if is_accused and show_again.deed else refuse("No card is asked of you now")
    if not answer.ask.face_up:
        return Step("close", NamedCard(seat, _UNSEEN))
    if answer.is_full:
        return refuse("You have cards enough. NEXT clears them")
    match, read = play.match, [tag.deck for tag in answer.tags.values()]
    deck = match.decks.get(seat, next(iter(read), None)) if match.game.cards.own_decks else ""
    if deck is not None:
        return Step(partial(_which_card, match, seat, deck))
    free = [each for each in _colours(state, match) if not match.position.owner_of(each.name)]
    colours = [Option(c.folded, label(c.name), Step(partial(_which_card, match, seat, c.name))) for c in free]
    return Step(partial(pick, "your-colour", "Your colour?", lambda: colours, CLOSE))


def _which_card(match: Match, seat: int, deck: str) -> Page:
    def option(card: str) -> Option:
        return Option(card, card.title(), Step("close", NamedCard(seat, match.game.tag("", deck, card))))

    cards = match.game.cards
    options = list(map(option, cards.in_play(match.sight) if cards.in_play else cards.piles))
    return pick("which-card", "Which card?", lambda: options, CLOSE)


def _colours(state: State, match: Match) -> list[Deck]:
    return [deck for deck in state.night.decks.listed(with_empty=True) if deck.game is match.game]


def _new_colour(state: State, match: Match, seat: int, back: Step) -> Page:
    def option(deck: Deck) -> Option:
        return Option(deck.folded, label(deck.name), proposing(state, Recolour(seat, deck.name)))

    return pick("which-colour", "Which colour?", lambda: list(map(option, _colours(state, match))), back)


def _who_leaves(state: State, match: Match, seat: int, back: Step) -> Page:
    seats = match.sight.seats

    def options() -> list[Option]:
        return [Option(f"seat-{s}", label(match.names[s]), proposing(state, Leaves(s))) for s in seats]

    return pick("who-leaves", "Who leaves?", options, back, seats.index(seat) if seat in seats else 0)


def _last_verdict(state: State, seat: int) -> Step:
    match = state.night.match
    if not (match and (judged := match.judged) and (verdict_view := match.game.screens.verdict)):
        return refuse("No verdict yet")
    if seat not in match.sight.seats:
        return refuse("You are not in this game")

    def page() -> Page:
        view = replace(verdict_view(judged, seat), red="off")
        return Page(
            id="last-verdict",
            title="Last verdict",
            view=view,
            keys={"OK": ("back to the game", CLOSE)},
            done=True,
        )

    return Step(page)


def _standing_in(match: Match, seat: int, faulty: Sequence[tuple[int, Button]]) -> Iterator[Option]:
    """A neighbour can press for a button that is stuck, so that it ends nobody's game."""
    for other, button in faulty:
        for verb in ("press", "hold") if button == "ok" else ("press",):
            if other in match.names and other != seat:
                words = f"{verb.title()} {button.upper()} for {label(match.names[other])}"
                yield Option(
                    f"{verb}-{other}-{button}",
                    words,
                    Step(deed=Gesture(other, button, verb == "hold"), owners=True),
                )


def awaiting_a_second(proposal: Proposal) -> Page:
    return Page(
        id="awaiting-a-second",
        title="Waiting",
        headline=proposal.question,
        details=tuple(filter(None, (proposal.about, "Another must agree"))),
        keys={"LIAR": ("never mind", CLOSE)},
    )


def asking_for_a_second(proposal: Proposal, proposer: str) -> Page:
    return Page(
        id="agree",
        title="Do you agree?",
        headline=proposal.question,
        details=tuple(filter(None, (proposal.about, f"{proposer} asks"))),
        keys={"OK": ("yes", Step("close", proposal.deed)), "LIAR": ("no", CLOSE)},
    )
