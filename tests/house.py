"""A table at which people play against the house, with buttons and taps alone."""

from tests.table import Table


class HouseTable(Table):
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
