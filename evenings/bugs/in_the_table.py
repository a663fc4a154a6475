"""Wrong versions of the referee's and the storage's methods. Each is handed the real one."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from firmware_host.daemon.persistence import Persistence
from firmware_host.model.cues import Display, Reaction, Sound, Strike
from firmware_host.model.entries import Tag
from firmware_host.model.inputs import Glimpse, Input, Look, NotStored, PadHealth, Tick
from firmware_host.model.match import Match
from firmware_host.referee import Referee
from firmware_host.referee.input.resting_cards import RestingCards
from firmware_host.referee.play.answers import Answer

Handle = Callable[[Referee, Input, float], Reaction]
Store = Callable[[Persistence, Reaction], NotStored | None]


def a_card_too_many_is_dropped(
    count: Callable[..., bool], answer: Answer, tags: Sequence[Tag], *rest: object
) -> bool:
    return count(answer, tags[: answer.collect.most - len(answer.tags)], *rest)


def any_colour_counts(
    objection: Callable[..., str | None], answer: Answer, tag: Tag | None, match: Match
) -> str | None:
    if tag and answer.ask.step == "reveal":
        tag = replace(tag, deck=match.decks.get(answer.seat, tag.deck))
    return objection(answer, tag, match)


def every_pad_was_clear(follow: Callable[..., None], resting: RestingCards, now: float) -> None:
    follow(resting, now)
    resting.was_clear = True


def no_look_is_too_old(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    return handle(referee, replace(news, began=now) if isinstance(news, Look | Glimpse) else news, now)


def a_reader_never_comes_back(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    return handle(referee, Tick() if isinstance(news, PadHealth) and news.working else news, now)


def a_hint_names_the_card(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    reaction = handle(referee, news, now)
    for at, cue in enumerate(reaction.cues):
        if isinstance(cue, Display) and cue.view.notice == "Played already":
            hint = f"{', '.join(_faces(referee, news))}: {cue.view.notice}"
            reaction.cues[at] = Display(replace(cue.view, notice=hint))
    return reaction


def a_joker_ticks(handle: Handle, referee: Referee, news: Input, now: float) -> Reaction:
    reaction = handle(referee, news, now)
    if "joker" in _faces(referee, news):
        reaction.cues = [Sound("tick") if cue == Sound("card") else cue for cue in reaction.cues]
    return reaction


def a_fatal_pull_clicks(
    part: type[Sound | Strike], handle: Handle, referee: Referee, news: Input, now: float
) -> Reaction:
    reaction = handle(referee, news, now)
    reaction.cues = [part("click") if cue == part("bang") else cue for cue in reaction.cues]
    return reaction


def a_failed_store_is_ignored(store: Store, persistence: Persistence, reaction: Reaction) -> None:
    store(persistence, reaction)


def entries_are_stored_singly(store: Store, persistence: Persistence, reaction: Reaction) -> NotStored | None:
    failures = (store(persistence, replace(reaction, to_store=[each])) for each in reaction.to_store)
    return next(filter(None, failures), None)


def _faces(referee: Referee, news: Input) -> list[str]:
    enrolled, uids = referee.night.decks.enrolled, news.uids if isinstance(news, Look | Glimpse) else ()
    return [enrolled[uid].card for uid in uids if uid in enrolled]
