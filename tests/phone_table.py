"""The table with no wires, at which people have phones that can die or lose their tokens."""

import json
from itertools import count

from firmware_host.model.cues import Refused, Tell
from firmware_host.model.inputs import Gesture, Heard, Offered, Picked, SeatWanted, Touch
from firmware_host.storage.settings import Keys
from firmware_host.web.admission import Admission
from firmware_host.web.seats import PhoneSeats
from firmware_host.web.table_thread import TableThread
from tests.table import NAMES, Table

_REPORTS_EVERY = 4.0  # seconds, as the page does
_A_GLANCE = 0.35


class PhoneTable(Table):
    """A phone is its token's digest. What it sees is what the routes would send it."""

    def __init__(self, seats, panels=(), **how):
        self.alive, self._feeds, self._numbers, self._reports_at = set(), {}, count(), 0.0
        without_a_panel = frozenset(range(1, seats + 1)).difference(panels)
        names = [f"Seat {seat}" for seat in range(1, seats + 1)]
        super().__init__(seats, names=names, phones=True, without_a_panel=without_a_panel, **how)

    def power_cut(self, play_on=False):
        super().power_cut(play_on)
        admission = Admission(Keys("join", "owner"))
        self._routes = PhoneSeats(
            self.referee, TableThread(self.loop), admission, dict.fromkeys(self.setup.names, "en")
        )
        self.loop.outputs.append(self._routes)

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            if self.now >= self._reports_at:
                self._reports_at = self.now + _REPORTS_EVERY
                for phone in sorted(self.alive):
                    self.handle(Heard(phone))
            super().wait(min(end, self._reports_at) - self.now + 1e-9)

    @property
    def phones(self):
        return self.referee.night.phones

    @property
    def away(self):
        return [place.seat for place in self.referee.onlookers().seats if place.away]

    @property
    def streams(self):
        """The latest view on each that was ever opened, by its phone."""
        self._feeds |= {phone: feed for phone, (_seat, feed) in self._routes._phones.items()}
        return {phone: feed.latest for phone, feed in self._feeds.items()}

    def sees(self, seat):
        return json.loads(self.streams[self.phones[seat]])

    def ask_for_seat(self, seat, name="", like=""):
        """From a new device, or from the one that has the phone `like`."""
        number = next(self._numbers)
        self.alive.add(phone := f"{like.partition('.')[0] or number}.{number}")
        self.handle(SeatWanted(seat, phone, name))
        return phone

    def sit_down(self, *seats):
        for seat in seats:
            self.ask_for_seat(seat, NAMES[seat - 1])
        return self

    def begin(self, game, **settings):
        """With those who are counted in."""
        seat = min(seat for seat, phone in self.phones.items() if phone in self.alive)
        self.handle(Touch(seat, Offered(game, settings)))
        self.touch(seat, "hold ok")
        self.watch()
        return self

    def lose(self, *seats):
        """Their phones die, or lose their tokens."""
        self.alive -= {self.phones.get(seat) for seat in seats}

    def touch(self, seat, what):
        """A button, as in "hold ok". Returns why it was refused, if it was."""
        return self._send(seat, Gesture(seat, what.removeprefix("hold "), held=what.startswith("hold")))

    def choose(self, seat, *entries):
        """Of the menu, by their ids."""
        return [self._send(seat, Picked(entry)) for entry in entries][-1]

    def _send(self, seat, what):
        self.wait(_A_GLANCE)
        self.handle(Touch(seat, what))
        refused = (cue.event for cue in self.reaction.cues if isinstance(cue, Tell))
        return next((event.reason for event in refused if isinstance(event, Refused)), None)
