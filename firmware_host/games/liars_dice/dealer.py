"""Liar's Dice has nothing to deal. The dice are shown as a hand, and a newcomer is coached."""

from engine.liars_dice import DICE
from engine.phrases import _
from firmware_host.games.dealer import Dealer
from firmware_host.games.liars_dice.bots import BOTS
from firmware_host.games.liars_dice.steps import SPOT_ON
from firmware_host.games.liars_dice.story import faces
from firmware_host.games.liars_dice.words import bid_in_words
from firmware_host.games.words import sentences
from firmware_host.model.asks import Reply
from firmware_host.model.entries import Strength, Tag
from firmware_host.model.snapshot import SeatInGame


class LiarsDice(Dealer):
    minds = BOTS
    rules = _(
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
                _("You lost this one. Press OK to drink: the second bottle puts you out.")
                if step == "drink"
                else ""
            )
        how = _("NEXT changes the lit part of your bid, and OK moves on and makes it.")
        wild = _("Ones are wild.") if sight.rules.wild_ones else ""
        if sight.bid is None:
            dice = DICE * len(sight.living)
            return sentences(_("Bid how many of one face all {n} dice show at least.", n=dice), wild, how)
        stands = _("{name} bids {bid}.", name=me.position.names[sight.bid.seat], bid=bid_in_words(sight.bid))
        draft = me.progress.draft
        if draft and draft.values["call"] == SPOT_ON:
            instead = _("NEXT goes back to a higher bid.") if sight.counts() else _("Or press LIAR.")
            return sentences(stands, wild, _("Spot on is lit: OK claims that the bid is exact."), instead)
        if draft and draft.focus == "call":
            how = _("Press LIAR, or OK to bid higher. If you think it exact, NEXT picks Spot on.")
        elif sight.counts():
            how = _(
                "Press LIAR, or bid higher: NEXT changes the lit part of your bid, "
                "and OK moves on and makes it."
            )
        else:
            how = _("Press LIAR.")
        return sentences(stands, wild, how)


DEALER = LiarsDice
