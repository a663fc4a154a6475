"""Puts together what each seat is shown and told, from the lobby or the game and whatever lies over it."""

import math
from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.phrases import _, either, pgettext
from firmware_host.model.asks import HAND, Wait
from firmware_host.model.cues import Away, ButtonState, Cue, MenuPage, Prompt, Sound, Tell, earliest
from firmware_host.model.game import Moment
from firmware_host.model.inputs import Button
from firmware_host.model.view import Standing, View
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.play.answers import Answer
from firmware_host.referee.play.play import GameInPlay
from firmware_host.referee.play.wrong_card import wrong_card
from firmware_host.referee.screens import house_seats
from firmware_host.referee.screens.away import with_who_is_away
from firmware_host.referee.screens.changes import Changes
from firmware_host.referee.screens.idle import Idle
from firmware_host.referee.screens.notices import Notices
from firmware_host.referee.screens.results import Results
from firmware_host.referee.screens.startup_notice import StartupNotice
from firmware_host.referee.screens.turn_timer import TurnTimer
from firmware_host.referee.screens.untagged import without_a_pad
from firmware_host.referee.state import BEING_CHECKED, TableState

_MAY_STILL_LIE_THERE = 10.0  # seconds, of a card that came too early
_TURNS = ("play", "bid")  # the steps that a turn timer is for


