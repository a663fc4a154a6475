"""A game in play: what each seat is asked, and the moves that its answers make."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Events, IllegalMove, Move
from firmware_host.referee.answers import Answer
from firmware_host.referee.asks import TOO_LATE, Actions, Ask, Choose, Collect, Confirm, Refusal, Wait
from firmware_host.referee.cues import Reaction, Refused, Sound, Tell
from firmware_host.referee.drum_roll import DrumRoll
from firmware_host.referee.entries import Entry, Tag
from firmware_host.referee.game import Calls, Moment
from firmware_host.referee.inputs import Gesture, Glimpse, Look, TypedBid
from firmware_host.referee.match import Match
from firmware_host.referee.reading import Hints, Reading
from firmware_host.referee.scenes import Scenes
from firmware_host.referee.setup import Setup
from firmware_host.referee.view import View

# One wording for every cause, since a cause can name a card: the Devil must be played alone.
_TAP_AGAIN = "Lift the cards, press NEXT, and tap again"
_RETRY_AFTER = 5.0  # seconds, for cards whose move could not be stored


class Play:
    def __init__(self, match: Match, setup: Setup, reading: Reading, rng: random.Random) -> None:
        self.match = match
        self.answers: dict[int, Answer] = {}
        self.scenes = Scenes(setup)
        self.drum_roll: DrumRoll | None = None
        self.awaiting_rivals = False
        self.peeking: dict[int, float] = {}  # the seats that see what is theirs, each at least until then
        self.asked_anew = 0  # times that a mishap has made every seat start its answer again
        self._setup, self._reading, self._rng = setup, reading, rng
        self._retry_at: float | None = None
        self._calls: Calls | None = None
        self._calls_close = 0.0
        # Most inputs change nothing: a pad is looked at up to 70 times a second.
        self._asks: tuple[Match | None, Mapping[int, Ask]] = None, {}
        self._views: tuple[Moment[Any] | None, Mapping[int, View]] = None, {}

    @property
    def listen_to(self) -> frozenset[int]:
        return self._pads_of(self._collecting())

    @property
    def expected(self) -> frozenset[int]:
        return self._pads_of([answer for answer in self._collecting() if not answer.is_full])

    @property
    def mid_look(self) -> bool:
        """A card is counted, and what follows from it is a few milliseconds away."""
        return any(answer.glimpsed for answer in self._collecting()) and bool(self._polled)

    @property
    def wake_at(self) -> float | None:
        if self.scenes.beat:
            return self.scenes.beat_ends
        if self.drum_roll and not self._polled:
            return self.drum_roll.ends
        return self._calls_close if self._calls else self._retry_at

    @property
    def told(self) -> Match:
        """During a scene the game is ahead of what anybody may know."""
        return self.scenes.told or self.match

    @property
    def moment_told(self) -> Moment[Any] | None:
        return None if self.scenes.beat else self._moment

    @property
    def keeping_others_waiting(self) -> dict[int, Hashable]:
        """Each such seat, with how far it has got."""
        awaited: dict[int, Hashable] = {
            seat: (len(answer.tags), answer.keyed and (answer.keyed.focus, *answer.keyed.values.values()))
            for seat, answer in self.answers.items()
            if answer.is_awaited
        }
        return awaited if len(awaited) < len(self.match.sight.living) else {}

    def checkpoint(self) -> Callable[[float], None]:
        """Cards stay counted, and a bid keyed in, so that only the last press is to be made again."""
        kept = self.match, dict(self.answers), self.asked_anew

        def restore(now: float) -> None:
            self.match, self.answers, self.asked_anew = kept
            self.scenes, self.drum_roll = Scenes(self._setup), None
            self._calls, self.awaiting_rivals = None, False
            self._retry_at = now + _RETRY_AFTER

        return restore

    def pad_for(self, seat: int) -> int | None:
        return self._reading.pad_for(self.match, seat)

    def views(self) -> Mapping[int, View]:
        seats = self.match.sight.seats
        if beat := self.scenes.beat:
            return {seat: beat.view(seat) for seat in seats} if beat.view else {}
        if (moment := self._moment) != self._views[0]:
            self._views = moment, {seat: self.match.game.view(moment, seat) for seat in seats}
        views = {**self._views[1], **{seat: view for seat in self.peeking if (view := self._peek(seat))}}
        for answer in self._collecting():
            views[answer.seat] = replace(views[answer.seat], notice=self._reading.notice(self.match, answer))
        return views

    def advance(self, now: float, out: Reaction) -> None:
        """Does all that needs nobody: scenes, draws of chance, and waits that have run out."""
        if self._calls and now >= self._calls_close:
            if self.awaiting_rivals:
                self._settle(replace(self._calls, closed=True), out)
            self._calls = None
        if self.drum_roll and not self._polled:
            self._end_drum_roll(now, out)
        self._draw_chance(out)
        if self.scenes.play(now, out):
            return
        self._ask_everyone(now)
        # Only now, or the answers might be those of a step that has just ended.
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            for answer in self._collecting():
                self._go_on_if_complete(answer, now, out)
            self.advance(now, out)

    def mend(self, actions: Actions, anew: bool, out: Reaction) -> None:
        self._act(actions, out)
        self.drum_roll = None
        if anew:
            self.answers, self.asked_anew = {}, self.asked_anew + 1

    def name_a_card(self, seat: int, tag: Tag, now: float, out: Reaction) -> None:
        """In place of one that will not read. Raises Refusal."""
        answer = self.answers[seat]
        if not isinstance(answer.ask, Collect) or answer.is_full:
            raise Refusal("No more cards are asked of you")
        if answer.ask.face_up and (objection := answer.objection(tag, self.match)):
            raise Refusal(objection)
        answer.count([tag], self.match, now)
        self._beep(answer, out)
        self._follow_up(answer, now, out)

    def peek(self, seat: int, until: float) -> bool:
        """Says whether there is anything to see."""
        if self.scenes.beat or seat not in self.answers or not self._peek(seat):
            return False
        self.peeking[seat] = until
        return True

    def is_choosing(self, seat: int) -> bool:
        return seat in self.answers and isinstance(self.answers[seat].ask, Choose)

    def hurry(self, now: float) -> None:
        self.scenes.hurry(now)
        self._calls_close = now

    def press(self, gesture: Gesture, now: float, out: Reaction) -> None:
        """Raises Refusal."""
        answer = self.answers.get(gesture.seat)
        if answer is None:
            raise Refusal("You are not in this game")
        if gesture.button == "liar":
            self._call(gesture.seat, now, out)
        elif self.awaiting_rivals:
            raise Refusal(TOO_LATE)
        elif isinstance(answer.ask, Wait):
            raise Refusal(answer.ask.reason)
        elif isinstance(answer.ask, Choose):
            self._act(answer.key_in(gesture), out)
        elif gesture.held:
            raise Refusal(f"Press {gesture.button.upper()} briefly")
        elif isinstance(answer.ask, Confirm):
            if gesture.button != "ok":
                raise Refusal("Press OK to go on")
            self._act(answer.ask.then, out)
        elif gesture.button == "next":
            answer.clear(now)
            self.drum_roll = None
        elif not gesture.began_before(answer.counted_at):
            self._commit_cards(answer, out)

    def bid(self, typed: TypedBid, out: Reaction) -> None:
        """Raises Refusal."""
        if self.match.game.typed_bid is None:
            raise Refusal(f"{self.match.game.title} has no bids")
        if self.awaiting_rivals:
            raise Refusal(TOO_LATE)
        self._act(self.match.game.typed_bid(self.match.position, typed.seat, typed.words), out)

    def glimpse(self, glimpse: Glimpse, now: float, out: Reaction) -> None:
        """The cards are counted at once. What follows from them waits for the rest of the look."""
        served = [a for a in self._served(glimpse) if isinstance(a.ask, Collect) and a.ask.ends != "at-once"]
        look = Look(glimpse.pad, glimpse.uids, glimpse.began)
        for answer in self._reading.count(self.match, look, served, now)[0] if served else ():
            self._beep(answer, out)
            answer.glimpsed = True

    def look(self, look: Look, now: float, out: Reaction) -> Hints:
        served = self._served(look)
        gained, hints = self._reading.count(self.match, look, served, now) if served else ([], {})
        for answer in () if self.scenes.beat else self._collecting():
            if answer in gained:
                self._beep(answer, out)
            if answer in gained or answer.glimpsed:
                self._follow_up(answer, now, out)
        if self.drum_roll and served and look.pad in self._polled:
            self.drum_roll.note(look)
            self._end_drum_roll(now, out)
        return hints

    @property
    def _moment(self) -> Moment[Any]:
        progress = {seat: answer.progress for seat, answer in self.answers.items()}
        callers = self._calls.seats if self._calls and self.awaiting_rivals else ()
        return Moment(self.match.position, progress, callers, self.drum_roll is not None)

    @property
    def _polled(self) -> frozenset[int]:
        return self._reading.pads.polled(self.listen_to)

    def _peek(self, seat: int) -> View | None:
        peek = self.match.game.peek
        return peek(replace(self.match.position, sight=self.match.seen_by(seat)), seat) if peek else None

    def _collecting(self) -> list[Answer]:
        return [answer for answer in self.answers.values() if isinstance(answer.ask, Collect)]

    def _pads_of(self, answers: Sequence[Answer]) -> frozenset[int]:
        return frozenset(pad for each in answers if not self.scenes.beat and (pad := self.pad_for(each.seat)))

    def _ask_everyone(self, now: float) -> None:
        pads_in_use: set[int | None] = set()
        if self._asks[0] is not self.match:
            self._asks = self.match, {seat: self._ask(seat) for seat in self.match.sight.seats}
        for seat, ask in self._asks[1].items():
            if isinstance(ask, Collect) and ask.ends != "together":
                if self.pad_for(seat) in pads_in_use:
                    ask = Wait(reason="The pad is in use")
                pads_in_use.add(self.pad_for(seat))
            answer = self.answers.get(seat)
            if answer and (answer.ask.step, answer.ask.key) == (ask.step, ask.key):
                answer.ask = ask
            else:
                self.answers[seat] = Answer(seat, ask, since=now)

    def _ask(self, seat: int) -> Ask:
        if self.match.over:
            return Wait(step="over", reason="Press OK for the lobby")
        return self.match.game.ask(self.match.position, seat)

    def _served(self, look: Look | Glimpse) -> list[Answer]:
        answers = () if self.scenes.beat else self._collecting()
        return [a for a in answers if self.pad_for(a.seat) == look.pad and look.began >= a.since]

    def _beep(self, answer: Answer, out: Reaction) -> None:
        out.cues.append(Sound("refusal" if answer.trouble else "card"))
        if answer.trouble:
            self.drum_roll = None

    def _follow_up(self, answer: Answer, now: float, out: Reaction) -> None:
        assert isinstance(answer.ask, Collect)
        answer.glimpsed = False
        if not answer.trouble:
            self._go_on_if_complete(answer, now, out)
        elif len(answer.tags) == answer.ask.most:
            out.cues.append(Tell(Refused(answer.trouble, answer.seat)))

    def _go_on_if_complete(self, answer: Answer, now: float, out: Reaction) -> None:
        assert isinstance(answer.ask, Collect)
        if answer.ask.ends == "at-once" and answer.complete:
            self._lay_down([answer], out)
        elif answer.ask.ends == "together" and all(each.complete for each in self._collecting()):
            if self.drum_roll:
                return
            self.drum_roll = DrumRoll(now, self._setup.fast, talkers=self._polled != self.listen_to)
            out.cues.append(Sound("drum-roll"))

    def _end_drum_roll(self, now: float, out: Reaction) -> None:
        if self.drum_roll and self.drum_roll.done(self._polled, now):
            self.drum_roll = None
            self._lay_down(self._collecting(), out)

    def _commit_cards(self, answer: Answer, out: Reaction) -> None:
        assert isinstance(answer.ask, Collect)
        if_impossible = answer.ask.impossible_hint or _TAP_AGAIN
        if answer.trouble:
            raise Refusal(_TAP_AGAIN if len(answer.tags) > answer.ask.most else if_impossible)
        if answer.ask.ends != "on-ok":
            raise Refusal("No need for OK here")
        if not answer.tags:
            raise Refusal("Tap a card first")
        try:
            self._lay_down([answer], out)
        except Refusal:
            raise Refusal(if_impossible) from None

    def _call(self, seat: int, now: float, out: Reaction) -> None:
        calls = self._calls
        if calls is None:
            calls = Calls((), frozenset(answer.seat for answer in self.answers.values() if answer.keyed))
            self._calls_close = now + self._setup.challenge_wait
        if seat not in calls.seats:
            self._settle(replace(calls, seats=(*calls.seats, seat)), out)

    def _settle(self, calls: Calls, out: Reaction) -> None:
        actions = self.match.game.challenge(self.match.position, calls)
        self._act(actions or (), out)
        if actions is None or not _has_a_move(actions):
            # The challenge is not made yet, so others may still join it.
            self._calls, self.awaiting_rivals = calls, actions is None
            if len(calls.seats) == 1 and not calls.closed:
                out.cues.append(Sound("liar"))

    def _lay_down(self, answers: Sequence[Answer], out: Reaction) -> None:
        self._act(tuple(answer.move for answer in answers), out, answers)

    def _act(self, actions: Actions, out: Reaction, read_for: Sequence[Answer] = ()) -> None:
        """All of the actions or none. `read_for` has, for each move, the answer whose cards made it."""
        match, entries = self.match, list[Entry]()
        events: Events = ()
        for number, action in enumerate(actions):
            if not isinstance(action, Move):
                match = match.noting(action)
                entries.append(action)
                continue
            seat, tags = (
                (read_for[number].seat, tuple(read_for[number].tags.values())) if read_for else (None, ())
            )
            try:
                match, told = match.after(action, seat, tags)
            except IllegalMove as error:
                raise Refusal(str(error)) from None
            entries.append(match.trail[-1])
            events += told
        if _has_a_move(actions):
            self.scenes.add(match.game.scene(self.match.position, match.position, events), self.match, match)
        if actions:
            self._calls, self.awaiting_rivals = None, False
        out.entries += entries
        self.match = match
        self._draw_chance(out)

    def _draw_chance(self, out: Reaction) -> None:
        """It is stored with the move that calls for it, so that no store falls within a scene."""
        if move := self.match.game.chance(self.match.sight, self._rng):
            self._act((move,), out)


def _has_a_move(actions: Actions) -> bool:
    return any(isinstance(action, Move) for action in actions)
