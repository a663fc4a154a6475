"""A finished game in words, with its cards open, and its summary as programs get it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from engine.phrases import _, listed
from engine.record import read_event
from engine.shapes import Malformed
from firmware_host import Fault
from firmware_host.games import GAMES
from firmware_host.history.archive import Archive
from firmware_host.history.summary import SeatFigures, Summary, summarise
from firmware_host.model.entries import Moved
from firmware_host.model.game import best_bluff
from firmware_host.model.match import names_in


def outline(summary: Summary) -> dict[str, Any]:
    players = {player.seat: _who(player) for player in summary.players}
    return {
        "number": summary.number,
        "game": summary.game,
        "began": datetime.fromtimestamp(summary.began, UTC).isoformat(timespec="seconds"),
        "seconds": summary.seconds,
        "rounds": summary.rounds,
        "players": list(players.values()),
        "winner": players[summary.winner] if summary.winner else None,
    }


def _who(player: SeatFigures) -> dict[str, Any]:
    marks = {"house": player.house, "taken_over": player.taken_over}
    return {"seat": player.seat, "name": player.name, **{name: mark for name, mark in marks.items() if mark}}


def story(archive: Archive, number: int, family: bool, say: Callable[[str], str] = str) -> dict[str, Any]:
    """The outline, with each event and its `words`, and the best bluff. `say` is the reader's language."""
    stored = archive.finished(number)
    try:
        game, names, events = GAMES[stored.header.game], names_in(stored.header), []
        summary = summarise(number, game, stored)
        for told in game.story.corrected(_with_the_cards(stored.moved)):
            words = game.story.tell(read_event(game.engine, told), names, family) or ""
            if "count" in told and "cards" in told:
                piles = game.cards.piles
                cards = listed(
                    [piles[card].name if card in piles else _("unknown") for card in told["cards"]]
                )
                # Translators: a play, less its full stop, and the cards that it really was.
                words = _("{play}: {cards}.", play=say(words).rstrip(".\u3002"), cards=cards)
            events.append({**told, "words": words})
    except (Malformed, LookupError, TypeError) as error:
        raise Fault(f"game {number} cannot be told ({error}). A backup may have it whole.") from None
    bluff = best_bluff(game.story.claims(stored.moved, stored.header.rules))
    # Translators: the bluff is such as "passed off a king as a queen".
    best = _("{name} {bluff}.", name=names[bluff.seat], bluff=bluff.words) if bluff else None
    return {**outline(summary), "events": events, "best_bluff": best}


def _with_the_cards(moved: Sequence[Moved]) -> Iterator[Mapping[str, Any]]:
    """An event that only counts cards hides their faces, and the move has them."""
    for entry in moved:
        for told in entry.events:
            hides = "count" in told and len(entry.events) == 1 and entry.move.get("cards")
            yield {**told, "cards": entry.move["cards"]} if hides else told
