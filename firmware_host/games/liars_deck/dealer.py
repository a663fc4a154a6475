"""Dealing Liar's Deck, and coaching a newcomer."""

import random
from collections import Counter
from typing import cast

from engine.liars_deck import DECK, HAND, LONGEST_PLAY, Card, Play, Sight, decks_for
from engine.phrases import _
from firmware_host.games.dealer import BidForm, Dealer, Shuffle, tagged, tags_for
from firmware_host.games.liars_deck.bots import BOTS
from firmware_host.games.liars_deck.spoken_plays import SpokenPlays
from firmware_host.games.liars_deck.steps import SHOW, is_true, must_show
from firmware_host.games.liars_deck.words import PLURAL, claimed
from firmware_host.games.words import sentences
from firmware_host.model.asks import Refusal, Reply
from firmware_host.model.entries import Strength, Tag
from firmware_host.model.form import Values
from firmware_host.model.snapshot import SeatInGame

(DEVIL,) = tagged("Devil", ["devil"])

# The steps of spoken plays that the table does not hear of.
_SAY = "say"  # the seat on turn
_AIM = "aim"  # the caller, if the table accuses another seat than the one that played
_WITNESS = "witness"  # whoever must vouch for the cards, once all are shown


def box(players: int) -> list[Tag]:
    return [
        tag
        for deck in range(decks_for(players))
        for tag in tagged(f"deck {deck + 1}", Counter(DECK).elements())
    ]


