"""Why You Lying! at the virtual table."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.game import IllegalMove
from engine.shapes import Malformed, read_as
from engine.why_you_lying.animals import ANIMALS, HAND
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.why_you_lying.composer import values_of
from firmware_host.games.why_you_lying.story import bid_in_words
from firmware_host.players.house import Mind
from firmware_host.players.why_you_lying import COLOURS, box
from firmware_host.referee.asks import Refusal
from firmware_host.referee.entries import Tag
from firmware_host.referee.match import Match
from firmware_host.virtual.dealer import Dealer, Shuffle
from firmware_host.virtual.fingers import Doing, Fingers

_BOX = box(len(COLOURS))
_SAY = "say"  # with spoken bidding, the seat on turn


class WhyYouLying(Dealer):
    def __init__(self, match: Match, shuffle: Shuffle, rng: random.Random) -> None:
        super().__init__(match, shuffle, rng)
        self._spoken: dict[int, tuple[Bid, ...]] = {}  # by round

    def hand(self, seat: int, step: str) -> list[Tag]:
        state = self._heard
        if seat not in state.living or state.phase not in ("draw", "bid", "reveal"):
            return []
        if state.phase == "draw":
            return self._shuffle(self._deck(seat), f"draw {seat}")[state.ties :][: step == "draw"]
        if not self.match.round_under_way:
            return []
        hand = self._shuffle(self._deck(seat), f"round {state.round} {seat}")[:HAND]
        return sorted(hand, key=lambda tag: ANIMALS.index(tag.card))

    def step(self, seat: int, at_the_table: str) -> str:
        state = self._heard
        speaking = self.match.position.sight.spoken and state.phase == "bid" and not self.match.pause
        return _SAY if speaking and seat == state.turn else at_the_table

    def said(self, seat: int) -> str:
        bids = self._heard.bids if self.match.round_under_way else ()
        last = next((bid for bid in reversed(bids) if bid.seat == seat), None)
        return ("Why you lying? " if last.why_you_lying else "") + bid_in_words(last) if last else ""

    def advice(self, seat: int, step: str) -> str:
        state, names = self._heard, self.match.names
        bid = f"{names[state.bid.seat]} bids {bid_in_words(state.bid)}" if state.bid else ""
        if step == "bid" and self.match.pause and self.match.position.sight.spoken:
            if self.bid_form(seat, step):
                return f"{bid}. Now the table must be told which bid you call."
            return "There is no bid of another's to call. Press NEXT until Nobody shows, and hold OK."
        if step in ("bid", _SAY):
            wild = "Mascots are wild." if state.wild else "Mascots are not wild."
            cards = HAND * len(state.living)
            opening = f"Claim that all {cards} cards together hold at least so many of one animal. {wild}"
            return f"{bid}. Bid higher, or press LIAR. {wild}" if bid else opening
        if step == "wait" and state.phase == "bid" and state.bid and state.bid.seat != seat:
            return f"{bid}. Anybody may press LIAR."
        return {
            "draw": "Put the card that you drew on the pad. The highest animal opens.",
            "reveal": "LIAR is called. Put all five of your cards on the pad.",
            "which": "Which bid do you call? NEXT changes it, and OK confirms.",
            "lift": "The reveal is taken back. Press OK.",
            "take": "Pick your point with NEXT, and press OK.",
            "pay": "Whoever was wrong pays a card, and five of them win. Press OK for the next round.",
        }.get(step, "")

    def bid_form(self, seat: int, step: str) -> Mapping[str, Any] | None:
        state = self._heard
        if step == "bid" and self.match.position.sight.spoken:
            return {"repeat": bid_in_words(state.bid)} if state.bid and state.bid.seat != seat else None
        if step not in ("bid", _SAY) or not (counts := state.bidding.counts()):
            return None
        bidding, kinds = state.bidding, state.bidding.kinds()
        # Wilds do nothing for a bid on mascots, so it makes a poor opening.
        count, animal = counts[0], bidding.animals(counts[0])[0 if state.bid else 1]
        return {
            "counts": counts,
            "animals": ANIMALS,
            "animal": animal,
            "kinds": kinds,
            "total": bidding.totals(count, animal, kinds[0])[0] if kinds else None,
            "limbs": {animal: [state.rules.limbs(kind, [animal]) for kind in kinds] for animal in ANIMALS},
            "wild": state.wild,
        }

    def bid(self, fingers: Fingers, step: str, bid: Mapping[str, Any]) -> Doing:
        if (form := self.bid_form(fingers.seat, step)) is None:
            raise Refusal("It is not your turn to bid")
        if "repeat" in form:
            return self._key_in_what_was_said(fingers)
        try:
            made = read_as(Bid, {**bid, "seat": fingers.seat})
            self._heard.bidding.check(made)
        except (Malformed, IllegalMove) as error:
            raise Refusal(str(error)) from None
        return self._make(fingers, step, replace(made, why_you_lying=made.why_you_lying and self._heard.wild))

    def play_for(self, fingers: Fingers, step: str, mind: Mind) -> Doing:
        state, hand = self._heard, self.hand(fingers.seat, step)
        if step in ("draw", "reveal"):
            yield from fingers.tap(tag for tag in hand if tag.uid not in fingers.counted)
        elif step == "bid" and self.match.position.sight.spoken:
            yield from self._key_in_what_was_said(fingers)
        elif isinstance(move := self._decide(mind, state, hand), Bid):
            yield from self._make(fingers, step, move)
        else:
            yield from fingers.press("liar")

    @property
    def _heard(self) -> State:
        """The round as the players know it, with the bids that were only spoken."""
        state: State = self.match.position.sight
        if not state.spoken:
            return state
        bids = self._spoken.get(state.round, ())
        return replace(state, rules=replace(state.rules, bidding="tracked"), bids=bids)

    def _deck(self, seat: int) -> list[Tag]:
        free = (name for name in (COLOURS[seat - 1], *COLOURS) if not self.match.owner_of(name))
        colour = self.match.decks.get(seat) or next(free)
        left, deck = Counter[str]({**self._heard.decks[seat]}), []
        for tag in (tag for tag in _BOX if tag.deck == colour and left[tag.card]):
            left[tag.card] -= 1
            deck.append(tag)
        return deck

    def _make(self, fingers: Fingers, step: str, bid: Bid) -> Doing:
        if step == _SAY:
            self._spoken = {self._heard.round: (*self._heard.bids, bid)}
        else:
            yield from fingers.key_in(values_of(bid))

    def _key_in_what_was_said(self, fingers: Fingers) -> Doing:
        state = self._heard
        assert state.bid
        yield from fingers.key_in(values_of(replace(state.bid, why_you_lying=not state.wild)))
