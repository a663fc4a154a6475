"""The referee: takes one input at a time, and says what to store and what to show."""

import random
from collections.abc import Callable, Mapping, Set

from firmware_host.referee.asks import Refusal
from firmware_host.referee.bulletin import Bulletin
from firmware_host.referee.cues import (
    ButtonState,
    Cue,
    Notice,
    Reaction,
    ReaderState,
    Ready,
    Refused,
    Sound,
    Tell,
    earliest,
)
from firmware_host.referee.display import Display
from firmware_host.referee.entries import CardChange, Habits, SeatsFound
from firmware_host.referee.evening import Evening, Memory
from firmware_host.referee.gestures import Gestures
from firmware_host.referee.inputs import (
    Closing,
    Edge,
    EndGame,
    Gesture,
    Glimpse,
    Input,
    Lifted,
    Look,
    Mishap,
    Nonsense,
    PadHealth,
    PadsWired,
    PartsHealth,
    PortTapped,
    StartGame,
    TypedBid,
    Unheard,
    Unreadable,
)
from firmware_host.referee.menu.in_a_game import END_THE_GAME
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.menu.pages import Deed, NamedCard, ShutDown
from firmware_host.referee.notices import Notices
from firmware_host.referee.pads import PadKind, Pads
from firmware_host.referee.play import Play
from firmware_host.referee.setup import Setup

_TROUBLE_TIME = 10.0  # seconds on the screens
_A_LOOK = 5.0  # seconds, of a peek that a neighbour asks for in place of a stuck OK


