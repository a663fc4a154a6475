"""A table at which people play against the house, with buttons and taps alone."""

from firmware_host.model.asks import Reply
from tests.table import Table


class AgainstTheHouse:
    def _replies(self, dealer):
        """The people do their own part, and tap the house's cards for it."""
        table = self.referee.table()
        seats = {seat: me for seat in table.names if (me := self.referee.seat(seat).in_game)}
        for seat in self.asked_to("hand"):
            return [(seat, Reply(tuple(dealer.hand(seat, seats[seat]))))]
        people = [seat for seat in seats if seat not in table.house]
        if awaited := [seat for seat in people if dealer.awaits(seat, seats[seat])]:
            return [(awaited[0], dealer.reply(awaited[0], seats[awaited[0]], "regular"))]
        return [(seat, Reply()) for seat in people[:1] if self.asked_to("deal")]


class HouseTable(AgainstTheHouse, Table):
    def seat_the_house(self, strengths):
        for seat, strength in strengths.items():
            self.ask_for(1, "House players", f"Seat {seat}", strength.title())
        return self

    def until(self, step, seat=None):
        """Lets the house think, until a seat is asked for that."""
        for _ in range(600):
            if any(seat in (None, each) for each in self.asked_to(step)):
                self.watch()
                return self
            self.wait(0.1)
        raise AssertionError(f"nobody is asked for {step}: {self.referee.table().steps}")


def house_at_liars_deck(seats=2, house=None, opener=1, bullets=None, **table):
    """Queens, and the cards have just been dealt."""
    table = HouseTable(seats, **table).seat_the_house(house or {2: "shark"})
    start = {"do": "start", "opener": opener, "bullets": list(bullets or [6] * seats)}
    table.rigged("liars-deck", start, {"do": "table-card", "card": "queen"}).ok(1)
    return table
