"""A game's use of the pads: which one a seat taps on, what a look counts for it, and what it must be told."""

import math
from collections.abc import Sequence

from firmware_host.referee.answers import Answer
from firmware_host.referee.box import Box
from firmware_host.referee.house import House
from firmware_host.referee.inputs import Look
from firmware_host.referee.match import Match
from firmware_host.referee.pads import Pads
from firmware_host.referee.sightings import Sightings

_MAY_STILL_LIE_THERE = 10.0  # seconds, of a card that came too early

#: For each id that counts for nobody, a seat and a hint for it.
Hints = dict[str, tuple[int, str]]


class Reading:
    def __init__(self, house: House, box: Box, pads: Pads) -> None:
        self._house, self._box, self.pads = house, box, pads
        self._sightings = Sightings()

    def pad_for(self, match: Match, seat: int) -> int | None:
        if seat in self.pads.kinds and seat not in self.pads.down:
            return seat
        deck, piles = match.decks.get(seat, "").casefold(), match.game.piles
        cards = (
            t for t in self._box.enrolled.values() if t.card in piles and deck in ("", t.deck.casefold())
        )
        return self.pads.for_seat(seat, cards)

    def count(
        self, match: Match, look: Look, served: Sequence[Answer], now: float
    ) -> tuple[list[Answer], Hints]:
        """Returns the answers that have gained a card."""
        enrolled, kind = self._box.enrolled, self.pads.kinds[look.pad]
        self._sightings.note(look, kind, enrolled)
        # Ghosts come from the readers that repeat, and get no hint.
        uids = [
            uid for uid in look.uids if kind.habit != "repeats" or self._sightings.believes(look.pad, uid)
        ]
        hints, counted, gained = Hints(), set[str](), []
        for answer in served:
            objections = {uid: answer.objection(enrolled.get(uid), match) for uid in uids}
            hints |= {uid: (answer.seat, why) for uid, why in objections.items() if why}
            tags = [enrolled[uid] for uid, why in objections.items() if not why]
            counted |= {tag.uid for tag in tags}
            if answer.count(tags, match, now):
                gained.append(answer)
        return gained, {uid: hint for uid, hint in hints.items() if uid not in counted}

    def notice(self, match: Match, answer: Answer) -> str:
        if answer.trouble or answer.complete:
            return ""
        pad = self.pad_for(match, answer.seat)
        early = answer.since - self.pads.unheard_at.get(pad or 0, -math.inf) < _MAY_STILL_LIE_THERE
        advice = self.pads.advice(answer.seat, pad, self._house.names)
        return advice or ("Lift it, tap again" if early and not answer.tags else "")
