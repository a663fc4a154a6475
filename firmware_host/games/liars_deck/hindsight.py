"""The plays as they turned out to be: which were bluffs, and which cards really went down."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from engine.game import Challenged, Event, Events, Left, Misdealt, Move
from engine.liars_deck import (
    Card,
    Challenge,
    DealtAgain,
    Play,
    Played,
    Rank,
    Round,
    Show,
    Sight,
    Verdict,
    is_true,
)
from engine.phrases import _, with_commas
from firmware_host.games.liars_deck.words import NAME, claimed
from firmware_host.model.game import Claim, unvoided
from firmware_host.model.moves import Made


class PlayedFaceUp(Played, frozen=True, tag="played"):
    cards: tuple[Card, ...]


def face_up(made: Made) -> Events:
    play = made.move
    return (PlayedFaceUp(play.seat, len(play.cards), play.cards),) if isinstance(play, Play) else made.events


def corrected(events: Iterable[Event]) -> Iterator[Event]:
    """Without the verdicts that were replaced. A play that was called has the cards of its last verdict."""
    held: list[Event] = []  # a play, its call and its verdict, so far
    for event in events:
        if isinstance(event, Verdict):
            shown = PlayedFaceUp(event.accused, len(event.cards), event.cards)
            held = [shown if isinstance(e, Played) else e for e in held if not isinstance(e, Verdict)]
        elif not isinstance(event, Challenged):
            yield from held
            held = []
        held.append(event)
    yield from held


def plays_among(moves: Iterable[Move]) -> list[Play]:
    """Cards that were shown replace those that were read."""
    plays: list[Play] = []
    for move in moves:
        if isinstance(move, Play):
            plays.append(move)
        elif isinstance(move, Show):
            plays[-1:] = [Play(move.seat, move.cards)]
    return plays


def open_cards(moves: Sequence[Made], step: int, sight: Sight) -> Mapping[int, Sequence[str]]:
    """The cards played since the deal."""
    so_far = reversed(moves[: step + 1])
    since = takewhile(lambda made: not any(isinstance(e, Round | DealtAgain) for e in made.events), so_far)
    deal = [made.move for made in since][::-1]
    if isinstance(moves[step].move, Play | Challenge):  # a showing may yet correct these cards
        deal += takewhile(
            lambda move: isinstance(move, Challenge | Show), (m.move for m in moves[step + 1 :])
        )
    cards: dict[int, list[str]] = {}
    for play in plays_among(deal):
        cards.setdefault(play.seat, []).extend(play.cards)
    return cards


def claims(moves: Sequence[Made], rules: Mapping[str, Any]) -> list[Claim]:
    found: list[Claim | None] = []  # for each play. None where its truth is not known
    judged, table_card = 0, None  # how many of them there were at the last verdict
    for made in unvoided(moves):
        for event in made.events:
            if isinstance(event, Played):
                found.append(_claim(made.move, table_card) if isinstance(made.move, Play) else None)
            elif isinstance(event, Round):
                table_card = event.table_card
            elif isinstance(event, Challenged) and rules.get("plays") == "spoken":
                found.append(None)
            elif isinstance(event, Verdict):
                # It is about the last play, and so is a second verdict on cards that were shown again.
                unread = found[-1] is None or found[-1].needed_a_call
                found[-1] = Claim(event.accused, event.lie, challenger=event.challenger, needed_a_call=unread)
                judged = len(found)
            elif isinstance(event, (Misdealt, Left)):
                del found[judged:]
    return list(filter(None, found))


def _claim(play: Play, table_card: Rank | None) -> Claim | None:
    unread = "unknown" in play.cards
    false = [card for card in play.cards if card != "unknown" and not is_true(card, table_card)]
    if not false:
        return None if unread else Claim(play.seat, bluff=False)
    return Claim(play.seat, True, len(false), partial(_in_words, play, table_card), needed_a_call=unread)


def _in_words(bluff: Play, table_card: Rank | None) -> str:
    cards = with_commas([NAME.get(card, "?") for card in bluff.cards])
    # Translators: It follows a player's name: "Ann passed off king, ace as 2 queens".
    return _("passed off {cards} as {claim}", cards=cards, claim=claimed(len(bluff.cards), table_card))
