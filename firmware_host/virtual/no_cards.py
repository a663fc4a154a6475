"""Any game that needs no cards, at the virtual table."""

from engine.game import Challenge
from firmware_host.players.house import Mind
from firmware_host.referee.entries import Tag
from firmware_host.virtual.dealer import Dealer
from firmware_host.virtual.fingers import Doing, Fingers


class NoCards(Dealer):
    def hand(self, seat: int, step: str) -> list[Tag]:
        return [Tag("", "", face) for face in self.match.game.own_faces(self.match.seen_by(seat))]

    def advice(self, seat: int, step: str) -> str:
        return self.match.game.coach(self.match.position, step)

    def play_for(self, fingers: Fingers, step: str, mind: Mind) -> Doing:
        move = self._decide(mind, self.match.seen_by(fingers.seat), ())
        if isinstance(move, Challenge):
            yield from fingers.press("liar")
        else:
            yield from fingers.key_in(self.match.game.keys_for(move))
