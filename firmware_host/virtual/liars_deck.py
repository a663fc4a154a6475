"""Liar's Deck at the virtual table."""

from engine.liars_deck import HAND, Play, Sight
from firmware_host.games.words import so_many
from firmware_host.players.house import Mind
from firmware_host.players.liars_deck import box, with_the_swap
from firmware_host.referee.entries import Tag
from firmware_host.virtual.dealer import Dealer
from firmware_host.virtual.fingers import Doing, Fingers


class LiarsDeck(Dealer):
    def hand(self, seat: int, step: str) -> list[Tag]:
        match, sight = self.match, self._sight(seat)
        if seat not in sight.living or sight.phase in ("start", "table-card", "over"):
            return []
        deals = sum(told["event"] in ("round", "dealt-again") for told in match.told)
        deck = self._shuffle(with_the_swap(box(len(sight.seats)), sight), f"deal {deals}")
        dealt = deck[HAND * sight.seats.index(seat) :][:HAND]
        gone = match.used - match.last_laid if step == "show" else match.used
        hand = [tag for tag in dealt if tag.uid not in gone]
        # Cards that were played unread are taken from its end.
        return hand if step == "show" else hand[: sight.hands[seat]]

    def advice(self, seat: int, step: str) -> str:
        sight, names = self._sight(seat), self.match.names
        wanted = f"{sight.table_card}s"
        if step == "deal" and sight.swapped:
            return f"This round is {wanted}. The Devil is played alone; if called, the rest pull. Press OK."
        if step == "pull" and sight.verdict and "devil" in sight.verdict.cards:
            return "The Devil was called. Press OK to pull the trigger."
        if step == "play" and sight.claim:
            claim = f"{names[sight.claim.seat]} claims {so_many(sight.claim.count, str(sight.table_card))}."
            if sight.must_challenge:
                return f"{claim} Nobody else has cards left, so you must press LIAR."
            return (
                f"{claim} Press LIAR if you doubt it. Or pick 1 to 3 cards to pass as {wanted}, and press OK."
            )
        return {
            "deal": f"This round is {wanted}, and jokers count too. Look at your cards, and press OK.",
            "play": f"Pick 1 to 3 cards, and press OK. You claim that all are {wanted}, and you may lie.",
            "show": "You are called. Pick the cards that you played, and press OK.",
            "pull": "You were wrong. Press OK to pull the trigger: one of your six chambers is loaded.",
        }.get(step, "")

    def play_for(self, fingers: Fingers, step: str, mind: Mind) -> Doing:
        hand = self.hand(fingers.seat, step)
        if step == "show":
            cards = [tag for tag in hand if tag.uid in self.match.last_laid]
        elif isinstance(move := self._decide(mind, self._sight(fingers.seat), hand), Play):
            cards = [hand.pop([tag.card for tag in hand].index(card)) for card in move.cards]
        else:
            yield from fingers.press("liar")
            return
        for card in cards:
            yield from fingers.tap([card])
            yield 0.25
        yield from fingers.press("ok")

    def _sight(self, seat: int) -> Sight:
        sight: Sight = self.match.seen_by(seat)
        return sight
