"""A game in play: what each seat is asked, and the moves that its answers make."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from engine.game import Event, IllegalMove, Misdeal, Move
from engine.phrases import _, reason
from firmware_host.model.asks import (
    HAND,
    TOO_LATE,
    Actions,
    Ask,
    Choose,
    Collect,
    Confirm,
    Refusal,
    Wait,
    Witness,
)
from firmware_host.model.cues import HAMMER_TRAVEL, Refused, Sound, Tell, Undone, earliest
from firmware_host.model.entries import Entry, HouseDealt, Tag, TakenBack
from firmware_host.model.game import Calls, Moment
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Filled, Gesture, Glimpse, Look, Mishap, TypedBid
from firmware_host.model.match import Match
from firmware_host.model.view import View
from firmware_host.referee.effects import Effects, Hint
from firmware_host.referee.input.card_tracker import CardTracker
from firmware_host.referee.play import house, witnesses
from firmware_host.referee.play.answers import Answer
from firmware_host.referee.play.counting import FORGOT_OK, Counting
from firmware_host.referee.play.mishaps import Remedy
from firmware_host.referee.play.phases import Answering, Called, DrumRoll, PlayPhase, Scene
from firmware_host.referee.play.wrong_card import wrong_card

# One wording for every cause, since a cause can give a face-down card away.
_TAP_AGAIN = _("Lift the cards, press NEXT, and tap again")
_NO_NEED_FOR_OK = _("No need for OK here")
_RETRY_AFTER = 5.0  # seconds, for cards whose move could not be stored


class GameInPlay:
    """Its fields are replaced and never changed in place, so a shallow copy is a checkpoint.

    That copy shares the answers. So after a failed store the cards stay counted, and a bid keyed in.
    """

    def __init__(self, night: Callable[[], GameNight], cards: CardTracker, rng: random.Random) -> None:
        self.phase: PlayPhase = Answering()
        self.answers: Mapping[int, Answer] = {}
        self.asked_anew = 0  # times that a mishap has made every seat start its answer again
        self.peeking: Mapping[int, float] = {}  # the seats that see what is theirs, each at least until then
        self._night, self._setup, self._cards, self._rng = night, night().setup, cards, rng
        self._counting, self._hurried = Counting(night, cards), self._setup.fast
        self._retry_at: float | None = None
        self._thinking: house.Thinking | None = None
        # Most inputs change nothing: a pad is looked at up to 70 times a second.
        self._asks: tuple[Match | None, Mapping[int, Ask]] = None, {}

    @property
    def match(self) -> Match:
        match = self._night().match
        assert match
        return match

    @property
    def scene(self) -> Scene | None:
        return self.phase if isinstance(self.phase, Scene) else None

    @property
    def told(self) -> Match:
        """During a scene the game is ahead of what anybody may know."""
        return self.scene.told if self.scene else self.match

    @property
    def moment(self) -> Moment[Any]:
        """Outside a scene."""
        progress = {seat: answer.progress for seat, answer in self.answers.items()}
        callers = self.phase.calls.seats if isinstance(self.phase, Called) and self.awaits_rivals else ()
        return Moment(self.match.position, progress, callers, isinstance(self.phase, DrumRoll))

    @property
    def awaits_rivals(self) -> bool:
        return isinstance(self.phase, Called) and self.phase.awaiting_rivals

    @property
    def collecting(self) -> list[Answer]:
        return [] if self.scene else [each for each in self.answers.values() if isinstance(each.ask, Collect)]

    @property
    def showing(self) -> Answer | None:
        """That of an accused player who turns a spoken play over."""
        return next((each for each in self.collecting if each.is_witnessed), None)

    @property
    def listen_to(self) -> frozenset[int]:
        return self._counting.listen_to(self.collecting)

    @property
    def expected(self) -> frozenset[int]:
        return self._counting.pads_of([each for each in self.collecting if not each.is_full])

    @property
    def polled(self) -> frozenset[int]:
        return self._cards.pads.polled(self.listen_to)

    @property
    def wake_at(self) -> float | None:
        match self.phase:
            case Scene(ends=at) | Called(closes_at=at):
                return at
            case DrumRoll(ends=at) if not self.polled:  # or else a look ends it
                return at
        return earliest(self._retry_at, self._counting.wake_at(self.collecting), self.house_due_at)

    @property
    def house_due_at(self) -> float | None:
        return self._thinking.until if self._thinking else None

    @property
    def helped(self) -> Answer | None:
        """That of a house player, which any person may work on."""
        for answer in () if self.scene else (self.answers[seat] for seat in self.match.house):
            if answer.ask.step == HAND or (isinstance(answer.ask, Confirm) and self.match.people_are_out):
                return answer
        return None

    def pad_for(self, seat: int) -> int | None:
        return self._counting.pad_for(seat)

    def table_may_deal(self, seat: int) -> bool:
        """For a house player, in place of real cards."""
        return self.match.people_are_out or self.pad_for(seat) is None

    def wrong_card(self, seat: int) -> Mishap | None:
        """Cards that the table has dealt are never wrong."""
        return wrong_card(self.match, seat) if self._setup.real_cards else None

    def peek(self, seat: int) -> View | None:
        peek = None if seat in self.match.house else self.match.game.screens.peek
        return (
            peek(self.match.seen_by(seat), seat) if peek and seat in self.answers and not self.scene else None
        )

    def hurry(self, now: float) -> None:
        self._hurried = True
        if isinstance(self.phase, Scene):
            self.phase = replace(self.phase, ends=min(self.phase.ends, now + HAMMER_TRAVEL))
        elif isinstance(self.phase, Called):
            self.phase = replace(self.phase, closes_at=now)

    def retry_later(self, now: float) -> None:
        """After a move could not be stored."""
        self.phase, self._retry_at = Answering(), now + _RETRY_AFTER
        self._thinking = None

    def let_the_house_think(self, now: float, held_up: bool) -> None:
        """It begins once the last move has been told, and begins again after a menu."""
        match = self.match
        if (
            not match.house
            or match.over
            or held_up
            or self._retry_at
            or not isinstance(self.phase, Answering)
        ):
            self._thinking = None
        elif self._thinking is None or self._thinking.match is not match:
            self._thinking = house.Thinking.begin(match, now, self._setup.fast, bool(self._house_may_call()))

    def let_the_house_act(self, now: float) -> Effects:
        thinking = self._thinking
        if thinking and not thinking.has_chosen and thinking.until is not None and now >= thinking.until:
            thinking = self._thinking = thinking.chosen(self._house_may_call(), self._setup.fast)
        if thinking is None or thinking.until is None or now < thinking.until:
            return
        self._thinking = None
        try:
            yield from self._call(thinking.caller, now) if thinking.caller else self._act(thinking.actions)
        except Refusal:  # strays that were read into earlier plays have left the deck none of its card
            yield from self._act((Misdeal(),))
            yield from (Hint(seat, _("Misdeal: a stray card was read")) for seat in self.match.names)

    def advance(self, now: float) -> Effects:
        """Does all that needs nobody: waits that have run out, draws of chance, and scenes."""
        if isinstance(called := self.phase, Called) and now >= called.closes_at:
            self.phase = Answering()
            if called.awaiting_rivals:
                yield from self._settle(replace(called.calls, closed=True), None)
        yield from self._follow_the_pads(now)
        if isinstance(self.phase, DrumRoll) and not self.polled:
            yield from self._end_drum_roll(now)
        yield from self._draw_chance()
        while (scene := self.scene) and now >= scene.ends:
            self.phase, cues = (
                scene.next_beat(now, self._setup.servo, self._hurried) if scene.beats else (Answering(), [])
            )
            yield from cues
        if self.scene:
            return
        self._ask_everyone(now)
        self._counting.follow(self.collecting, now)
        yield from self._follow_the_showing(now)
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            for answer in self.collecting:
                yield from self._go_on_if_complete(answer, now)
            yield from self.advance(now)

    def press(self, gesture: Gesture, now: float) -> Effects:
        """Raises Refusal."""
        if (helped := self.helped) and helped.ask.step == HAND:
            yield from self._help_with_a_hand(helped, gesture, now)
            return
        answer = helped or self.answers.get(gesture.seat)
        if answer is None:
            raise Refusal(_("You are not in this game"))
        if gesture.seat in self.match.house and not (
            isinstance(answer.ask, Confirm) and gesture.button == "ok"
        ):
            raise Refusal(house.HOUSE_PLAYS_HERE)
        yield from (Hint(a.seat, FORGOT_OK) for a in self.collecting if a.owes_an_ok and a is not answer)
        goes_back = isinstance(answer.ask, Choose) and answer.ask.liar_goes_back
        if gesture.button == "liar" and (isinstance(self.phase, Called) or not goes_back):
            yield from self._call(gesture.seat, now)
        elif self.awaits_rivals:
            raise Refusal(TOO_LATE)
        elif isinstance(answer.ask, Wait):
            raise Refusal(answer.ask.reason)
        elif isinstance(answer.ask, Choose):
            yield from self._act(answer.key_in(gesture, now))
        elif (shown := self.showing) and (gesture.button == "ok" or shown is not answer):
            yield from self._witness(shown, answer, gesture)
        elif gesture.held:
            raise Refusal(_("Press {button} briefly", button=gesture.button.upper()))
        elif isinstance(answer.ask, Confirm):
            if gesture.button != "ok":
                raise Refusal(_("Press OK to go on"))
            yield from self._act(answer.ask.then)
        elif gesture.button == "next":
            answer.clear(now)
            self._leave(DrumRoll)
        elif not gesture.began_before(answer.counted_at):
            yield from self._commit_cards(answer)

    def bid(self, typed: TypedBid, trusted: bool = True) -> Effects:
        """Raises Refusal."""
        if (typed_bid := self.match.game.steps.typed_bid) is None:
            raise Refusal(_("{game} has no bids", game=self.match.game.title))
        if self.awaits_rivals:
            raise Refusal(TOO_LATE)
        if typed.seat in self.match.house:
            raise Refusal(house.HOUSE_PLAYS_HERE)
        actions = typed_bid(self.match.position, typed.seat, typed.words)
        if not trusted and any(isinstance(action, TakenBack) for action in actions):
            raise Refusal(_("Take the bid back first, from the menu"))
        yield from self._correct(actions)

    def fill(self, seat: int, filled: Filled) -> Effects:
        """Raises Refusal."""
        if seat not in self.answers:
            raise Refusal(_("You are not in this game"))
        if self.awaits_rivals:
            raise Refusal(TOO_LATE)
        yield from self._correct(self.answers[seat].fill(filled))

    def may_call(self, seat: int) -> bool:
        called = self.phase.calls.seats if isinstance(self.phase, Called) else ()
        if self.scene or seat not in self.answers or seat in called:
            return False
        try:
            self.match.game.steps.challenge(self.match.position, Calls((seat,), frozenset()))
        except Refusal:
            return False
        return True

    def look(self, look: Look | Glimpse, now: float) -> Effects:
        """A glimpsed card is counted at once. What follows from it waits for the rest of the look."""
        whole = isinstance(look, Look)
        served = [answer for answer in self.collecting if answer.hears(look, self.pad_for(answer.seat))]
        gained, hints = self._counting.count(look, served, now) if served else ([], {})
        for answer in self.collecting:
            yield from self._counting.watch_the_next_pad(look, answer, now)
            if any(answer is each for each in gained):
                answer.glimpsed = True
                yield from (self._beep(answer), Hint(answer.seat))
            if whole and answer.glimpsed:
                yield from self._follow_up(answer, now)
        yield from self._follow_the_showing(now)
        if isinstance(look, Look) and isinstance(self.phase, DrumRoll) and served and look.pad in self.polled:
            self.phase = self.phase.after(look)
            yield from self._end_drum_roll(now)
        for uid, hint in hints.items():
            if whole and self._cards.needs_its_hint(uid, now):
                yield from self._counting.explain(uid, hint)

    def lifted(self, pad: int) -> None:
        self._counting.lifted(pad, self.collecting)

    def name_a_card(self, seat: int, tag: Tag, now: float) -> Effects:
        """In place of one that will not read. Raises Refusal."""
        answer = self.answers[seat]
        if not isinstance(answer.ask, Collect) or answer.is_full:
            raise Refusal(_("No more cards are asked of you"))
        if answer.ask.face_up and (objection := answer.objection(tag, self.match)):
            raise Refusal(objection)
        answer.count([tag], self.match, now)
        yield self._beep(answer)
        yield from self._follow_up(answer, now)

    def mend(self, cure: Remedy) -> Effects:
        yield from self._act(cure.actions)
        self._leave(DrumRoll)
        if cure.anew:
            self.answers, self.asked_anew = {}, self.asked_anew + 1

    def _leave(self, phase: type[PlayPhase]) -> None:
        if isinstance(self.phase, phase):
            self.phase = Answering()

    def _follow_the_pads(self, now: float) -> Effects:
        """A lost pad stops the drum roll. It begins anew when the pad is back, or its seat has pressed OK."""
        for answer in self.collecting:
            if answer.pad_lost != bool(answer.read_on and answer.read_on != self.pad_for(answer.seat)):
                answer.pad_lost = not answer.pad_lost
                if answer.needs_ok:
                    answer.counted_at = now  # an OK that is down already was meant for something else
                    self._leave(DrumRoll)
                    yield Hint(answer.seat)  # the news of its reader would hide the cards
                yield from self._go_on_if_complete(answer, now)

    def _follow_the_showing(self, now: float) -> Effects:
        """The drum roll lasts only while the cards settle the matter, and none of them is doubted."""
        if (shown := self.showing) is None:
            return
        shown.doubt.is_trusted |= not self._setup.real_cards
        read = [tag.uid for tag in shown.tags.values() if tag.uid] if shown.complete else None
        shown.doubt.follow(read, shown.counted_at, now)
        if not shown.doubt.is_ruled_out:
            self._leave(DrumRoll)
        elif self._retry_at is None:
            yield from self._begin_drum_roll(now)

    def _ask_everyone(self, now: float) -> None:
        match, answers, pads_in_use = self.match, dict(self.answers), set[int | None]()
        if self._asks[0] is not match:
            over = Wait(step="over", reason=_("Press OK for the lobby")) if match.over else None
            asks = {s: over or match.game.steps.ask(match.position, s) for s in match.sight.seats}
            self._asks = match, house.asks_with_the_house(match, asks) if match.house else asks
        for seat, ask in self._asks[1].items():
            if isinstance(ask, Collect) and ask.ends != "together":
                if self.pad_for(seat) in pads_in_use:
                    ask = Wait(reason=_("The pad is in use"))
                pads_in_use.add(self.pad_for(seat))
            if (answer := answers.get(seat)) and (answer.ask.step, answer.ask.key) == (ask.step, ask.key):
                answer.ask = ask
            else:
                answers[seat] = Answer(seat, ask, since=now)
        for answer in answers.values():
            answer.witnessed = answers[answer.ask.of] if isinstance(answer.ask, Witness) else None
        self.answers = answers

    def _beep(self, answer: Answer) -> Sound:
        if answer.trouble or answer.is_witnessed:
            self._leave(DrumRoll)
        return Sound("refusal" if answer.trouble else "card")

    def _follow_up(self, answer: Answer, now: float) -> Effects:
        answer.glimpsed = False
        if not answer.trouble:
            yield from self._go_on_if_complete(answer, now)
        elif len(answer.tags) == answer.collect.most:
            yield Tell(Refused(answer.trouble, answer.seat))

    def _go_on_if_complete(self, answer: Answer, now: float) -> Effects:
        together = answer.collect.ends == "together" and not any(each.is_awaited for each in self.collecting)
        if answer.collect.ends == "at-once" and answer.complete:
            yield from self._lay_down([answer])
        elif together:
            yield from self._begin_drum_roll(now)

    def _begin_drum_roll(self, now: float) -> Effects:
        if not isinstance(self.phase, DrumRoll | Scene):
            self.phase = DrumRoll.begin(now, self._setup.fast, talkers=self.polled != self.listen_to)
            yield Sound("drum-roll")

    def _end_drum_roll(self, now: float) -> Effects:
        if isinstance(self.phase, DrumRoll) and self.phase.is_done(self.polled, now):
            self.phase = Answering()
            yield from self._lay_down(self.collecting, house.hands_revealed(self.match))

    def _commit_cards(self, answer: Answer) -> Effects:
        if_impossible = answer.collect.impossible_hint or _TAP_AGAIN
        if answer.trouble:
            raise Refusal(_TAP_AGAIN if len(answer.tags) > answer.collect.most else if_impossible)
        if answer.needs_ok:
            answer.read_on = None
            return
        if answer.collect.ends != "on-ok":
            raise Refusal(_NO_NEED_FOR_OK)
        if not answer.tags:
            raise Refusal(_("Tap a card first"))
        try:
            yield from self._lay_down([answer])
        except Refusal:
            raise Refusal(if_impossible) from None

    def _house_may_call(self) -> list[int]:
        return [seat for seat in self.match.house if self.may_call(seat)]

    def _help_with_a_hand(self, answer: Answer, gesture: Gesture, now: float) -> Effects:
        if gesture.button == "next":
            answer.clear(now)
        elif gesture.button == "ok" and gesture.held and self.table_may_deal(answer.seat):
            yield from self._act(house.dealt_by_the_table(self.match))
        else:
            first = _("Tap {name}'s cards first", name=self.match.names[answer.seat])
            raise Refusal(_TAP_AGAIN if answer.trouble else first)

    def _witness(self, shown: Answer, answer: Answer, gesture: Gesture) -> Effects:
        if answer.instead and (gesture.button == "next" or gesture.held):
            yield from self._correct(witnesses.other_call(answer, gesture))
        elif gesture.button == "ok" and isinstance(self.phase, DrumRoll):
            raise Refusal(_NO_NEED_FOR_OK)
        elif witnesses.vouches(answer, shown, gesture, self.match.names):
            yield from self._lay_down([shown])

    def _correct(self, actions: Actions) -> Effects:
        """For actions that may take a move back with no second seat."""
        yield from self._act(actions)
        if any(isinstance(action, TakenBack) for action in actions):
            yield Tell(Undone(), _("The call is taken back."))

    def _call(self, seat: int, now: float) -> Effects:
        if isinstance(self.phase, Called):
            calls, closes_at = self.phase.calls, self.phase.closes_at
        else:
            calls = Calls((), frozenset(answer.seat for answer in self.answers.values() if answer.keyed))
            closes_at = now + self._night().setup.challenge_wait
        if seat not in calls.seats:
            yield from self._settle(replace(calls, seats=(*calls.seats, seat)), closes_at)

    def _settle(self, calls: Calls, closes_at: float | None) -> Effects:
        actions = self.match.game.steps.challenge(self.match.position, calls)
        yield from self._act(actions or ())
        if closes_at is not None and not self.scene:
            # The challenge is not made yet, so others may still join it.
            self.phase = Called(calls, closes_at, awaiting_rivals=actions is None)
            if len(calls.seats) == 1:
                yield Sound("liar")

    def _lay_down(self, answers: Sequence[Answer], and_then: Actions = ()) -> Effects:
        return self._act((*(answer.move for answer in answers), *and_then), answers)

    def _act(self, actions: Actions, read_for: Sequence[Answer] = ()) -> Effects:
        """All of the actions or none. `read_for` has, for each move, the answer whose cards made it."""
        before = after = self.match
        entries, events = list[Entry](), list[Event]()
        for action, answer in zip_longest(actions, read_for):
            seat, tags = (answer.seat, tuple(answer.tags.values())) if answer else (None, ())
            if not isinstance(action, Move):
                action = replace(action, tags=tags) if tags and isinstance(action, HouseDealt) else action
                after = after.noting(action)
                entries.append(action)
                continue
            try:
                after, told = after.after(action, seat, tags)
            except IllegalMove as error:
                raise Refusal(reason(error)) from None
            entries.append(after.trail[-1])
            events += told
        if actions:
            self._leave(Called)
        if any(isinstance(action, Move) for action in actions):
            beats = after.game.screens.scene(before.position, after.position, tuple(events))
            scene = self.scene or Scene(told=before)
            self.phase = replace(scene, beats=(*scene.beats, *((beat, after) for beat in beats)))
        yield from entries
        yield from self._draw_chance()

    def _draw_chance(self) -> Effects:
        """It is stored with the move that calls for it, so that no store falls within a scene."""
        if move := self.match.game.steps.chance(self.match.sight, self._rng):
            yield from self._act((move,))
