"""Bids, and which of them may be made next."""

from collections.abc import Iterator

from msgspec import Struct

from engine.game import IllegalMove, Move, require
from engine.phrases import _
from engine.why_you_lying.animals import ANIMALS, HAND, KINDS, Animal, Kind, Rules, rank


class Bid(Move, frozen=True, tag="bid"):
    seat: int
    count: int
    animal: Animal
    kind: Kind | None = None
    total: int | None = None
    why_you_lying: bool = False


class Bidding(Struct, frozen=True):
    """The bids that are open to the next bidder, one part of the bid at a time, lowest first."""

    rules: Rules
    players: int
    to_beat: Bid | None

    def counts(self) -> tuple[int, ...]:
        least = self.to_beat.count if self.to_beat else self.players + 1
        return tuple(count for count in range(least, HAND * self.players + 1) if self.animals(count))

    def animals(self, count: int) -> tuple[Animal, ...]:
        standing = self.to_beat
        if standing is None or count > standing.count:
            return ANIMALS
        total_can_rise = standing.kind and self.totals(count, standing.animal, standing.kind)
        return ANIMALS[rank(standing.animal) + (0 if total_can_rise else 1) :]

    def kinds(self) -> tuple[Kind, ...]:
        """Empty in Easy Mode."""
        if self.to_beat and self.to_beat.kind:
            return (self.to_beat.kind,)
        return () if self.rules.easy else KINDS

    def totals(self, count: int, animal: Animal, kind: Kind) -> range:
        standing, least = self.to_beat, 0
        if standing and standing.total is not None:
            if (count, animal) == (standing.count, standing.animal):
                least = standing.total + 2
            elif not self.rules.total_may_fall:
                least = standing.total
        return range(least, self.highest_total(kind) + 1, 2)

    def highest_total(self, kind: Kind) -> int:
        return self.players * self.rules.most_in_a_hand[kind]

    def bids(self, seat: int, why_you_lying: bool = False) -> Iterator[Bid]:
        for count in self.counts():
            for animal in self.animals(count):
                if self.rules.easy:
                    yield Bid(seat, count, animal, why_you_lying=why_you_lying)
                for kind in self.kinds():
                    for total in self.totals(count, animal, kind):
                        yield Bid(seat, count, animal, kind, total, why_you_lying)

    def check(self, bid: Bid) -> None:
        """Raises IllegalMove, with the rule that the bid breaks."""
        most = HAND * self.players
        require(
            bid.count > self.players,
            _("The count must be more than {n}, the number of players.", n=self.players),
        )
        require(bid.count <= most, _("The hands hold only {n} cards.", n=most))
        require(
            bid.count in self.counts() and bid.animal in self.animals(bid.count),
            _("That is no raise. Bid a higher count, a higher animal or a higher total."),
        )
        if self.rules.easy:
            require(bid.kind is None and bid.total is None, _("In Easy Mode a bid has no wings or legs."))
            return
        if bid.kind is None or bid.total is None:
            raise IllegalMove(_("A bid needs a total of wings or legs."))
        wings = bid.kind == "wings"
        if bid.kind not in self.kinds():
            raise IllegalMove(_("This round is bid in legs.") if wings else _("This round is bid in wings."))
        require(bid.total % 2 == 0, _("A total is always even."))
        highest, totals = self.highest_total(bid.kind), self.totals(bid.count, bid.animal, bid.kind)
        if bid.total > highest:
            raise IllegalMove(
                _("The hands hold at most {n} wings.", n=highest)
                if wings
                else _("The hands hold at most {n} legs.", n=highest)
            )
        if bid.total not in totals:
            raise IllegalMove(
                _("That bid needs a total of at least {n} wings.", n=totals.start)
                if wings
                else _("That bid needs a total of at least {n} legs.", n=totals.start)
            )
