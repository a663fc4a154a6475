"""Puts together what each seat is shown and told, from the lobby or the game and whatever lies over it."""

from collections.abc import Hashable

from msgspec.structs import replace

from firmware_host.referee.bulletin import Bulletin
from firmware_host.referee.cues import ButtonState, MenuPage, Prompt, Reaction, Sound, Tell, earliest
from firmware_host.referee.evening import Evening
from firmware_host.referee.gestures import Gestures
from firmware_host.referee.honours import Honours
from firmware_host.referee.inputs import Button, Gesture, PartsHealth
from firmware_host.referee.lull import Lull
from firmware_host.referee.menu.menus import Menus
from firmware_host.referee.notices import Notices
from firmware_host.referee.play import Play
from firmware_host.referee.teller import Teller
from firmware_host.referee.view import Standing, View


class Display:
    def __init__(self, evening: Evening, menus: Menus, notices: Notices, gestures: Gestures) -> None:
        self._evening, self._menus, self._notices, self._gestures = evening, menus, notices, gestures
        self.teller, self.lull, self.bulletin = Teller(), Lull(), Bulletin()
        self.wake_at: float | None = None
        self.parts = PartsHealth()
        self._honours: Honours | None = None
        self._faulty: list[tuple[int, Button]] = []

    @property
    def in_a_scene(self) -> bool:
        return bool(self._evening.play and self._evening.play.scenes.beat)

    def step(self, seat: int) -> tuple[str, Hashable]:
        """With what tells one asking from the next."""
        if (play := self._evening.play) is None:
            return "lobby", None
        answer = play.answers.get(seat)
        if answer is None or answer.ask.step == "wait":
            return "wait", None
        return answer.ask.step, (answer.ask.key, play.asked_anew)

    def was_meant_for_this(self, gesture: Gesture) -> bool:
        seen_from = self.teller.seen_from(gesture.seat, self._showing(gesture.seat))
        return not self.in_a_scene and not gesture.began_before(seen_from)

    def refresh(self, now: float, out: Reaction) -> None:
        faulty_before, self._faulty = self._faulty, self._gestures.faulty
        self.bulletin.follow(self._evening)
        self.lull.rest(now, in_play=self._evening.in_play is not None)
        for seat in self._evening.house.names:
            if self.teller.put_on_show(seat, self._showing(seat), now):
                self._notices.drop(seat, older_than=now)
        views = self._views(now)
        self._nudge(views, now, out)
        out.cues += self.teller.show(map(self._finished, views.values()))
        if not self.in_a_scene:
            self._prompt(out)
        self._report_buttons(faulty_before, out)
        turns_at = self._honours.turns_at(now) if self._honours and self.lull.brightness != "blank" else None
        self.wake_at = earliest(self.lull.wake_at, turns_at)

    def _showing(self, seat: int) -> Hashable:
        """The step and the bid or play, or the page, that a press would belong to."""
        if self.in_a_scene or self.lull.brightness == "blank":
            return "nothing to answer"
        if page := self._menus.page(seat):
            return page.title, page.done
        if seat in self.bulletin.seats:
            return "the bulletin"
        return self.step(seat), self._evening.play.match.moves if self._evening.play else None

    def _views(self, now: float) -> dict[int, View]:
        play = self._evening.play
        views = dict(play.views()) if play else {}
        if not play or not play.match.over or self.in_a_scene:
            self._honours = None
        elif self._honours is None or self._honours.match is not play.match:
            self._honours = Honours(play.match, now)
        for seat, name in self._evening.house.names.items():
            if play and seat not in play.match.sight.seats:
                views[seat] = _sitting_out(Standing(seat, name), play)
            if self.in_a_scene:
                continue
            if menu := self._menus.view(seat):
                views[seat] = menu
            elif seat in self.bulletin.seats:
                views[seat] = self.bulletin.view(Standing(seat, name))
            elif play is None:
                views[seat] = self._evening.lobby.view(seat)
            elif self._honours:
                views[seat] = self._honours.view(views[seat], self._evening.standings, now)
        return views

    def _nudge(self, views: dict[int, View], now: float, out: Reaction) -> None:
        play = None if self.in_a_scene or self._menus.are_open else self._evening.in_play
        awaited = play.keeping_others_waiting if play else {}
        if self.lull.is_time_to_chirp(
            (play.match.moves, *awaited.items()) if play and awaited else None, now
        ):
            out.cues.append(Sound("chirp"))
            for seat in awaited:
                self._notices.put(seat, "They are waiting for you! Trouble? NEXT+OK", now)
        for seat in awaited if self.lull.chirps else ():
            views[seat] = replace(views[seat], green="blinking")

    def _finished(self, view: View) -> View:
        seat, brightness = view.me.seat, self.lull.brightness
        if brightness == "blank":
            return View(Standing(seat, ""), brightness=brightness)
        if self._evening.play and seat in self._evening.play.peeking:
            return view
        if self.parts.frozen and seat in self.parts.shorted:  # no screen can say whose plug to pull
            view = replace(view, green="blinking", red="blinking")
        if not self.parts.buttons:
            view = replace(view, notice="Waiting for the buttons")
        stuck = (f"{button.upper()} is stuck" for whose, button in self._faulty if whose == seat)
        notice = self._notices.on(seat) or view.notice or ("" if self.in_a_scene else next(stuck, ""))
        return replace(view, notice=notice, brightness=brightness)

    def _prompt(self, out: Reaction) -> None:
        play = self._evening.play
        under_way = play.match.round_under_way if play else None
        if play and under_way and self.teller.is_news("round", under_way, self._evening.games_begun):
            out.cues.append(Tell(under_way, play.match.tell(under_way)))
        for seat in self._evening.house.names:
            step, key = self.step(seat)
            answer = play.answers.get(seat) if play else None
            out.cues += self.teller.tell(seat, Prompt(seat, step, len(answer.tags) if answer else 0), key)
            page = self._menus.page(seat)
            shown = MenuPage(seat, page.words, self._notices.on(seat) or None) if page else None
            if self.teller.is_news((seat, "menu"), shown):
                out.cues.append(Tell(shown or MenuPage(seat)))

    def _report_buttons(self, before: list[tuple[int, Button]], out: Reaction) -> None:
        for seat, button in sorted(set(before) ^ set(self._faulty)):
            ok = (seat, button) in before
            how = "works again" if ok else "is stuck or chatters, and is ignored. Check it and its wire"
            out.cues.append(Tell(ButtonState(seat, button, ok), f"{button.upper()} of seat {seat} {how}."))


def _sitting_out(me: Standing, play: Play) -> View:
    if play.match.over and not play.scenes.beat:
        return View(me, headline=("Game over",), buttons=(("OK", "lobby"),))
    return View(
        me, headline=(play.match.game.title,), details=(("is in play",),), prompt="Join the next game"
    )
