"""One person working through pages, at a seat or at a terminal."""

from collections.abc import Iterator

from firmware_host.referee.box import Box
from firmware_host.referee.entries import CardChange, FoundReader
from firmware_host.referee.inputs import Gesture, Look
from firmware_host.referee.menu.pages import CLOSE, Key, Screen, Step, refuse
from firmware_host.referee.pads import PadKind
from firmware_host.referee.sightings import Sightings

_KEYS: dict[str, Key] = {"next": "NEXT", "ok": "OK", "liar": "LIAR"}


class Dialogue:
    """It follows each step and keeps the box current. The caller stores the deed, and plays the rest."""

    def __init__(self, screen: Screen, box: Box, now: float) -> None:
        self._turn_to(screen)
        self.used_at = now
        self._box = box
        self._sightings = Sightings()
        self._glimpsed, self._glimpsed_at = set[str](), now

    def press(self, gesture: Gesture, now: float) -> Step:
        page = self.page()
        if gesture.button == "menu":
            return CLOSE
        if gesture.repeat and not (page.options or page.marked):
            return Step()
        key = _KEYS[gesture.button]
        if key == "OK" and gesture.held and "hold OK" in page.keys:
            key = "hold OK"
        if key not in page.keys:
            return refuse("Hold OK, or press LIAR" if "hold OK" in page.keys else f"No need for {key} here")
        return self._follow(page.keys[key][1], now)

    def look(self, look: Look, kind: PadKind, now: float) -> Iterator[Step]:
        arrived = self._sightings.note(look, kind, self._box.enrolled)
        strangers = {uid for uid in look.uids if uid not in self._box.enrolled}
        if kind.habit == "polled" and len(strangers) > 1:
            # One of them may be the top of the next pile, lying too near.
            if strangers.intersection(arrived):
                self._sightings.pass_over(look)
                yield refuse("One card at a time")
            arrived = [uid for uid in arrived if uid not in strangers]
        elif kind.habit == "once" and self._unsure(look):
            yield Step(tune="tick", notice="Lift it, tap again")
        elif kind.habit == "repeats" and (glimpsed := self._unsure(look)):
            if glimpsed == self._glimpsed and look.began - self._glimpsed_at >= kind.lifted_after:
                yield Step(notice="Hold it on the pad")
            self._glimpsed, self._glimpsed_at = glimpsed, look.began
        for uid in arrived:
            if on_card := self.page().on_card:
                yield self._follow(on_card(uid), now)

    def lifted(self) -> None:
        self._sightings.lifted()

    def port_tapped(self, reader: FoundReader, now: float) -> Step:
        on_port = self.page().on_port
        return self._follow(on_port(reader), now) if on_port else Step()

    def _unsure(self, look: Look) -> set[str]:
        return {uid for uid in look.uids if not self._sightings.believes(look.pad, uid)}

    def _follow(self, step: Step, now: float) -> Step:
        self.used_at = now
        if isinstance(step.deed, CardChange):
            self._box.apply(step.deed)
        if callable(step.to):
            self._turn_to(step.to)
        return step

    def _turn_to(self, screen: Screen) -> None:
        self.page = screen
        # Every seat asks this at every input, and the answer does not follow the cards as a page does.
        self.hears_ports = screen().on_port is not None
