"""Wrong versions of what the referee does with plain and dealt cards. Each is handed the real one."""

import random
from collections.abc import Callable, Iterable

from msgspec.structs import force_setattr, replace

from evenings.bugs.in_the_table import Handle
from firmware_host.model.cues import Display, Reaction
from firmware_host.model.entries import Dealt, Entry, TakenBack
from firmware_host.model.inputs import Input, Opening
from firmware_host.model.match import Match
from firmware_host.model.snapshot import PhoneSnapshot
from firmware_host.referee import Referee
from firmware_host.referee.play.named_cards import NamedCards


def a_phone_is_sent_a_neighbours_hand(
    phone: Callable[[Referee, int], PhoneSnapshot], referee: Referee, seat: int
) -> PhoneSnapshot:
    shown = phone(referee, seat)
    return replace(shown, to_lay=shown.to_lay and replace(shown.to_lay, picked=_hand(referee, seat + 1)))


def a_screen_tells_of_a_mascot(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    reaction = handle(referee, news, now)
    for at, cue in enumerate(reaction.cues):
        if isinstance(cue, Display) and "mascot" in _hand(referee, cue.view.me.seat):
            reaction.cues[at] = Display(replace(cue.view, prompt="Your mascot is wild"))
    return reaction


def each_hand_is_from_a_whole_deck(
    deal: Callable[..., Dealt], match: Match, seats: Iterable[int], rng: random.Random
) -> Dealt:
    return Dealt({seat: deal(match, [seat], rng).hands[seat] for seat in seats})


def a_take_back_forgets_the_hands(noting: Callable[..., Match], match: Match, entry: Entry) -> Match:
    return replace(noting(match, entry), hands={}) if isinstance(entry, TakenBack) else noting(match, entry)


def a_start_forgets_the_hands(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    if isinstance(news, Opening) and (match := referee.night.match):
        force_setattr(match, "hands", {})
    return handle(referee, news, now)


def the_third_card_is_dropped(
    take: Callable[..., None], named: NamedCards, cards: tuple[str, ...], *rest: object
) -> None:
    take(named, cards[:2] if named.ask.step == "show" else cards, *rest)


def _hand(referee: Referee, seat: int) -> tuple[str, ...]:
    return referee.night.match.hands.get(seat, ()) if referee.night.match else ()
