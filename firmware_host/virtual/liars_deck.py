"""Liar's Deck at the virtual table."""

from engine.liars_deck import HAND, Play, Sight
from firmware_host.games.words import so_many
from firmware_host.players.house import Mind
from firmware_host.players.liars_deck import box
from firmware_host.referee.entries import Tag
from firmware_host.virtual.dealer import Dealer
from firmware_host.virtual.fingers import Doing, Fingers


class LiarsDeck(Dealer):
    def hand(self, seat: int, step: str) -> list[Tag]:
        match, sight = self.match, self._sight(seat)
        if seat not in sight.living or sight.phase in ("start", "table-card", "over"):
            return []
        deals = sum(told["event"] in ("round", "dealt-again") for e in match.moved for told in e.events)
        dealt = self._shuffle(box(len(sight.seats)), f"deal {deals}")[HAND * sight.seats.index(seat) :][:HAND]
        gone = match.used - match.last_laid if step == "show" else match.used
        return [tag for tag in dealt if tag.uid not in gone]

    def advice(self, seat: int, step: str) -> str:
        sight, names = self._sight(seat), self.match.names
        wanted = f"{sight.table_card}s"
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
        elif isinstance(move := self._decide(self.match.moves, mind, self._sight(fingers.seat), hand), Play):
            cards = [hand.pop([tag.card for tag in hand].index(card)) for card in move.cards]
        else:
            yield from fingers.press("liar")
            return
        for card in cards:
            yield from fingers.tap([card])
            yield 0.25
        yield from fingers.press("ok")

    def _sight(self, seat: int) -> Sight:
        sight: Sight = self.match.game.engine.sight(self.match.state, seat)
        return sight
