"""Dealing Liar's Deck, and coaching a newcomer."""

from collections import Counter

from engine.liars_deck import DECK, HAND, Sight, decks_for
from firmware_host.games.dealer import Dealer, Strength, tagged
from firmware_host.games.liars_deck.house_players import MINDS
from firmware_host.games.liars_deck.steps import SHOW
from firmware_host.model.asks import Reply
from firmware_host.model.entries import Tag
from firmware_host.model.snapshot import SeatInGame
from firmware_host.model.words import so_many

(DEVIL,) = tagged("Devil", ["devil"])


def box(players: int) -> list[Tag]:
    return [
        tag
        for deck in range(decks_for(players))
        for tag in tagged(f"deck {deck + 1}", Counter(DECK).elements())
    ]


class LiarsDeck(Dealer):
    minds, extras, box = MINDS, (DEVIL,), staticmethod(box)
    rules = (
        "Each round has a table card. On your turn, put one to three cards on your pad and press OK: you "
        "claim that all are the table card. Jokers count. Or press LIAR on the play before yours. Whoever "
        "was wrong pulls the trigger of a revolver with one bullet in six chambers. The last one in wins."
    )

    def hand(self, seat: int, me: SeatInGame) -> list[Tag]:
        sight: Sight = me.position.sight
        if seat not in sight.living or sight.phase in ("start", "table-card", "over"):
            return []
        cards, deals = (
            box(len(sight.seats)),
            sum(told["event"] in ("round", "dealt-again") for told in me.told),
        )
        out = min((tag.uid for tag in cards if tag.card == sight.swapped), default=None)
        deck = self._shuffle([DEVIL if tag.uid == out else tag for tag in cards], f"deal {deals}")
        dealt, showing = deck[HAND * sight.seats.index(seat) :][:HAND], self.step(seat, me) == SHOW
        hand = [tag for tag in dealt if tag.uid not in me.laid or (showing and tag.uid in me.last_laid)]
        # Cards that were played unread are taken from its end.
        return hand if showing else hand[: sight.hands[seat]]

    def reply(self, seat: int, me: SeatInGame, strength: Strength) -> Reply | None:
        if self.step(seat, me) == SHOW:
            return Reply(tuple(tag for tag in self.hand(seat, me) if tag.uid in me.last_laid))
        return super().reply(seat, me, strength)

    def advice(self, seat: int, me: SeatInGame) -> str:
        sight, names, step = me.position.sight, me.position.names, self.step(seat, me)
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


DEALER = LiarsDeck