class Referee:
    def __init__(self, setup: Setup, memory: Memory, rng: random.Random) -> None:
        self.setup, self._news = setup, memory.news
        self.pads = Pads(len(setup.names))
        self.evening = Evening(setup, memory, self.pads, rng)
        self.box = self.evening.box
        self._gestures, self._notices = Gestures(), Notices()
        self.menus = Menus(setup, self.evening, self._gestures, self._notices, self._do)
        self.display = Display(self.evening, self.menus, self._notices, self._gestures)
        self._restore: tuple[Callable[[float], None], ...] = ()

    @property
    def play(self) -> Play | None:
        return self.evening.play

    def open(self, pads: Mapping[int, PadKind], working: Set[int], now: float) -> Reaction:
        """The first call."""
        self.pads.kinds, self.pads.down = pads, pads.keys() - working
        out = Reaction(cues=[Tell(Ready())])
        self.evening.moved_at += now
        if self.play:
            self.play.advance(now, out)
        self.display.bulletin = Bulletin.at_the_start(self.evening, self._news)
        self.display.lull.stir(now)
        self._conclude(now, out)
        out.cues += self.display.bulletin.told
        out.cues += (Tell(ReaderState(pad, ok=False)) for pad in sorted(self.pads.down))
        return out

    def handle(self, happening: Input, now: float) -> Reaction:
        out = Reaction()
        self._restore = (self.evening.checkpoint(), self.display.teller.checkpoint())
        # What was due before this happened comes first, even if the daemon was too busy to say so.
        then = _time_of(happening, now)
        for hold in self._gestures.holds(then):
            self._take(hold, now, out)
        if self.play:
            self.play.advance(then, out)
        self._take(happening, now, out)
        return self._conclude(now, out)

    def not_stored(self, lost: Reaction, why: str, now: float) -> Reaction:
        """In place of the last reaction, which could not be stored and so never happened."""
        for restore in self._restore:
            restore(now)
        self.menus.close_all()
        reason = f"Not saved: {why}. Try again"
        for seat in self.setup.names:
            self._notices.put(seat, reason, now, _TROUBLE_TIME)
        parts = (
            c for c in lost.cues if isinstance(c, Tell) and isinstance(c.event, ReaderState | ButtonState)
        )
        cues: list[Cue] = [*parts, Tell(Refused(reason)), Sound("refusal")]
        return self._conclude(now, Reaction(cues=cues, shut_down=lost.shut_down))

    def takes(self, command: Input | None) -> bool:
        """Whether a console command may be taken now. None stands for one that is not the referee's."""
        if self.play is None:
            return True
        button = command.button if isinstance(command, Gesture) else None
        if self.play.drum_roll:
            return button == "next"
        if self.play.awaiting_rivals:
            return button == "liar" or isinstance(command, TypedBid)
        return not (self.play.scenes.beat or self.play.mid_look)

    @property
    def takes_cards(self) -> bool:
        return self.takes(None) or bool(self.play and self.play.drum_roll)

    def step(self, seat: int) -> str:
        return self.display.step(seat)[0]

    def pad_for(self, seat: int) -> int | None:
        play = self.evening.in_play
        return play.pad_for(seat) if play else self.pads.for_seat(seat)

    def _take(self, happening: Input, now: float, out: Reaction) -> None:
        try:
            match happening:
                case Edge():
                    if gesture := self._gestures.edge(happening):
                        self._take(gesture, now, out)
                case Gesture():
                    self._press(happening, now, out)
                case Look() | Glimpse() | Lifted() | Unheard() | PadHealth() | PadsWired() | PortTapped():
                    self._hear(happening, now, out)
                case PartsHealth():
                    self._parts_health(happening, now, out)
                case StartGame():
                    self.evening.start(self.evening.requested(happening), self.setup.names, now, out)
                case TypedBid():
                    self.evening.game().bid(happening, out)
                case EndGame() | Unreadable() | Mishap():
                    self._do(happening, now, out)
                case Closing() if self.play:
                    self.play.hurry(now)
                case Nonsense(reason):
                    raise Refusal(reason)
        except Refusal as refusal:
            seat = happening.seat if isinstance(happening, Gesture | TypedBid | Unreadable) else None
            out.cues.append(Tell(Refused(str(refusal), seat)))
            if seat:
                out.cues.append(Sound("refusal"))
                self._notices.put(seat, str(refusal), now)

    def _hear(self, news: Input, now: float, out: Reaction) -> None:
        match news:
            case PadsWired(kinds):
                self.pads.kinds = kinds
            case Lifted(pad):
                self.menus.lifted(pad)
            case PortTapped(reader):
                self.menus.port_tapped(reader, now, out)
            case Unheard(pad):
                self.pads.unheard_at[pad] = now
            # News may still come from a pad that has just been unwired.
            case Look(pad) | Glimpse(pad) if pad in self.pads.kinds:
                self._look(news, now, out)
            case PadHealth(pad, working) if pad in self.pads.kinds and working == self.pads.is_down(pad):
                self._pad_health(news, now, out)

    def _look(self, look: Look | Glimpse, now: float, out: Reaction) -> None:
        if (play := self.evening.in_play) is None:
            if isinstance(look, Look):
                self.menus.look(look, now, out)
            return
        counted = {seat: len(answer.tags) for seat, answer in play.answers.items()}
        if isinstance(look, Glimpse):
            play.glimpse(look, now, out)
        hints = play.look(look, now, out) if isinstance(look, Look) else {}
        for seat, answer in play.answers.items():
            if len(answer.tags) != counted[seat]:
                self._notices.drop(seat)
        self._notices.hint(hints, now)

    def _pad_health(self, news: PadHealth, now: float, out: Reaction) -> None:
        self.pads.down ^= {news.pad}
        out.cues.append(Tell(ReaderState(news.pad, news.working)))
        if self.evening.in_play:
            advice = self.pads.advice(news.pad, self.pad_for(news.pad), self.evening.house.names)
            self._notices.put(
                news.pad, f"Your reader is down. {advice}" if advice else "Your reader is back", now
            )

    def _parts_health(self, news: PartsHealth, now: float, out: Reaction) -> None:
        before, self.display.parts = self.display.parts, news
        for seat in sorted(news.shorted - before.shorted):
            words = f"Seat {seat}'s screen has a short circuit"
            out.cues += (Tell(Notice(words)), Sound("refusal"))
            for other in self.setup.names:
                self._notices.put(other, words, now, _TROUBLE_TIME)

    def _press(self, gesture: Gesture, now: float, out: Reaction) -> None:
        seat, bulletin = gesture.seat, self.display.bulletin
        self.display.lull.stir(now)
        # A peek changes nothing, so it cannot come too soon.
        if seat not in self.menus and seat not in bulletin.seats and self._peeks(gesture, until=now):
            return
        if not self.display.was_meant_for_this(gesture):
            return
        reading = seat in bulletin.seats and gesture.began is not None  # the console has no screen
        bulletin.seats.discard(seat)
        if gesture.button == "menu" or seat in self.menus:
            self.menus.press(gesture, now, out)
        elif not reading:
            self._answer(gesture, now, out)
        elif gesture.button == "next" and bulletin.about:
            self.menus.propose(seat, END_THE_GAME, now, out)

    def _peeks(self, gesture: Gesture, until: float) -> bool:
        return (
            gesture.button == "ok"
            and gesture.held
            and bool(self.play and self.play.peek(gesture.seat, until))
        )

    def _answer(self, gesture: Gesture, now: float, out: Reaction) -> None:
        evening, play = self.evening, self.play
        if play and gesture.repeat and not play.is_choosing(gesture.seat):
            return
        self._notices.drop(gesture.seat)
        if play is None:
            if evening.lobby.press(gesture, now):
                evening.start(evening.lobby.offer, evening.lobby.joined, now, out)
        elif not play.match.over:
            play.press(gesture, now, out)
            play.advance(now, out)
        elif gesture.button == "ok":
            evening.leave_the_result()
        else:
            raise Refusal("Press OK for the lobby")

    def _do(self, deed: Deed | Unreadable, now: float, out: Reaction) -> None:
        match deed:
            case CardChange() | SeatsFound():
                out.changes.append(deed)
            case Habits():
                self.evening.remember(deed, out)
            case ShutDown():
                self.evening.remember(self.evening.house.closing_the_night(), out)
                out.shut_down = True
            case EndGame():
                self.evening.end(out)
            case Gesture() if not self._peeks(deed, until=now + _A_LOOK):
                self._answer(deed, now, out)
            case Unreadable(seat):
                self.menus.card_will_not_read(seat, now, out)
            case NamedCard(seat, tag):
                self.evening.game().name_a_card(seat, tag, now, out)
            case Mishap():
                news = self.evening.mend(deed, out)
                self.menus.close_all()
                for seat in self.setup.names:
                    self._notices.put(seat, news, now)

    def _conclude(self, now: float, out: Reaction) -> Reaction:
        evening, play = self.evening, self.play
        if play:
            play.advance(now, out)
            play.peeking = {
                s: until
                for s, until in play.peeking.items()
                if now < until or self._gestures.is_held(s, "ok")
            }
        if out.entries:
            evening.moved_at = now
        if out.entries or any(isinstance(cue, Sound) for cue in out.cues):
            self.display.lull.stir(now)
        self.menus.follow(now)
        self._notices.expire(now)
        self.display.refresh(now, out)
        if evening.house.habits.mute:
            out.cues = [cue for cue in out.cues if not isinstance(cue, Sound)]
        out.listen_to = evening.in_play.listen_to if evening.in_play else self.menus.listen_to
        out.expected = evening.in_play.expected if evening.in_play else out.listen_to
        out.surveying = self.menus.surveyor is not None
        alarms = (self._gestures.wake_at, self._notices.wake_at, self.menus.wake_at, self.display.wake_at)
        peeks_end = (until for until in (play.peeking.values() if play else ()) if now < until)
        out.wake_at = earliest(*alarms, *peeks_end, play.wake_at if play else None)
        return out


def _time_of(happening: Input, now: float) -> float:
    match happening:
        case Edge(at=at) | Look(began=at) | Glimpse(began=at):
            return at
    return now
