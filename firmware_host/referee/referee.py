"""The referee: takes one input at a time, and says what to store and what to show."""

import math
import random
from collections.abc import Hashable, Iterable
from copy import copy

from msgspec.structs import replace

from engine.phrases import _, reason
from firmware_host.model.asks import Refusal
from firmware_host.model.cues import (
    ButtonState,
    Cue,
    Display,
    GameEnded,
    Notice,
    Reaction,
    ReaderState,
    Ready,
    Refused,
    Sound,
    Tell,
    Undone,
    earliest,
)
from firmware_host.model.entries import Change, Ended, Entry, NewsRead
from firmware_host.model.game_night import NIGHTS_APART, GameNight
from firmware_host.model.inputs import (
    OWNER,
    CardsChanged,
    Closing,
    Command,
    Edge,
    EndGame,
    Gesture,
    Glimpse,
    Heard,
    HouseTakesOver,
    Input,
    Lifted,
    Look,
    Mishap,
    Nonsense,
    NotStored,
    Opening,
    OwnersOrder,
    PadHealth,
    PadNews,
    PadsWired,
    PartsHealth,
    PlayUnsaved,
    PortTapped,
    SavingAgain,
    SeatTheHouse,
    SeatWanted,
    SetupChanged,
    Shown,
    ShutDown,
    StartGame,
    TakeBack,
    Touch,
    TypedBid,
    Unheard,
    Unreadable,
)
from firmware_host.model.match import Match
from firmware_host.model.menu import MenuAction, NamedCard, Proposal
from firmware_host.model.onlooker_view import OnlookerView
from firmware_host.model.setup import Offer
from firmware_host.model.snapshot import PhoneSnapshot, SeatSnapshot, TableSnapshot
from firmware_host.model.words import clipped
from firmware_host.referee.effects import Announcement, Effect, Hint
from firmware_host.referee.house_seats import seat_the_house
from firmware_host.referee.input.press_guard import ASLEEP, PressGuard
from firmware_host.referee.lobby import Lobby
from firmware_host.referee.menu.in_a_game import END_THE_GAME
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.phones import Phones
from firmware_host.referee.play.play import GameInPlay
from firmware_host.referee.play.wrong_card import was_shown_again
from firmware_host.referee.screens.changes import Changes
from firmware_host.referee.screens.notices import READING_TIME
from firmware_host.referee.screens.screens import SeatScreens
from firmware_host.referee.screens.startup_notice import StartupNotice
from firmware_host.referee.snapshots import Snapshots
from firmware_host.referee.starting import begin, requested, seat_between_games
from firmware_host.referee.state import TableState

_TROUBLE_TIME = 10.0  # seconds on the screens
_A_PEEK = 5.0  # seconds, of one that a neighbour asks for in place of a stuck OK


