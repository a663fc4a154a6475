"""What a phone is shown, and what its touch may do."""

from zlib import crc32

from msgspec.structs import replace

from engine.phrases import _
from firmware_host.model.asks import Refusal
from firmware_host.model.entries import Seated
from firmware_host.model.inputs import (
    OWNER,
    Filled,
    Gesture,
    GivenUp,
    Named,
    Offered,
    Picked,
    Touch,
    TypedBid,
)
from firmware_host.model.snapshot import PhoneSnapshot
from firmware_host.model.view import Standing, View
from firmware_host.referee.effects import Effects
from firmware_host.referee.input.press_guard import PressGuard
from firmware_host.referee.lobby import Lobby
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.screens.screens import SeatScreens
from firmware_host.referee.seating import naming
from firmware_host.referee.state import TableState

MOVED_ON = _("The table had just moved on. Look again")
_BETWEEN_GAMES = _("That can be done only between games")


class Phones:
    def __init__(self, state: TableState, menus: Menus, screens: SeatScreens, guard: PressGuard) -> None:
        self._state, self._menus, self._screens, self._guard = state, menus, screens, guard

    def snapshot(self, seat: int) -> PhoneSnapshot:
        play, page = self._state.in_play, None if self._state.in_a_scene else self._menus.page(seat)
        if seat == OWNER:
            view = self._menus.view(seat) or View(Standing(seat, ""))
            view = replace(view, notice=self._screens.notices.on(seat) or view.notice)
            return PhoneSnapshot(view, page, self._seen(seat))
        covered = page or seat in self._screens.startup_notice.seats
        return PhoneSnapshot(
            self._screens.lit[seat],
            page,
            self._seen(seat),
            bool(play and not covered and play.may_call(seat)),
        )

    def admit(self, touch: Touch, now: float) -> None:
        """Raises Refusal, unless the touch was meant for what is on show."""
        seat, what = touch.seat, touch.what
        if self._state.in_a_scene:
            raise Refusal(_("Wait a moment"))
        if touch.seen not in (None, self._seen(seat)):
            raise Refusal(MOVED_ON)
        if seat == OWNER and not (isinstance(what, Picked) or seat in self._menus):
            raise Refusal(MOVED_ON)
        if seat == OWNER or not isinstance(what, Gesture | Picked):
            return
        backs_out = touch.seen is None and isinstance(what, Gesture) and self._guard.means_back(what)
        if backs_out or self._guard.is_too_soon(seat, self._screens.question(seat), now):
            raise Refusal(MOVED_ON)

    def is_a_peek(self, gesture: Gesture) -> bool:
        """It does nothing, since the phone has the dice already and the panel must not show them."""
        play, holds_ok = self._state.in_play, gesture.button == "ok" and gesture.held
        return bool(holds_ok and play and gesture.seat not in self._menus and play.peek(gesture.seat))

    def take(self, touch: Touch, now: float) -> Effects:
        """All but a press, which is a button's press like any other. Raises Refusal."""
        state, seat = self._state, touch.seat
        match touch.what:
            case TypedBid() as bid:
                yield from state.game().bid(bid, trusted=False)
            case Filled() as filled:
                yield from state.game().fill(seat, filled)
            case Picked(option):
                yield from self._menus.pick(seat, option, now)
            case Offered() as wanted if isinstance(state.stage, Lobby):
                yield state.stage.asked_for(wanted)
            case Named(name) if state.between_games:
                yield naming(state.night, seat, name)
            case GivenUp() if state.between_games:
                yield from (Seated(seat), naming(state.night, seat, ""))
                if isinstance(state.stage, Lobby):
                    state.stage.joined -= state.night.empty_seats
            case _:
                raise Refusal(_BETWEEN_GAMES if not state.between_games else _("Go to the lobby first"))

    def _seen(self, seat: int) -> str:
        """It is made of public facts alone, so that it tells nothing and is the same after a power cut."""
        state, stage = self._state, self._state.stage
        if state.in_a_scene:
            return "scene"
        facts: list[object] = [state.night.games_begun, self._screens.question(seat)]
        if page := self._menus.page(seat):
            facts += page.words, page.about
        elif isinstance(stage, Lobby):
            facts += seat in stage.joined, stage.offer.game.name, stage.offer.rules
        elif answer := stage.answers.get(seat):
            latest, cards = stage.match.latest, (answer.witnessed or answer).progress
            facts += latest and stage.match.tell(latest), cards.count, cards.faces, cards.doubted
        return f"{crc32(repr(facts).encode()):08x}"
