"""The referee: takes one input at a time, and says what to store and what to show."""

import math
import random
from collections.abc import Hashable, Iterable, Mapping

from msgspec.structs import replace

from engine.game import Round
from engine.record import new_header
from engine.shapes import Malformed, unknown
from firmware_host.referee.asks import Collect, Refusal
from firmware_host.referee.cues import (
    Prompt,
    Reaction,
    ReaderState,
    Ready,
    Refused,
    Show,
    Sound,
    Tell,
    earliest,
)
from firmware_host.referee.entries import Began, Tag
from firmware_host.referee.gestures import Gestures
from firmware_host.referee.inputs import (
    Closing,
    Edge,
    Gesture,
    Input,
    Look,
    Nonsense,
    PadHealth,
    StartGame,
    TypedBid,
)
from firmware_host.referee.lobby import Lobby, Offer
from firmware_host.referee.match import Match
from firmware_host.referee.notices import Notices
from firmware_host.referee.play import Play
from firmware_host.referee.setup import Setup
from firmware_host.referee.view import Standing, View

#: Seconds. A press that comes sooner after a change was meant for what was on show before it.
REACTION_TIME = 0.3


class Referee:
    def __init__(
        self, setup: Setup, enrolled: Mapping[str, Tag], last: Match | None, rng: random.Random
    ) -> None:
        self.setup = setup
        self._enrolled, self._rng = enrolled, rng
        self._working_pads: set[int] = set()
        self._pads: set[int] = set()
        self._gestures, self._notices = Gestures(), Notices()
        self.lobby = Lobby(setup, last, self._working_pads)
        self.play = Play(last, setup, self._working_pads, rng) if last else None
        # What has been shown and told, so that only changes go out.
        self._views: dict[int, View] = {}
        self._prompts: dict[int, tuple[Prompt, Hashable]] = {}
        self._on_show: dict[int, tuple[Hashable, float]] = {}
        self._round: Round | None = None

    def open(self, pads: Mapping[int, bool], now: float) -> Reaction:
        """The first call. `pads` says of each pad whether it works."""
        self._working_pads.update(pad for pad, working in pads.items() if working)
        self._pads.update(pads)
        out = self._conclude(now, Reaction(cues=[Tell(Ready())]))
        out.cues += (Tell(ReaderState(pad, ok=False)) for pad in sorted(self._pads - self._working_pads))
        return out

    def handle(self, happening: Input, now: float) -> Reaction:
        out = Reaction()
        # What was due before this happened comes first, even if the daemon was too busy to say so.
        then = _time_of(happening, now)
        for hold in self._gestures.holds(then):
            self._take(hold, now, out)
        if self.play:
            self.play.advance(then, out)
        self._take(happening, now, out)
        return self._conclude(now, out)

    def enrol(self, enrolled: Mapping[str, Tag]) -> None:
        self._enrolled = enrolled

    def takes(self, command: Input | None) -> bool:
        """Whether a console command may be taken now. None stands for one that is not the referee's."""
        if self.play is None:
            return True
        button = command.button if isinstance(command, Gesture) else None
        if self.play.drum_roll:
            return button == "next"
        if self.play.awaiting_rivals:
            return button == "liar" or isinstance(command, TypedBid)
        return self.play.scenes.beat is None

    @property
    def takes_cards(self) -> bool:
        return self.takes(None) or bool(self.play and self.play.drum_roll)

    def step(self, seat: int) -> str:
        return self._step(seat)[0]

    def pad_for(self, seat: int) -> int | None:
        return self.setup.pad_for(seat, self._working_pads)

    def _take(self, happening: Input, now: float, out: Reaction) -> None:
        try:
            match happening:
                case Edge():
                    if gesture := self._gestures.edge(happening):
                        self._take(gesture, now, out)
                case Gesture():
                    self._press(happening, now, out)
                case Look() if self.play:
                    self._look(self.play, happening, now, out)
                case PadHealth(pad, working):
                    (self._working_pads.add if working else self._working_pads.discard)(pad)
                    out.cues.append(Tell(ReaderState(pad, working)))
                case StartGame():
                    self._start(self._requested(happening), self.setup.names, out)
                case TypedBid():
                    if self.play is None:
                        raise Refusal("No game is in play")
                    self.play.bid(happening, out)
                case Closing() if self.play:
                    self.play.hurry(now)
                case Nonsense(reason):
                    raise Refusal(reason)
        except Refusal as refusal:
            seat = happening.seat if isinstance(happening, Gesture | TypedBid) else None
            out.cues.append(Tell(Refused(str(refusal), seat)))
            if seat:
                out.cues.append(Sound("refusal"))
                self._notices.put(seat, str(refusal), now)

    def _look(self, play: Play, look: Look, now: float, out: Reaction) -> None:
        counted = {seat: len(answer.tags) for seat, answer in play.answers.items()}
        hints = play.look(look, self._enrolled, now, out)
        for seat, answer in play.answers.items():
            if len(answer.tags) != counted[seat]:
                self._notices.drop(seat)
        self._notices.hint(hints, now)

    def _press(self, gesture: Gesture, now: float, out: Reaction) -> None:
        on_show, since = self._on_show[gesture.seat]
        if gesture.began_before(
            since + REACTION_TIME if on_show == self._showing(gesture.seat) else math.inf
        ):
            return
        if self.play and (
            self.play.scenes.beat or (gesture.repeat and not self.play.is_choosing(gesture.seat))
        ):
            return
        self._notices.drop(gesture.seat)
        if gesture.button == "menu":
            raise Refusal("One button at a time")
        if self.play is None:
            if self.lobby.press(gesture, self._enrolled.values(), now):
                self._start(self.lobby.offer, self.lobby.joined, out)
        elif not self.play.match.over:
            self.play.press(gesture, now, out)
            self.play.advance(now, out)
        elif gesture.button == "ok":
            self.lobby, self.play = Lobby(self.setup, self.play.match, self._working_pads), None
        else:
            raise Refusal("Press OK for the lobby")

    def _requested(self, request: StartGame) -> Offer:
        if self.play and not self.play.match.over:
            raise Refusal("A game is in play. Finish it first.")
        game = self.setup.games.get(request.game)
        if game is None:
            raise Refusal(unknown("game", request.game, self.setup.games))
        try:
            return Offer(game, self.setup.rules(game, request.settings))
        except Malformed as error:
            raise Refusal(str(error)) from None

    def _start(self, offer: Offer, seats: Iterable[int], out: Reaction) -> None:
        names = {str(seat): self.setup.names[seat] for seat in sorted(seats)}
        header = new_header(offer.game.engine, map(int, names), offer.rules, {"names": names})
        out.entries.append(Began(header))
        self.play = Play(Match.begin(offer.game, header), self.setup, self._working_pads, self._rng)

    def _conclude(self, now: float, out: Reaction) -> Reaction:
        play = self.play
        if play:
            play.advance(now, out)
            out.listen_to = play.listen_to
        self._notices.expire(now)
        for seat in self.setup.names:
            showing = self._showing(seat)
            if seat not in self._on_show or showing != self._on_show[seat][0]:
                self._on_show[seat] = (showing, now)
                self._notices.drop(seat)
        for seat, view in self._current_views().items():
            if view != self._views.get(seat):
                self._views[seat] = view
                out.cues.append(Show(view))
        if not (play and play.scenes.beat):
            self._prompt(out)
        out.wake_at = earliest(self._gestures.wake_at, self._notices.wake_at, play.wake_at if play else None)
        return out

    def _step(self, seat: int) -> tuple[str, Hashable]:
        if self.play is None:
            return "lobby", None
        answer = self.play.answers.get(seat)
        return (answer.ask.step, answer.ask.key) if answer else ("wait", None)

    def _showing(self, seat: int) -> Hashable:
        """The step, and the bid or play, that a press would belong to."""
        if self.play and self.play.scenes.beat:
            return "a scene"
        return self._step(seat), self.play.match.moves if self.play else None

    def _prompt(self, out: Reaction) -> None:
        under_way = self.play.match.round_under_way if self.play else None
        if self.play and under_way and under_way != self._round:
            out.cues.append(Tell(under_way, self.play.match.game.tell(under_way, self.play.match.names)))
        self._round = under_way
        for seat in self.setup.names:
            step, key = self._step(seat)
            answer = self.play.answers.get(seat) if self.play else None
            prompt = Prompt(seat, step, len(answer.tags) if answer else 0)
            if (prompt, key) != self._prompts.get(seat):
                self._prompts[seat] = (prompt, key)
                out.cues.append(Tell(prompt))

    def _current_views(self) -> dict[int, View]:
        if self.play is None:
            enrolled, down = self._enrolled.values(), self._pads - self._working_pads
            views = {seat: self.lobby.view(seat, enrolled, seat in down) for seat in self.setup.names}
        else:
            onlookers = self.setup.names.keys() - set(self.play.match.sight.seats)
            views = {**self.play.views(), **{seat: self._sitting_out(seat, self.play) for seat in onlookers}}
        return {
            seat: replace(view, notice=self._notices.on(seat) or self._pad_notice(seat))
            for seat, view in views.items()
        }

    def _sitting_out(self, seat: int, play: Play) -> View:
        me = Standing(seat, self.setup.names[seat])
        if play.match.over and not play.scenes.beat:
            return View(me, headline=("Game over",), buttons=(("OK", "lobby"),))
        return View(
            me, headline=(play.match.game.title,), details=(("is in play",),), prompt="Join the next game"
        )

    def _pad_notice(self, seat: int) -> str:
        if self.play is None:
            return ""
        answer, pad = self.play.answers.get(seat), self.pad_for(seat)
        if not answer or not isinstance(answer.ask, Collect) or answer.trouble or self.play.scenes.beat:
            return ""
        if pad is None:
            return "No reader is working"
        return "" if pad == seat or answer.complete else f"Use {self.setup.names[pad]}'s pad"


def _time_of(happening: Input, now: float) -> float:
    match happening:
        case Edge(at=at) | Look(began=at):
            return at
    return now
