"""The referee: takes one input at a time, and says what to store and what to show."""

import math
import random
from collections.abc import Iterable
from copy import copy

from msgspec.structs import replace

from engine.phrases import _, either, reason
from firmware_host.model import inputs
from firmware_host.model.asks import Refusal
from firmware_host.model.cues import (
    ButtonState,
    Cue,
    Display,
    Notice,
    Reaction,
    ReaderState,
    Ready,
    Refused,
    Sound,
    Tell,
    earliest,
)
from firmware_host.model.entries import Change, Entry, NewsRead
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import OWNER, Command, Gesture, Input, Touch
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.snapshot import PhoneSnapshot, SeatSnapshot, TableSnapshot
from firmware_host.referee import part_news
from firmware_host.referee.commands import Commands
from firmware_host.referee.effects import (
    TROUBLE_TIME,
    Announcement,
    Effect,
    Effects,
    Hint,
    notice,
    to_every_seat,
)
from firmware_host.referee.input.gestures import Gestures
from firmware_host.referee.input.press_guard import PressGuard
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.phones import Phones
from firmware_host.referee.presses import Presses
from firmware_host.referee.screens.changes import Changes
from firmware_host.referee.screens.screens import SeatScreens
from firmware_host.referee.screens.startup_notice import StartupNotice
from firmware_host.referee.snapshots import Snapshots
from firmware_host.referee.state import BEING_CHECKED, TableState