class LiarsDeck(Dealer):
    minds, extras, box = BOTS, (DEVIL,), staticmethod(box)
    rules = _(
        "Each round has a table card. On your turn, play one to three cards face down: you "
        "claim that all are the table card. Jokers count. Or press LIAR on the play before yours. Whoever "
        "was wrong pulls the trigger of a revolver with one bullet in six chambers. The last one in wins."
    )

    def __init__(self, shuffle: Shuffle, rng: random.Random) -> None:
        super().__init__(shuffle, rng)
        self._spoken = SpokenPlays()

    def hand(self, seat: int, me: SeatInGame) -> list[Tag]:
        sight: Sight = me.position.sight
        if seat not in sight.living or sight.phase in ("start", "table-card", "over"):
            return []
        if spoken := self._aloud(me):
            if must_show(me.position) == seat and (played := [e.tags for e in spoken.laid if e.seat == seat]):
                return list(played[-1])
            gone = {tag for each in spoken.laid for tag in each.tags}
            return [tag for tag in self._dealt(seat, sight, spoken.deals) if tag not in gone]
        dealt = self._dealt(seat, sight, sum(told["event"] in ("round", "dealt-again") for told in me.told))
        showing = self.step(seat, me) == SHOW
        hand = [tag for tag in dealt if tag.uid not in me.laid or (showing and tag.uid in me.last_laid)]
        # Cards that were played unread are taken from its end.
        return hand if showing else hand[: sight.hands[seat]]

    def step(self, seat: int, me: SeatInGame) -> str:
        step, sight, accused = me.progress.ask.step, me.position.sight, must_show(me.position)
        if not (spoken := self._aloud(me)):
            return step
        if not accused:
            return _SAY if sight.phase == "play" and not me.position.pause and seat == spoken.turn else step
        if not spoken.claim or spoken.claim.seat != accused:
            return _AIM if seat == sight.turn else "wait"
        if me.shown < len(spoken.claim.tags):
            return step
        return _WITNESS if me.progress.may_vouch else "wait"

    def awaits(self, seat: int, me: SeatInGame) -> bool:
        return self.step(seat, me) != "wait"

    def reply(self, seat: int, me: SeatInGame, strength: Strength) -> Reply | None:
        step, hand, sight = self.step(seat, me), self.hand(seat, me), me.position.sight
        if step == SHOW and sight.rules.spoken:
            return Reply(tuple(sorted(hand, key=lambda tag: not is_true(sight, cast(Card, tag.card)))))
        if step == SHOW:
            return Reply(tuple(tag for tag in hand if tag.uid in me.last_laid))
        if step in (_AIM, _WITNESS):
            return Reply(next=step == _AIM)
        if step != _SAY:
            return super().reply(seat, me, strength)
        move = self._decide(strength, self._spoken.sight(sight, seat), hand, self._spoken.told(me.told))
        if not isinstance(move, Play):
            return Reply(liar=True)
        self._spoken.play(tags_for(move.cards, hand), sight, me.told)
        return None

    def pick(self, seat: int, me: SeatInGame, tag: Tag) -> bool:
        picked = self._spoken.picked
        if self.step(seat, me) != _SAY or self._heard(seat, me).must_challenge:
            return False
        (picked.remove if tag in picked else picked.append)(tag)
        return True

    def is_down(self, me: SeatInGame, tag: Tag) -> bool:
        return super().is_down(me, tag) or tag in self._spoken.picked

    def bid_form(self, seat: int, me: SeatInGame) -> BidForm | None:
        count = len(self._spoken.picked) if self.step(seat, me) == _SAY else 0
        if not count:
            return None
        return BidForm(_("Say “{claim}”", claim=claimed(count, me.position.sight.table_card)))

    def bid(self, seat: int, me: SeatInGame, values: Values) -> Reply | None:
        if not self.bid_form(seat, me):
            raise Refusal(_("Pick your cards first, on your turn"))
        picked = self._spoken.picked
        if len(picked) > (1 if DEVIL in picked else LONGEST_PLAY):
            raise Refusal(
                _("A play is 1 to {most} cards, and the Devil goes alone. Put some back.", most=LONGEST_PLAY)
            )
        self._spoken.play(picked, me.position.sight, me.told)
        return None

    def said(self, seat: int, me: SeatInGame) -> str:
        claim = spoken.claim if (spoken := self._aloud(me)) else None
        return claimed(len(claim.tags), me.position.sight.table_card) if claim and claim.seat == seat else ""

    def advice(self, seat: int, me: SeatInGame) -> str:
        sight, names, step = self._heard(seat, me), me.position.names, self.step(seat, me)
        wanted = PLURAL.get(sight.table_card or "", "")
        # Translators: {cards} is a bare plural, such as "queens".
        this_round = _(
            "This round is {cards}, and jokers count too. Look at your cards, and press OK.", cards=wanted
        )
        if step == "deal" and sight.swapped:
            return _(
                "This round is {cards}. The Devil is played alone; if called, the rest pull. Press OK.",
                cards=wanted,
            )
        if step == "pull" and sight.verdict and "devil" in sight.verdict.cards:
            return _("The Devil was called. Press OK to pull the trigger.")
        if step in ("play", _SAY) and sight.claim:
            claim = claimed(sight.claim.count, sight.table_card)
            stands = _("{name} claims {claim}.", name=names[sight.claim.seat], claim=claim)
            if sight.must_challenge:
                return sentences(stands, _("Nobody else has cards left, so you must press LIAR."))
            play = (
                _("Or pick 1 to 3 cards to pass as {cards}, and say how many.", cards=wanted)
                if step == _SAY
                else _("Or pick 1 to 3 cards to pass as {cards}, and press OK.", cards=wanted)
            )
            return sentences(stands, _("Press LIAR if you doubt it."), play)
        if step == SHOW and sight.rules.spoken:
            return _("You are called. Turn your cards over, one by one.")
        you_claim = _("You claim that all are {cards}, and you may lie.", cards=wanted)
        return {
            "deal": this_round,
            "play": sentences(_("Pick 1 to 3 cards, and press OK."), you_claim),
            _SAY: sentences(_("Pick 1 to 3 cards, and say how many."), you_claim),
            _AIM: _(
                "That is not whose play it is. NEXT accuses another, and holding OK takes the call back."
            ),
            _WITNESS: _("Those were all the cards. Press OK for the verdict."),
            "show": _("You are called. Pick the cards that you played, and press OK."),
            "pull": _("You were wrong. Press OK to pull the trigger: one of your six chambers is loaded."),
        }.get(step, "")

    def _dealt(self, seat: int, sight: Sight, deal: int) -> list[Tag]:
        cards = box(len(sight.seats))
        out = min((tag.uid for tag in cards if tag.card == sight.swapped), default=None)
        deck = self._shuffle([DEVIL if tag.uid == out else tag for tag in cards], f"deal {deal}")
        return deck[HAND * sight.seats.index(seat) :][:HAND]

    def _aloud(self, me: SeatInGame) -> SpokenPlays | None:
        if not me.position.sight.rules.spoken:
            return None
        self._spoken.follow(me.position.sight, me.told)
        return self._spoken

    def _heard(self, seat: int, me: SeatInGame) -> Sight:
        sight: Sight = me.position.sight
        return spoken.sight(sight, seat) if (spoken := self._aloud(me)) else sight


DEALER = LiarsDeck
