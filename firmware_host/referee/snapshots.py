"""Makes the read-only snapshots, when they are asked for."""

from msgspec.structs import replace

from engine.phrases import _, for_a_page
from firmware_host.model.asks import HAND, Wait
from firmware_host.model.onlooker_view import Middle, OnlookerView, Place, Wins
from firmware_host.model.onlooking import view_of_a_game
from firmware_host.model.snapshot import LobbySnapshot, Phase, SeatInGame, SeatSnapshot, TableSnapshot
from firmware_host.model.teaching import Crib
from firmware_host.model.view import View
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.play.answers import Answer
from firmware_host.referee.play.phases import Called, DrumRoll, Scene
from firmware_host.referee.play.play import GameInPlay
from firmware_host.referee.screens import house_seats
from firmware_host.referee.screens.screens import SeatScreens
from firmware_host.referee.state import BEING_CHECKED, TableState


class Snapshots:
    def __init__(self, state: TableState, screens: SeatScreens, menus: Menus) -> None:
        self._state, self._screens, self._menus = state, screens, menus
        self._table: TableSnapshot | None = None

    def forget(self) -> None:
        self._table = None

    def table(self) -> TableSnapshot:
        if self._table:
            return self._table
        state, night, lobby, phase = self._state, self._state.night, self._state.lobby, self._phase()
        told = state.play.told if state.play else None
        self._table = TableSnapshot(
            state.setup,
            phase,
            night.names,
            steps={seat: state.step(seat)[0] for seat in night.names},
            pad_for={seat: state.pad_for(seat) for seat in night.names},
            pads={pad: kind for pad, kind in state.pads.kinds.items() if pad not in state.pads.unplugged},
            pads_down=frozenset(filter(state.pads.is_down, state.pads.kinds)),
            without_a_panel=night.without_a_panel,
            empty_sockets=state.empty_sockets,
            pulled_out=state.pulled_out,
            stuck=state.gestures.faulty,
            decks=night.decks,
            held=night.held,
            games_begun=night.games_begun,
            games_over=night.games_begun - (night.held or bool(told and not told.over)),
            preferences=night.preferences,
            takes_phones=night.takes_phones,
            phones=night.phones,
            phones_waiting=self._menus.requests.phones,
            silent=state.presence.silent,
            free=frozenset(filter(state.is_free, night.names)),
            cannot_save=night.cannot_save,
            house=night.house,
            lobby=LobbySnapshot(lobby.offer, lobby.joined, lobby.shortage) if lobby else None,
            game=told.game if told else None,
            position=told.position if told else None,
            round=told.round_under_way if told else None,
            is_being_checked=state.is_being_checked,
            wifi_is_changing=state.wifi_is_changing,
        )
        return self._table

    def seat(self, seat: int, view: View) -> SeatSnapshot:
        state, in_game = self._state, None
        if (play := state.play) and seat in play.told.sight.seats:
            # During a mishap's scene, nobody has been asked anything yet.
            told, answer = play.told, play.answers.get(seat) or Answer(seat, Wait(reason=""), 0)
            position = told.position if seat in told.house else told.seen_by(seat)
            hand = () if seat in told.house else told.hands.get(seat, ())
            own = frozenset(answer.tags), hand if told.cards == "dealt" else None
            in_game = SeatInGame(told.game, position, answer.progress, *own)
        has_notice = seat in self._screens.startup_notice.seats
        return SeatSnapshot(seat, view, state.step(seat)[0], self._menus.page(seat), has_notice, in_game)

    def onlookers(self) -> OnlookerView:
        view, away = self._table_top(), self._state.away | self._state.pulled_out
        places = tuple(replace(place, away=place.seat in away) for place in view.seats)
        told = self._state.play.told if self._state.play else None
        teaching = told.game.teaching if told and not told.over else None
        crib = teaching().crib(told.sight) if told and teaching else Crib()
        if view.middle.sums or view.punished:  # the rules have gone on to the next round already
            crib = replace(crib, lines=())
        announcement = for_a_page(self._screens.notices.announcement)
        announcement = BEING_CHECKED if self._state.is_being_checked else announcement
        return replace(view, seats=places, announcement=announcement, crib=crib)

    def _table_top(self) -> OnlookerView:
        state, stage = self._state, self._state.stage
        standings = tuple(Wins(*place) for place in state.standings.most_common())
        if isinstance(stage, GameInPlay):
            if scene := stage.scene:
                return view_of_a_game(stage.told, None, scene.tune, standings, scene.beat.middle)
            hand = stage.helped if stage.helped and stage.helped.ask.step == HAND else None
            middle = house_seats.for_onlookers(stage.match, hand) if hand else None
            return view_of_a_game(stage.told, stage.moment, None, standings, middle)
        game, last = stage.offer.game, state.night.match
        ended = (_("The last game was ended, with no winner"),) if last and last.ended else ()
        by_phone = state.night.takes_phones and state.setup.without_a_panel
        how = _("Join and start on your phone") if by_phone else _("Press OK to join, and hold it to start")
        return OnlookerView(
            phase="lobby",
            game=game.name,
            title=game.title,
            variant=game.describe(stage.offer.rules, stage.offer.cards),
            middle=Middle(game.title, details=(*ended, how)),
            seats=tuple(
                Place(seat, state.night.names[seat]) for seat in sorted(stage.players | stage.joined)
            ),
            standings=standings,
        )

    def _phase(self) -> Phase:
        if (play := self._state.play) is None:
            return "lobby"
        match play.phase:
            case Scene():
                return "scene"
            case DrumRoll():
                return "drum-roll"
            case Called(awaiting_rivals=True):
                return "awaiting-rivals"
        if self._state.setup.fast and play.house_due_at is not None:
            return "house"
        if any((answer.glimpsed and play.polled) or not answer.is_ready for answer in play.on_pads):
            return "counting"
        return "over" if play.match.over else "answering"