class Referee:
    def __init__(self, night: GameNight, rng: random.Random) -> None:
        self._state = state = TableState(night, rng)
        self._menus, self._guard, self._changes = Menus(state), PressGuard(), Changes()
        self._screens = SeatScreens(state, self._menus)
        self._snapshots = Snapshots(state, self._screens, self._menus)
        self._phones = Phones(state, self._menus, self._screens, self._guard)
        self._checkpoint = night, state.stage, self._changes
        self._reaction, self._now, self._moved_at = Reaction(), 0.0, 0.0

    def handle(self, happening: Input, now: float) -> Reaction:
        """The caller stores the reaction before it plays it. If it cannot, NotStored is the next input."""
        state, last = self._state, self._reaction
        self._reaction, self._now = Reaction(), now
        if isinstance(happening, NotStored):
            state.night, state.stage, self._changes = self._checkpoint
            self._say_not_stored(last, happening.why)
            return self._conclude()
        if last.to_store not in ([], [NewsRead()]) and not state.night.unsaved and state.night.cannot_save:
            state.night = replace(state.night, cannot_save="")
        self._checkpoint = state.night, copy(state.stage), copy(self._changes)
        if isinstance(happening, Opening):
            return self._open(happening)
        # What was due before this happened comes first, even if the daemon was too busy to say so.
        then = _time_of(happening, now)
        if isinstance(happening, Heard):
            state.presence.hear(happening.phone, now)
        state.follow_the_phones(now)
        if state.play:
            self._do(state.play.let_the_house_act(then))
        for hold in state.gestures.holds(then):
            self._take(hold)
        self._advance(then)
        self._take(happening)
        self._do(self._menus.requests.follow(now))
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

    def _open(self, opening: Opening) -> Reaction:
        pads = self._state.pads
        pads.kinds, pads.down = opening.pads, opening.pads.keys() - opening.working
        self._moved_at = self._now - self.night.idle_for
        self._do([Tell(Ready())])
        self._advance(self._now)
        self._screens.startup_notice = notice = StartupNotice.at_the_start(self._state)
        notice.must_be_seen = not opening.has_a_console
        self._screens.idle.stir(self._now)
        reaction = self._conclude()
        reaction.cues += (*notice.told, *(Tell(ReaderState(pad, ok=False)) for pad in sorted(pads.down)))
        return reaction

    def _say_not_stored(self, lost: Reaction, why: str) -> None:
        self._menus.close_all()
        self._screens.notices.announce("", self._now)
        self._state.night = replace(self.night, cannot_save=why)
        if play := self._state.play:
            play.retry_later(self._now)
        self._reaction.shut_down, words = lost.shut_down, _("Not saved: {why}. Try again", why=why)
        self._tell_every_seat(_("Not saved: {why}. Try again, or NEXT+OK", why=why), _TROUBLE_TIME)
        self._do(
            c
            for c in lost.cues
            if isinstance(c, Tell) and isinstance(c.event, Ready | ReaderState | ButtonState)
        )
        self._do([Tell(Refused(words)), Sound("refusal")])

    def _take(self, happening: Input) -> None:
        state, notice = self._state, self._screens.startup_notice
        if isinstance(happening, Gesture | Touch | Command) and notice.words == self.night.news != "":
            self._do([NewsRead()])
        try:
            match happening:
                case Edge() if gesture := state.gestures.edge(happening):
                    self._take(gesture)
                case Gesture():
                    self._press(happening)
                case Touch():
                    self._touch(happening)
                case SeatWanted():
                    self._menus.requests.add(happening, self._now)
                case OwnersOrder(what):
                    self._screens.idle.stir(self._now)
                    self._do([what])
                case Shown():
                    self._guard.shown(happening)
                case PartsHealth():
                    self._hear_of_the_parts(happening)
                case CardsChanged() | SetupChanged() | SavingAgain():
                    self._hear_of_the_data(happening)
                case Closing() if state.play:
                    state.play.hurry(self._now)
                case _ if isinstance(happening, PadNews):
                    self._hear_from_a_pad(happening)
                case _ if isinstance(happening, Command):
                    self._obey(happening)
        except Refusal as refusal:
            seat = happening.seat if isinstance(happening, Gesture | TypedBid | Unreadable | Touch) else None
            self._do([Tell(Refused(reason(refusal), None if seat == OWNER else seat))])
            # A phone has the reason in its reply.
            self._do(
                [Sound("refusal"), Hint(seat, reason(refusal))]
                if seat and not isinstance(happening, Touch)
                else []
            )

    def _press(self, gesture: Gesture) -> None:
        seat, notice = gesture.seat, self._screens.startup_notice
        self._screens.idle.stir(self._now)
        # A peek changes nothing, so it cannot come too soon.
        if seat not in self._menus and seat not in notice.seats and self._peeks(gesture, until=self._now):
            return
        if self._state.in_a_scene or not self._guard.lets_through(gesture, self._question(seat), self._now):
            return
        if self._guard.means_back(gesture):
            self._do([Hint(seat, _("The menu is closed") if self._state.in_play else "")])
            return
        self._act_on(gesture, has_a_screen=gesture.began is not None)  # the console has none

    def _touch(self, touch: Touch) -> None:
        if isinstance(touch.what, Gesture):
            touch = replace(touch, what=replace(touch.what, began=self._now))
        self._phones.admit(touch, self._now)
        self._screens.idle.stir(self._now)
        if not isinstance(touch.what, Gesture):
            self._do(self._phones.take(touch, self._now))
        elif not self._phones.is_a_peek(touch.what):
            self._act_on(touch.what, has_a_screen=touch.seen is not None, by_phone=True)

    def _act_on(self, gesture: Gesture, has_a_screen: bool, by_phone: bool = False) -> None:
        seat, notice = gesture.seat, self._screens.startup_notice
        reading = seat in notice.seats and has_a_screen
        notice.seats.discard(seat)
        if gesture.button == "menu" or seat in self._menus:
            self._do(self._menus.press(gesture, self._now, by_phone))
        elif not reading:
            self._answer(gesture)
        elif gesture.button == "ok" and notice.offers_unsaved:
            self._play_unsaved()
        elif gesture.button == "next" and notice.resumed:
            self._do(self._menus.propose(seat, END_THE_GAME, self._now))

    def _question(self, seat: int) -> Hashable:
        return ASLEEP if self._screens.idle.brightness == "blank" else self._screens.question(seat)

    def _peeks(self, gesture: Gesture, until: float) -> bool:
        play = self._state.play
        if not (play and gesture.button == "ok" and gesture.held and play.peek(gesture.seat)):
            return False
        play.peeking = {**play.peeking, gesture.seat: until}
        return True

    def _answer(self, gesture: Gesture) -> None:
        stage = self._state.stage
        answer = stage.answers.get(gesture.seat) if isinstance(stage, GameInPlay) else None
        if isinstance(stage, GameInPlay) and gesture.repeat and not (answer and answer.draft):
            return
        self._do([Hint(gesture.seat)])
        if isinstance(stage, Lobby):
            if gesture.button == "ok" and gesture.seat in self.night.house:
                self._obey(SeatTheHouse(gesture.seat, None))
                stage.joined |= {gesture.seat}
            elif gesture.button == "liar":
                self._menus.open_the_options(gesture.seat, stage, self._now)
            elif stage.press(gesture, self._now):
                self._start(stage.offer, stage.players)
        elif gesture.button == "next" and not gesture.held and (mishap := stage.wrong_card(gesture.seat)):
            self._say_wrong_card(gesture, mishap, stage.match)
        elif not stage.match.over:
            is_a_persons_ok = gesture.button == "ok" and not gesture.held and gesture.began is not None
            if is_a_persons_ok and (missed := self._state.stands_in_for(gesture.seat)):
                gesture = replace(gesture, seat=missed)
            self._do(stage.press(gesture, self._now))
            self._advance(self._now)
        elif gesture.button == "ok":
            self._state.stage = self._state.new_lobby()
        else:
            raise Refusal(_("Press OK for the lobby"))

    def _say_wrong_card(self, gesture: Gesture, mishap: Mishap, match: Match) -> None:
        """The cards lie face up before everybody, so the first time needs no second seat."""
        if was_shown_again(match) and gesture.began is not None:
            self._do(self._menus.propose(gesture.seat, Proposal(_("Wrong card?"), mishap), self._now))
            return
        self._mend(mishap)
        self._tell_every_seat(_("{name}: wrong card!", name=clipped(match.names[gesture.seat])))

    def _hear_from_a_pad(self, news: PadNews) -> None:
        state, pads, play = self._state, self._state.pads, self._state.in_play
        match news:
            case PadsWired(kinds):
                pads.kinds = kinds
            case Lifted(pad):
                state.cards.lifted(pad)
                if play:
                    play.lifted(pad)
            case Unheard(pad):
                state.cards.unheard_at[pad] = self._now
            case PortTapped(reader):
                self._do(self._menus.port_tapped(reader, self._now))
            # News may still come from a pad that has just been unwired.
            case Look(pad) | Glimpse(pad) if pad in pads.kinds and play:
                self._do(play.look(news, self._now))
            case Look(pad) if pad in pads.kinds:
                self._do(self._menus.look(news, self._now))
            case PadHealth(pad, working) if pad in pads.kinds and working == pads.is_down(pad):
                pads.down ^= {pad}
                self._do([Tell(ReaderState(pad, working))])
                advice = pads.advice(pad, state.pad_for(pad), self.night.names)
                if play or state.in_a_scene:  # or else its absence would tell that a pull ends the game
                    self._do(
                        [
                            Hint(
                                pad,
                                _("Your reader is down. {advice}", advice=advice)
                                if advice
                                else _("Your reader is back"),
                            )
                        ]
                    )

    def _hear_of_the_data(self, news: CardsChanged | SetupChanged | SavingAgain) -> None:
        state = self._state
        match news:
            case CardsChanged(enrolled):
                state.night = replace(state.night, decks=replace(state.night.decks, enrolled=enrolled))
            case SetupChanged(setup):
                if setup.names != state.setup.names:
                    self._menus.close_all()
                state.change_the_setup(setup)
                self._screens.idle.stir(self._now)
            case SavingAgain():
                state.night = replace(state.night, unsaved=False, cannot_save="")
                self._announce(_("The table is saving again"))

    def _hear_of_the_parts(self, news: PartsHealth) -> None:
        before, self._state.parts = self._state.parts, news
        for seat in sorted(news.shorted - before.shorted):
            self._announce(_("Seat {seat}'s screen has a short circuit", seat=seat), _TROUBLE_TIME)
            self._do([Sound("refusal")])

    def _obey(self, command: Command | MenuAction) -> None:
        """From the console, a menu or a page."""
        state = self._state
        match command:
            case StartGame():
                self._start(requested(state, command), state.setup.names)
            case Offer() if isinstance(state.stage, Lobby):
                state.stage.choose(command, self._now)
            case SeatTheHouse():
                self._do(seat_between_games(state, command))
            case TypedBid():
                self._do(state.game().bid(command))
            case Unreadable(seat):
                self._do(self._menus.card_will_not_read(seat, self._now))
            case NamedCard(seat, tag):
                self._do(state.game().name_a_card(seat, tag, self._now))
            case Gesture() if not self._peeks(command, until=self._now + _A_PEEK):
                self._answer(command)
            case Mishap():
                self._mend(command)
            case EndGame():
                playing = not self.night.held and state.game()
                self._do([Ended(), Tell(GameEnded(), _("The game is ended, with no winner.")), Sound("move")])
                state.stage = state.new_lobby() if playing else state.stage
            case ShutDown():
                self._do([replace(self.night.preferences, night=None)])
                self._reaction.shut_down = True
            case PlayUnsaved():
                self._play_unsaved()
            case Nonsense(why):
                raise Refusal(why)

    def _play_unsaved(self) -> None:
        if not self.night.cannot_save or self.night.unsaved:
            raise Refusal(
                _("Nothing is being saved as it is") if self.night.unsaved else _("The table is able to save")
            )
        self._state.night = replace(self.night, unsaved=True)
        self._screens.startup_notice.seats.clear()
        self._announce(_("Playing without saving"))

    def _start(self, offer: Offer, seats: Iterable[int]) -> None:
        self._do(begin(self._state, offer, seats, same_night=self._now - self._moved_at < NIGHTS_APART))
        self._state.stage = self._state.new_play()

    def _mend(self, mishap: Mishap) -> None:
        cure = self._state.remedy_for(mishap)
        if isinstance(mishap, HouseTakesOver):
            cure = self._state.remedy_for(mishap, self._state.new_luck())
            self._do(seat_the_house(self.night, mishap.seat, mishap.strength))
        self._state.stage = play = self._state.play or self._state.new_play()
        self._do(play.mend(cure))
        if isinstance(mishap, TakeBack):
            self._do([Tell(Undone(), _("{news}.", news=cure.news)), Sound("move")])
        self._menus.close_all()
        self._tell_every_seat(cure.news)

    def _advance(self, until: float) -> None:
        if play := self._state.play:
            self._do(play.advance(until))

    def _announce(self, words: str, seconds: float = READING_TIME) -> None:
        self._do([Tell(Notice(words))])
        self._tell_every_seat(words, seconds)

    def _tell_every_seat(self, words: str, seconds: float = READING_TIME) -> None:
        for seat in self.night.names:
            self._screens.notices.put(seat, words, self._now, seconds)

    def _do(self, effects: Iterable[Effect]) -> None:
        reaction = self._reaction
        for effect in effects:
            if isinstance(effect, Cue):
                reaction.cues.append(effect)
            elif isinstance(effect, Hint):
                self._screens.notices.put(effect.seat, effect.words, self._now)
            elif isinstance(effect, Announcement):
                self._screens.notices.announce(effect.words, self._now)
                reaction.cues.append(Tell(Notice(effect.words), _("{news}.", news=effect.words)))
            elif isinstance(effect, Entry | Change):
                self._state.night = self.night.after(effect)
                reaction.to_store.append(effect)
            else:
                self._obey(effect)

    def _conclude(self) -> Reaction:
        state, screens, menus, reaction, now = (
            self._state,
            self._screens,
            self._menus,
            self._reaction,
            self._now,
        )
        self._advance(now)
        state.follow_the_phones(now)
        if (play := state.play) and play.peeking:
            play.peeking = {
                s: end for s, end in play.peeking.items() if now < end or state.gestures.is_held(s, "ok")
            }
        if reaction.entries:
            self._moved_at = now
        if reaction.entries or any(isinstance(cue, Sound) for cue in reaction.cues):
            screens.idle.stir(now)
        menus.follow(now)
        if play:
            play.let_the_house_think(
                now, held_up=menus.are_open or screens.startup_notice.holds_up(play.match)
            )
        screens.follow(now)
        for seat in self.night.names:
            if self._guard.ask(seat, self._question(seat), now):
                screens.notices.drop(seat, older_than=now)
        self._guard.pages_are_open(menus.seats | screens.startup_notice.seats, now)
        self._do(screens.refresh(self._changes, now))
        self._guard.drawing((cue.view.me.seat for cue in reaction.cues if isinstance(cue, Display)), now)
        self._snapshots.forget()
        if self.night.preferences.mute:
            reaction.cues = [cue for cue in reaction.cues if not isinstance(cue, Sound)]
        reaction.listen_to = state.in_play.listen_to if state.in_play else menus.listen_to
        reaction.expected = state.in_play.expected if state.in_play else reaction.listen_to
        reaction.unsaved = self.night.unsaved
        reaction.surveying = menus.surveyor is not None
        of_the_game = (play.wake_at, *(end for end in play.peeking.values() if now < end)) if play else ()
        reaction.wake_at = earliest(
            state.gestures.wake_at, state.presence.wake_at, menus.wake_at, screens.wake_at, *of_the_game
        )
        return reaction


def _time_of(happening: Input, now: float) -> float:
    match happening:
        case Edge(at=at) | Shown(at=at) | Look(began=at) | Glimpse(began=at):
            return at
    # It comes just before another input, which may be older than this.
    return -math.inf if isinstance(happening, CardsChanged | SavingAgain) else now