class Referee:
    def __init__(self, night: GameNight, rng: random.Random) -> None:
        self._state = state = TableState(night, rng)
        self._menus, self._guard, self._changes = Menus(state), PressGuard(), Changes()
        self._screens = SeatScreens(state, self._menus)
        self._snapshots = Snapshots(state, self._screens, self._menus)
        self._presses = Presses(state, self._menus, self._screens, self._guard)
        self._phones = Phones(state, self._menus, self._screens, self._guard, self._presses)
        self._commands = Commands(state, self._menus, self._screens)
        self._checkpoint = night, state.stage, self._changes
        self._reaction, self._now = Reaction(), 0.0

    def handle(self, happening: Input, now: float) -> Reaction:
        """The caller stores the reaction before it plays it. If it cannot, NotStored is the next input."""
        state, last = self._state, self._reaction
        self._reaction, self._now = Reaction(), now
        if isinstance(happening, inputs.NotStored):
            state.night, state.stage, self._changes = self._checkpoint
            state.follow_the_sockets()
            self._do(self._not_stored(last, happening.why))
            self._advance(now)
            return self._conclude()
        if last.to_store not in ([], [NewsRead()]) and not state.night.unsaved and state.night.cannot_save:
            state.night = replace(state.night, cannot_save="")
        self._checkpoint = state.night, copy(state.stage), copy(self._changes)
        if isinstance(happening, inputs.Opening):
            return self._open(happening)
        if isinstance(happening, inputs.Reachable):
            state.connection, state.awaits_its_owner = happening.connection, happening.awaits_its_owner
            state.wifi_is_changing = happening.wifi_is_changing
        if isinstance(happening, inputs.Heard):
            state.presence.hear(happening.phone, now)
        state.follow_the_phones(now)
        self._catch_up(_time_of(happening, now))
        self._take(state.night.decks.with_enrolled_ids(happening))
        self._advance(now)
        stored = len(self._reaction.to_store)
        self._do(self._menus.requests.follow(now))
        if len(self._reaction.to_store) > stored:  # a seat has changed hands, which may void the round
            self._advance(now)
        return self._conclude()

    def table(self) -> TableSnapshot:
        return self._snapshots.table()

    def seat(self, seat: int) -> SeatSnapshot:
        return self._snapshots.seat(seat, self._changes.views[seat])

    def phone(self, seat: int) -> PhoneSnapshot:
        return self._phones.snapshot(seat)

    def onlookers(self) -> OnlookerView:
        return self._snapshots.onlookers()

    @property
    def night(self) -> GameNight:
        """What is stored, for checks of the storage. It holds every secret, so no output may read it."""
        return self._state.night

    def _open(self, opening: inputs.Opening) -> Reaction:
        state, pads = self._state, self._state.pads
        pads.kinds, pads.down = opening.pads, opening.pads.keys() - opening.working
        state.parts = inputs.PartsHealth(unplugged=opening.unplugged)
        state.follow_the_sockets()
        if state.play:
            state.play.began_unplugged = opening.unplugged
        pads.unplugged = pads.down & opening.unplugged
        pads.lost = pads.down - (pads.unplugged - state.pulled_out)
        state.moved_at = self._now - self.night.idle_for
        self._do([Tell(Ready())])
        self._advance(self._now)
        self._screens.startup_notice = at_first = StartupNotice.at_the_start(state)
        at_first.must_be_seen = not opening.has_a_console
        self._screens.idle.stir(self._now)
        reaction = self._conclude()
        reaction.cues += (*at_first.told, *(Tell(ReaderState(pad, ok=False)) for pad in sorted(pads.lost)))
        return reaction

    def _not_stored(self, lost: Reaction, why: str) -> Effects:
        self._menus.close_all()
        self._screens.notices.announce("", self._now)
        self._state.night = replace(self.night, cannot_save=why)
        if play := self._state.play:
            play.retry_later(self._now)
        self._reaction.shut_down = lost.shut_down
        advice = either(
            _("Not saved: {why}. Try again, or NEXT+OK", why=why),
            _("Not saved: {why}. Try again, or see the menu", why=why),
        )
        yield from to_every_seat(self.night.names, advice, TROUBLE_TIME)
        told = (cue for cue in lost.cues if isinstance(cue, Tell))
        yield from (cue for cue in told if isinstance(cue.event, Ready | ReaderState | ButtonState))
        yield from (Tell(Refused(_("Not saved: {why}. Try again", why=why))), Sound("refusal"))

    def _catch_up(self, then: float) -> None:
        """What was due before an input comes first, even if the daemon was too busy to say so."""
        state = self._state
        self._do(state.play.let_the_house_act(then) if state.play else ())
        for hold in state.gestures.holds(then):
            self._take(hold)
        # Only here, so that the last card is told before its verdict even if the drum roll takes no time.
        self._do(state.play.end_the_drum_roll(then) if state.play and not state.play.polled else ())
        due = state.play.wake_at if state.play else None
        if self._reaction.to_store or (due is not None and due <= then):
            self._advance(then)

    def _take(self, happening: Input) -> None:
        state = self._state
        if isinstance(happening, inputs.PartsLent):
            state.is_being_checked, state.gestures = happening.lent, Gestures()
            self._menus.close_all()
            self._screens.idle.stir(self._now)
        elif isinstance(happening, inputs.Edge):
            if state.is_being_checked:
                return  # it is from before, and its button will not be heard to come up
            if happening.down and happening.seat in self.night.unplugged:
                return  # its plug is on its way in, and the contacts scrape
            happening = state.gestures.edge(happening) or inputs.Tick()
        try:
            if state.is_being_checked and _could_start_something(happening):
                raise Refusal(BEING_CHECKED)
            self._do(self._effects_of(happening, self._now))
        except Refusal as refusal:
            of_a_seat = Gesture | Touch | inputs.TypedBid | inputs.Lay | inputs.Unreadable
            seat = happening.seat if isinstance(happening, of_a_seat) else None
            self._do([Tell(Refused(reason(refusal), None if seat == OWNER else seat))])
            if seat and not isinstance(happening, Touch):  # a phone has the reason in its reply
                self._do([Sound("refusal"), Hint(seat, reason(refusal))])

    def _effects_of(self, happening: Input, now: float) -> Iterable[Effect]:
        """Raises Refusal."""
        state, screens = self._state, self._screens
        if (
            isinstance(happening, Gesture | Touch | Command)
            and screens.startup_notice.words == self.night.news != ""
        ):
            self._do([NewsRead()])
        a_seat_moved = (
            isinstance(happening, inputs.PartsHealth) and happening.unplugged != self.night.unplugged
        )
        if a_seat_moved or isinstance(happening, Gesture | inputs.OwnersOrder | inputs.SetupChanged):
            screens.idle.stir(now)
        match happening:
            case Gesture():
                return self._presses.on_a_panel(happening, now)
            case Touch():
                return self._phones.take(happening, now)
            case inputs.Unreadable(seat):
                return self._menus.card_will_not_read(seat, now)
            case inputs.OwnersOrder(what):
                return (what,)
            case inputs.PartsHealth():
                return part_news.of_the_parts(state, happening, now)
            case _ if isinstance(happening, inputs.PadNews):
                return part_news.from_a_pad(state, self._menus, happening, now)
            case _ if isinstance(happening, Command):
                return (happening,)
            case inputs.SeatWanted():
                self._menus.requests.add(happening, now)
            case inputs.Shown():
                self._guard.shown(happening)
            case inputs.Closing() if state.play:
                state.play.hurry(now)
            case inputs.CardsChanged() | inputs.SetupChanged() | inputs.SavingAgain():
                return self._news_of_the_data(happening)
        return ()

    def _news_of_the_data(
        self, news: inputs.CardsChanged | inputs.SetupChanged | inputs.SavingAgain
    ) -> Effects:
        state = self._state
        match news:
            case inputs.CardsChanged(enrolled):
                state.night = replace(state.night, decks=replace(state.night.decks, enrolled=enrolled))
            case inputs.SetupChanged(setup):
                if setup.names != state.setup.names:
                    self._menus.close_all()
                state.change_the_setup(setup)
            case inputs.SavingAgain():
                state.night = replace(state.night, unsaved=False, cannot_save="")
                yield from notice(self.night.names, _("The table is saving again"))

    def _advance(self, until: float) -> None:
        self._do(self._state.play.advance(until) if self._state.play else ())

    def _do(self, effects: Iterable[Effect]) -> None:
        """A press may lead to a command, and a command to entries and cues. Nothing leads back."""
        now = self._now
        for effect in effects:
            for command in (
                self._presses.by_a_neighbour(effect, now) if isinstance(effect, Gesture) else [effect]
            ):
                for result in self._commands.obey(command, now):
                    self._note(result)

    def _note(self, result: Effect) -> None:
        reaction, notices = self._reaction, self._screens.notices
        if isinstance(result, Cue):
            reaction.cues.append(result)
        elif isinstance(result, Hint):
            notices.put(result.seat, result.words, self._now, result.seconds)
        elif isinstance(result, Announcement):
            notices.announce(result.words, self._now)
            reaction.cues.append(Tell(Notice(result.words), _("{news}.", news=result.words)))
        elif isinstance(result, Entry | Change):
            self._state.night = self.night.after(result)
            reaction.to_store.append(result)
        elif isinstance(result, inputs.ShutDown):
            reaction.shut_down = True

    def _conclude(self) -> Reaction:
        """Lets the house, the menus and the screens follow from what has happened."""
        state, screens, menus = self._state, self._screens, self._menus
        reaction, now = self._reaction, self._now
        state.follow_the_phones(now)
        if (play := state.play) and play.peeking:
            play.peeking = {
                s: end for s, end in play.peeking.items() if now < end or state.gestures.is_held(s, "ok")
            }
        if reaction.entries:
            state.moved_at = now
        if reaction.entries or any(isinstance(cue, Sound) for cue in reaction.cues):
            screens.idle.stir(now)
        menus.follow(now)
        if play:
            play.let_the_house_think(
                now, held_up=menus.are_open or screens.startup_notice.holds_up(play.match)
            )
        screens.follow(now)
        for seat in self.night.names:
            if self._guard.ask(seat, self._presses.question(seat), now):
                screens.notices.drop(seat, older_than=now)
        self._guard.pages_are_open(menus.seats | screens.startup_notice.seats, now)
        reaction.cues += screens.refresh(self._changes, now)
        self._guard.drawing((cue.view.me.seat for cue in reaction.cues if isinstance(cue, Display)), now)
        self._snapshots.forget()
        if self.night.preferences.mute:
            reaction.cues = [cue for cue in reaction.cues if not isinstance(cue, Sound)]
        reaction.listen_to = state.in_play.listen_to if state.in_play else menus.listen_to
        reaction.expected = state.in_play.expected if state.in_play else reaction.listen_to
        reaction.unsaved = self.night.unsaved
        reaction.wants_a_reader = state.has_chosen_tags or menus.await_a_card
        reaction.surveying = menus.surveyor is not None
        of_the_game = (play.wake_at, *(end for end in play.peeking.values() if now < end)) if play else ()
        reaction.wake_at = earliest(
            state.gestures.wake_at, state.presence.wake_at, menus.wake_at, screens.wake_at, *of_the_game
        )
        return reaction


def _could_start_something(happening: Input) -> bool:
    if isinstance(happening, Touch):
        return not isinstance(happening.what, inputs.Named | inputs.GivenUp)
    return isinstance(happening, Gesture | Command) and not isinstance(happening, inputs.Nonsense)


def _time_of(happening: Input, now: float) -> float:
    match happening:
        case inputs.Edge(at=at) | inputs.Shown(at=at) | inputs.Look(began=at) | inputs.Glimpse(began=at):
            return at
    # These come just before another input, which may be older than they are.
    return -math.inf if isinstance(happening, inputs.CardsChanged | inputs.SavingAgain) else now