class SeatScreens:
    def __init__(self, state: TableState, menus: Menus) -> None:
        self._state, self._menus = state, menus
        self.notices, self.idle, self.startup_notice = Notices(), Idle(), StartupNotice()
        self._timer = TurnTimer(self.notices)
        self.wake_at: float | None = None
        self.lit: Mapping[int, View] = {}  # as they are when the screens are not blank
        self._results: Results | None = None
        self._faulty: list[tuple[int, Button]] = []
        self._drawn: tuple[Moment[Any] | None, Mapping[int, View]] = None, {}  # most inputs change nothing

    def follow(self, now: float) -> None:
        self.notices.expire(now)
        self.startup_notice.follow(self._state)
        self.idle.rest(now, in_play=self._state.in_play is not None)

    def question(self, seat: int) -> Hashable:
        """The page, or the step and the bid or play, that a press would answer."""
        state = self._state
        if state.in_a_scene:
            return "nothing"
        if page := self._menus.page(seat):
            return page.id, page.done
        if seat in self.startup_notice.seats:
            return "the startup notice"
        return state.step(seat), state.play and state.play.match.moves, state.stands_in_for(seat)

    def refresh(self, changes: Changes, now: float) -> Iterator[Cue]:
        faulty_before, self._faulty = self._faulty, self._state.gestures.faulty
        views = self._views(now)
        yield from self._nudge(views, now)
        finished = {seat: self._finished(view) for seat, view in views.items()}
        self.lit, blank = {**self.lit, **finished}, self.idle.brightness == "blank"
        yield from changes.show(map(_blank, finished) if blank else finished.values())
        if not self._state.in_a_scene:
            yield from self._prompts(changes)
        for seat, button in sorted(set(faulty_before) ^ set(self._faulty)):
            ok = (seat, button) in faulty_before
            how = "works again" if ok else "is stuck or chatters, and is ignored. Check it and its wire"
            yield Tell(ButtonState(seat, button, ok), f"{button.upper()} of seat {seat} {how}.")
        turns_at = self._results.turns_at(now) if self._results and self.idle.brightness != "blank" else None
        self.wake_at = earliest(self.notices.wake_at, self.idle.wake_at, self._timer.wake_at, turns_at)

    def _views(self, now: float) -> dict[int, View]:
        state, play = self._state, self._state.play
        views = self._of_the_game(play) if play else {}
        if not play or not play.match.over or play.scene:
            self._results = None
        elif self._results is None or self._results.match is not play.match:
            self._results = Results(play.match, now)
        for seat, name in state.night.names.items():
            if play and seat not in play.match.sight.seats:
                views[seat] = _sitting_out(
                    Standing(seat, name), play, seat in state.night.preferences.plays_next
                )
            if state.in_a_scene:
                continue
            if menu := self._menus.view(seat):
                views[seat] = menu
            elif seat in self.startup_notice.seats:
                views[seat] = self.startup_notice.view(Standing(seat, name))
            elif state.lobby:
                views[seat] = with_who_is_away(
                    state.lobby.view(seat, state.leads_to_the_owners_page(seat)), state
                )
            elif self._results:
                views[seat] = self._results.view(views[seat], state.standings, now)
            else:
                views[seat] = with_who_is_away(views[seat], state)
        return views

    def _of_the_game(self, play: GameInPlay) -> dict[int, View]:
        seats = play.match.sight.seats
        if scene := play.scene:
            return {seat: scene.beat.view(seat) for seat in seats} if scene.beat.view else {}
        if (moment := play.moment) != self._drawn[0]:
            self._drawn = moment, {seat: self._drawn_for(seat, play, moment) for seat in seats}
        views = {**self._drawn[1], **{seat: view for seat in play.peeking if (view := play.peek(seat))}}
        for answer in play.collecting:
            view = views[answer.seat]
            if play.match.cards == "tagged":
                views[answer.seat] = replace(view, notice=self._pad_notice(play, answer))
            else:
                views[answer.seat] = without_a_pad(view, answer, play.match.game.cards.piles)
        return self._with_the_house(play, views) if play.match.house and not play.match.over else views

    def _drawn_for(self, seat: int, play: GameInPlay, moment: Moment[Any]) -> View:
        view = play.match.game.screens.view(moment, seat)
        if not wrong_card(play.match, seat):
            return view
        # Translators: Says that the table has misread a card. It shares a line with another button.
        return replace(view, buttons=(*view.buttons, ("NEXT", pgettext("button", "wrong card"))))

    def _with_the_house(self, play: GameInPlay, views: dict[int, View]) -> dict[int, View]:
        match, helped, state = play.match, play.helped, self._state
        if helped and helped.ask.step == HAND:
            may_deal = play.table_may_deal(helped.seat)
            advice = partial(
                state.pads.advice, pad=play.counting.pad_for(helped.seat), names=state.night.names
            )
            return {
                s: house_seats.tap_its_cards(view, match, helped, advice(s), may_deal)
                for s, view in views.items()
            }
        if helped:
            return {s: replace(views[helped.seat], me=view.me, red=view.red) for s, view in views.items()}
        waiting = (answer for seat in match.house if isinstance((answer := play.answers[seat]).ask, Wait))
        return views | {each.seat: house_seats.at_its_seat(views[each.seat], match, each) for each in waiting}

    def _pad_notice(self, play: GameInPlay, answer: Answer) -> str:
        if answer.trouble or answer.complete or not answer.is_ready:
            return ""
        state, pad = self._state, play.counting.pad_for(answer.seat)
        early = answer.since - state.cards.unheard_at.get(pad or 0, -math.inf) < _MAY_STILL_LIE_THERE
        advice = state.pads.advice(answer.seat, pad, state.night.names)
        return advice or (_("Lift it, tap again") if early and not answer.tags else "")

    def _nudge(self, views: dict[int, View], now: float) -> Iterator[Cue]:
        """Times a turn, or else chirps at the seats that keep others waiting, unless they get further."""
        play = None if self._state.in_a_scene or self._menus.are_open else self._state.in_play
        awaited = [answer for answer in play.answers.values() if answer.is_awaited] if play else []
        if not play or len(awaited) >= len(play.match.sight.living):
            awaited = []
        awaited = [answer for answer in awaited if answer.seat not in self._state.house]
        seconds, turns = self._state.night.turn_timer, [a.seat for a in awaited if a.ask.step in _TURNS]
        if play and seconds and turns and not play.match.pause:
            seat, awaited = turns[0], []
            yield from self._timer.run(seat, play.match.names[seat], (seat, play.match.moves), seconds, now)
            views[seat] = replace(views[seat], green="blinking") if self._timer.is_up else views[seat]
        else:
            self._timer.stop()
        so_far = [
            (a.seat, len(a.tags), a.faces, a.keyed and (a.keyed.focus, *a.keyed.values.values()))
            for a in awaited
        ]
        if self.idle.is_time_to_chirp((play.match.moves, *so_far) if play and awaited else None, now):
            yield Sound("chirp")
            for answer in awaited:
                self.notices.put(
                    answer.seat,
                    either(_("They are waiting for you! Help: NEXT+OK"), _("They are waiting for you!")),
                    now,
                )
        for answer in awaited if self.idle.chirps else ():
            views[answer.seat] = replace(views[answer.seat], green="blinking")

    def _finished(self, view: View) -> View:
        state, seat, brightness = self._state, view.me.seat, self.idle.brightness
        if state.play and seat in state.play.peeking:
            return view
        if state.parts.frozen and seat in state.parts.shorted:  # no screen can say whose plug to pull
            view = replace(view, green="blinking", red="blinking")
        if state.is_being_checked:
            return replace(view, notice=BEING_CHECKED, brightness=brightness)
        if not state.parts.buttons:
            view = replace(view, notice=_("Waiting for the buttons"))
        if state.night.unsaved and state.between_games and seat not in self._menus:
            view = replace(view, notice=view.notice or _("Nothing is being saved"))
        stuck = (
            either(_("{button} is stuck", button=button.upper()), _("A button on your panel is stuck"))
            for whose, button in self._faulty
            if whose == seat
        )
        helped = state.play.helped if state.play and seat not in self._menus else None
        view = replace(view, notice=self.notices.on(helped.seat) or view.notice) if helped else view
        notice = self.notices.on(seat) or view.notice or ("" if state.in_a_scene else next(stuck, ""))
        prompt = "" if notice == view.prompt else view.prompt
        return replace(view, notice=notice, prompt=prompt, brightness=brightness)

    def _prompts(self, changes: Changes) -> Iterator[Tell]:
        state, play = self._state, self._state.play
        under_way = play.match.round_under_way if play else None
        if play and under_way and changes.is_news("round", under_way, state.night.games_begun):
            yield Tell(under_way, play.match.tell(under_way))
        away, empty = state.away, state.empty_sockets
        for seat in state.night.names:
            if changes.is_news((seat, "away"), Away(seat, away=True) if seat in away else None):
                yield Tell(Away(seat, seat in away))
            if seat in empty:
                changes.is_news(seat, None)  # so that it is prompted when it is plugged in
                continue
            (step, key), answer = state.step(seat), play.answers.get(seat) if play else None
            if changes.is_news(seat, prompt := Prompt(seat, step, len(answer.tags) if answer else 0), key):
                yield Tell(prompt)
            page = self._menus.page(seat)
            shown = MenuPage(seat, page.words, self.notices.on(seat) or None) if page else None
            if changes.is_news((seat, "menu"), shown):
                yield Tell(shown or MenuPage(seat))


def _blank(seat: int) -> View:
    return View(Standing(seat, ""), brightness="blank")


def _sitting_out(me: Standing, play: GameInPlay, plays_next: bool) -> View:
    if play.match.over and not play.scene:
        return View(me, headline=(_("Game over"),), buttons=(("OK", pgettext("button", "lobby")),))
    return View(
        me,
        headline=(play.match.game.title,),
        details=((_("A game is in play"),),),
        prompt=_("You play the next game") if plays_next else _("Join the next game"),
    )
