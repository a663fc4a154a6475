"""Liar's Dice has nothing to deal. The dice are shown as a hand, and a newcomer is coached."""

from engine.liars_dice import DICE
from firmware_host.games.dealer import Dealer, Strength
from firmware_host.games.liars_dice.house_players import MINDS
from firmware_host.games.liars_dice.steps import SPOT_ON
from firmware_host.games.liars_dice.story import bid_in_words, faces
from firmware_host.model.asks import Reply
from firmware_host.model.entries import Tag
from firmware_host.model.snapshot import SeatInGame


class LiarsDice(Dealer):
    minds = MINDS
    rules = (
        "Everybody has five hidden dice. A bid such as “4 fives” claims that at least four of all the dice "
        "show a five. On your turn, bid a higher count, or the same count of a higher face, or press LIAR. "
        "Whoever was wrong drinks poison, and the second bottle is the last."
    )

    def hand(self, seat: int, me: SeatInGame) -> list[Tag]:
        return [Tag("", "", face) for face in faces(me.position.sight.own_dice)]

    def reply(self, seat: int, me: SeatInGame, strength: Strength) -> Reply | None:
        reply = super().reply(seat, me, strength)
        # The form's first field asks which kind of move it is.
        return Reply(values={**reply.values, "call": reply.values["do"]}) if reply and reply.values else reply

    def advice(self, seat: int, me: SeatInGame) -> str:
        sight, step = me.position.sight, self.step(seat, me)
        if step != "bid":
            return (
                "You lost this one. Press OK to drink: the second bottle puts you out."
                if step == "drink"
                else ""
            )
        how = "NEXT changes the lit part of your bid, and OK moves on and makes it."
        wild = " Ones are wild." * sight.rules.wild_ones
        if sight.bid is None:
            return f"Bid how many of one face all {DICE * len(sight.living)} dice show at least.{wild} {how}"
        standing = f"{me.position.names[sight.bid.seat]} bids {bid_in_words(sight.bid)}.{wild}"
        draft = me.progress.draft
        if draft and draft.values["call"] == SPOT_ON:
            instead = "NEXT goes back to a higher bid" if sight.counts() else "Or press LIAR"
            return f"{standing} Spot on is lit: OK claims that the bid is exact. {instead}."
        if draft and draft.focus == "call":
            return f"{standing} Press LIAR, or OK to bid higher. If you think it exact, NEXT picks Spot on."
        return f"{standing} Press LIAR{f', or bid higher: {how}' if sight.counts() else '.'}"


DEALER = LiarsDice
