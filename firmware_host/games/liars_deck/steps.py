"""What the table asks of each seat."""

import random
from collections.abc import Sequence

from engine.game import Challenge, Events, Move
from engine.liars_deck import (
    CHAMBERS,
    DECK,
    LONGEST_PLAY,
    RANKS,
    DealtAgain,
    Play,
    Pull,
    Round,
    Rules,
    Sight,
    Start,
    TableCard,
    decks_for,
)
from firmware_host.games.words import short
from firmware_host.referee.asks import GO_ON, Actions, Ask, Collect, Confirm, Refusal, Wait
from firmware_host.referee.entries import Pause, Tag
from firmware_host.referee.game import Calls, Position


def unplayable(rules: Rules) -> str | None:
    return (
        "the table cannot deal the Devil; only records may have it. Set devil = false."
        if rules.devil
        else None
    )


def shortage(players: int, enrolled: Sequence[Tag]) -> str | None:
    needed, there = sum(DECK.values()) * decks_for(players), sum(tag.card in DECK for tag in enrolled)
    return f"{players} players need {needed}; {there} enrolled" if there < needed else None


def chance(sight: Sight, rng: random.Random) -> Move | None:
    if sight.phase == "start":
        return Start(rng.choice(sight.seats), tuple(rng.randint(1, CHAMBERS) for _ in sight.seats))
    return TableCard(rng.choice(RANKS)) if sight.phase == "table-card" else None


def pause_after(events: Events) -> Pause | None:
    match events:
        case (*_, Round()):
            return Pause("deal")
        case (*_, DealtAgain(opener)):
            return Pause("deal", seats=(opener,))
    return None


def awaited(sight: Sight) -> int:
    return sight.to_pull[0] if sight.to_pull else sight.turn


def ask(position: Position[Sight], seat: int) -> Ask:
    sight = position.sight
    if seat not in sight.living:
        return Wait(reason="You are out")
    if position.pause:
        return Confirm(step="deal", then=(GO_ON,))
    if seat != awaited(sight):
        return Wait(reason=f"Wait for {short(position.names[awaited(sight)])}")
    if sight.phase == "pull":
        return Confirm(step="pull", then=(Pull(seat),))
    if sight.must_challenge:
        return Wait(step="play", reason="You must call LIAR")
    return Collect(
        step="play",
        most=min(LONGEST_PLAY, sight.hands[seat]),
        ends="on-ok",
        move=lambda cards: Play(seat, cards),
        used_hint="Played already",
    )


def challenge(position: Position[Sight], calls: Calls) -> Actions:
    sight, seat = position.sight, calls.seats[-1]
    if position.pause or sight.phase != "play" or sight.claim is None:
        raise Refusal("No play to call")
    if seat != sight.turn:
        raise Refusal(f"Only {short(position.names[sight.turn])} may call")
    return (Challenge(seat),)
