"""Dealing Why You Lying!, keeping track of the bids that are only spoken, and coaching a newcomer."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import cast

from msgspec.structs import replace

from engine.game import IllegalMove
from engine.phrases import _, laid_out, reason, with_commas
from engine.shapes import Malformed, read_as
from engine.why_you_lying.animals import ANIMALS, HAND, Animal, Rules
from engine.why_you_lying.bids import Bid
from engine.why_you_lying.game import State
from firmware_host.games.dealer import BidForm, Dealer, Field, tagged
from firmware_host.games.why_you_lying.bots import BOTS, calls_out_of_turn
from firmware_host.games.why_you_lying.composer import values_of
from firmware_host.games.why_you_lying.steps import COLOURS
from firmware_host.games.why_you_lying.words import KIND, NAME, bid_as_said, bid_in_words
from firmware_host.games.words import sentences
from firmware_host.model.asks import Refusal, Reply
from firmware_host.model.entries import Strength, Tag
from firmware_host.model.form import Values
from firmware_host.model.snapshot import SeatInGame

_SAY = "say"  # with spoken bidding, the seat on turn


def box(players: int) -> list[Tag]:
    return WhyYouLying.box_under(Rules(), players)


def _cards(colour: str, counts: Mapping[Animal, int]) -> list[Tag]:
    """A card has the same id, whatever else the deck holds."""
    cards = _in_turn(colour, max(counts.values()))
    return [tag for at, tag in enumerate(cards) if at // len(ANIMALS) < counts[cast(Animal, tag.card)]]


@cache
def _in_turn(colour: str, times: int) -> list[Tag]:
    return tagged(colour, ANIMALS * times)


class WhyYouLying(Dealer):
    minds, box = BOTS, staticmethod(box)
    rules = _(
        "Everybody holds five animals. A bid such as “5 spiders, 40 legs” claims that all the hands together"
        " hold at least five spiders, and at least 40 legs on all their animals. Raise the count, the animal"
        " or the total, or press LIAR. Mascots stand in for any animal until somebody says “Why you lying?”."
        " Whoever was wrong pays the other a card. Five cards win."
    )
    _spoken: Mapping[int, tuple[Bid, ...]] = {}  # by round

    @classmethod
    def box_under(cls, rules: Rules, players: int) -> list[Tag]:
        return [tag for colour in COLOURS[:players] for tag in _cards(colour, rules.deck)]

    def hand(self, seat: int, me: SeatInGame) -> list[Tag]:
        state = self._heard(me)
        if seat not in state.living or state.phase not in ("draw", "bid", "reveal") or _is_paying(me):
            return []
        if state.phase == "draw":
            return self._shuffle(_deck(seat, me), f"draw {seat}")[state.ties :][
                : self.step(seat, me) == "draw"
            ]
        hand = self._shuffle(_deck(seat, me), f"round {state.round} {seat}")[:HAND]
        return sorted(hand, key=lambda tag: ANIMALS.index(tag.card))

    def reply(self, seat: int, me: SeatInGame, strength: Strength) -> Reply | None:
        step, hand = self.step(seat, me), self.hand(seat, me)
        if step not in ("bid", _SAY):
            return Reply(tuple(hand))
        if step == "bid" and me.position.sight.spoken:
            return self._what_was_said(me)
        move = self._decide(strength, self._heard(me), hand, me.told)
        return self._make(step, me, move) if isinstance(move, Bid) else Reply(liar=True)

    def step(self, seat: int, me: SeatInGame) -> str:
        state = self._heard(me)
        speaking = me.position.sight.spoken and state.phase == "bid" and not me.position.pause
        return _SAY if speaking and seat == state.turn else me.progress.ask.step

    def calls_out_of_turn(self, seat: int, me: SeatInGame) -> bool:
        state, hand = self._heard(me), [cast(Animal, tag.card) for tag in self.hand(seat, me)]
        if state.phase != "bid" or me.position.pause or not (hand and state.bid) or state.bid.seat == seat:
            return False
        return calls_out_of_turn("regular", seat, state, hand, me.told, self._rng)

    def said(self, seat: int, me: SeatInGame) -> str:
        bids = () if _is_paying(me) or me.position.sight.winner else self._heard(me).bids
        last = next((bid for bid in reversed(bids) if bid.seat == seat), None)
        return bid_as_said(last) if last else ""

    def may_unsay(self, seat: int, me: SeatInGame, people: Sequence[int]) -> bool:
        state = me.position.sight
        by_people = [bid.seat for bid in self._heard(me).bids if bid.seat in people]
        return state.spoken and state.phase == "bid" and not me.position.pause and by_people[-1:] == [seat]

    def unsay(self, seat: int, me: SeatInGame) -> None:
        """With what the house has said since, which is too quick to leave time."""
        bids = self._heard(me).bids
        last = max(at for at, bid in enumerate(bids) if bid.seat == seat)
        self._spoken = {me.position.sight.round: bids[:last]}

    def advice(self, seat: int, me: SeatInGame) -> str:
        state, names, step = self._heard(me), me.position.names, self.step(seat, me)
        bid = (
            _("{name} bids {bid}.", name=names[state.bid.seat], bid=bid_in_words(state.bid))
            if state.bid
            else ""
        )
        if step == "bid" and me.position.pause and me.position.sight.spoken:
            if self.bid_form(seat, me):
                return sentences(bid, _("Now the table must be told which bid you call."))
            return sentences(
                _("There is no bid of another's to call."),
                _("Press LIAR, then NEXT until Nobody shows, and hold OK."),
            )
        if step in ("bid", _SAY):
            wild = _("Mascots are wild.") if state.wild else _("Mascots are not wild.")
            cards = HAND * len(state.living)
            opening = _("Claim that all {n} cards together hold at least so many of one animal.", n=cards)
            return sentences(bid, _("Bid higher, or press LIAR.") if bid else opening, wild)
        if step == "wait" and state.phase == "bid" and state.bid and state.bid.seat != seat:
            return sentences(bid, _("Anybody may press LIAR."))
        return {
            "draw": _("Put the card that you drew on the pad. The highest animal opens."),
            "reveal": _("LIAR is called. Put all five of your cards on the pad."),
            "which": _("Which bid do you call? NEXT changes it, and OK confirms."),
            "lift": _("The reveal is taken back. Press OK."),
            "take": _("Pick your point with NEXT, and press OK."),
            "pay": _("Whoever was wrong pays a card, and five of them win. Press OK for the next round."),
        }.get(step, "")

    def bid_form(self, seat: int, me: SeatInGame) -> BidForm | None:
        state, step = self._heard(me), self.step(seat, me)
        if step == "bid" and me.position.sight.spoken:
            return (
                BidForm(_("Key in {bid}", bid=bid_in_words(state.bid)))
                if state.bid and state.bid.seat != seat
                else None
            )
        if step not in ("bid", _SAY) or not (counts := state.bidding.counts()):
            return None
        # Wilds do nothing for a bid on mascots, so it makes a poor opening.
        kinds, animal = state.bidding.kinds(), state.bidding.animals(counts[0])[0 if state.bid else 1]
        fields = [
            # Translators: "count", "animal", "total" and "kind" (wings or legs) label the parts of a bid.
            Field("count", counts[0], list(counts), _("count")),
            Field("animal", animal, ANIMALS, _("animal"), words=[NAME[each] for each in ANIMALS]),
        ]
        if kinds:
            total = state.bidding.totals(counts[0], animal, kinds[0])[0]
            fields.append(Field("total", total, label=_("total"), step=2))
            fields.append(Field("kind", kinds[0], kinds, _("kind"), words=[KIND[each] for each in kinds]))
        fields += [Field("why_you_lying", False, label=_("Why you lying?"))] if state.wild else []
        # Translators: A verb, on the button that makes a bid.
        return BidForm(_("Bid"), fields, _limbs_of_each(state))

    def bid(self, seat: int, me: SeatInGame, values: Values) -> Reply | None:
        if (form := self.bid_form(seat, me)) is None:
            raise Refusal(_("It is not your turn to bid"))
        if not form.fields:
            return self._what_was_said(me)
        try:
            self._heard(me).bidding.check(made := read_as(Bid, {**values, "seat": seat}))
        except (Malformed, IllegalMove) as error:
            raise Refusal(reason(error)) from None
        made = replace(made, why_you_lying=made.why_you_lying and self._heard(me).wild)
        return self._make(self.step(seat, me), me, made)

    def _heard(self, me: SeatInGame) -> State:
        """The round as the players know it, with the bids that were only spoken."""
        state: State = me.position.sight
        if not state.spoken:
            return state
        return replace(
            state, rules=replace(state.rules, bidding="tracked"), bids=self._spoken.get(state.round, ())
        )

    def _make(self, step: str, me: SeatInGame, bid: Bid) -> Reply | None:
        if step != _SAY:
            return Reply(values=values_of(bid))
        self._spoken = {me.position.sight.round: (*self._heard(me).bids, bid)}
        return None

    def _what_was_said(self, me: SeatInGame) -> Reply:
        state = self._heard(me)
        assert state.bid
        return Reply(values=values_of(replace(state.bid, why_you_lying=not state.wild)))


def _limbs_of_each(state: State) -> str:
    note = ""
    for kind in state.bidding.kinds():
        each = [laid_out("{animal} {n}", animal=NAME[a], n=state.rules.limbs(kind, [a])) for a in ANIMALS]
        limbs = laid_out("{kind}: {each}", kind=KIND[kind], each=with_commas(each))
        note = laid_out("{first} · {second}", first=note, second=limbs) if note else limbs
    return note


def _is_paying(me: SeatInGame) -> bool:
    return bool(me.position.pause and me.position.pause.before_round)


def _deck(seat: int, me: SeatInGame) -> list[Tag]:
    free = (name for name in (COLOURS[seat - 1], *COLOURS) if not me.position.owner_of(name))
    return _cards(me.position.decks.get(seat) or next(free), me.position.sight.decks[seat])


DEALER = WhyYouLying
