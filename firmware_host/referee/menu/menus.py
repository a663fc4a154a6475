"""The menus that are open at the table. An open menu has its seat's screen and buttons."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec.structs import replace

from firmware_host.referee.asks import Refusal
from firmware_host.referee.cues import Reaction, Sound
from firmware_host.referee.entries import FoundReader
from firmware_host.referee.evening import Evening
from firmware_host.referee.gestures import Gestures
from firmware_host.referee.inputs import Gesture, Look
from firmware_host.referee.match import Match
from firmware_host.referee.menu import in_a_game
from firmware_host.referee.menu.dialogue import Dialogue
from firmware_host.referee.menu.in_the_lobby import lobby_menu
from firmware_host.referee.menu.pages import Deed, Page, Proposal, Step
from firmware_host.referee.notices import Notices
from firmware_host.referee.setup import Setup
from firmware_host.referee.view import Line, Marked, Standing, View

# Seconds after which a menu that nobody uses closes. In a game it may be hiding whose turn it is.
_IDLE_IN_THE_LOBBY = 300.0
_IDLE_IN_A_GAME = 20.0

_OPTIONS_ON_SHOW = 4


class Menus:
    def __init__(
        self,
        setup: Setup,
        evening: Evening,
        gestures: Gestures,
        notices: Notices,
        do: Callable[[Deed, float, Reaction], None],
    ) -> None:
        self._setup, self._evening, self._gestures = setup, evening, gestures
        self._box, self._pads, self._notices, self._do = evening.box, evening.pads, notices, do
        self._open: dict[int, Dialogue] = {}  # in the order of their opening
        self._game: Hashable = None
        self._deciding_on: Match | None = None  # every seat has a proposal before it, about this moment

    @property
    def are_open(self) -> bool:
        return bool(self._open)

    def __contains__(self, seat: int) -> bool:
        return self._dialogue(seat) is not None

    @property
    def surveyor(self) -> int | None:
        """The seat that is finding the seats."""
        return next((seat for seat, dialogue in self._open.items() if dialogue.hears_ports), None)

    @property
    def listen_to(self) -> frozenset[int]:
        return frozenset(self._users_of_pads())

    @property
    def wake_at(self) -> float | None:
        return min((self._closes_at(dialogue) for dialogue in self._open.values()), default=None)

    def page(self, seat: int) -> Page | None:
        dialogue = self._dialogue(seat)
        return dialogue.page() if dialogue else None

    def is_asked_to_agree(self, seat: int) -> bool:
        page = self.page(seat)
        return bool(self._deciding_on and page and "OK" in page.keys)

    def follow(self, now: float) -> None:
        """No menu outlasts a game's start or its end, and no proposal the moment that it is about."""
        game = self._evening.games_begun if self._evening.in_play else None
        if game != self._game or (self._deciding_on and self._deciding_on is not self._evening.last):
            self._game = game
            self.close_all()
        self._close(*(seat for seat, dialogue in self._open.items() if now >= self._closes_at(dialogue)))

    def close_all(self) -> None:
        self._open, self._deciding_on = {}, None

    def press(self, gesture: Gesture, now: float, out: Reaction) -> None:
        seat, play = gesture.seat, self._evening.in_play
        if seat in self:
            self._hand_the_survey_to(seat)
            self._take(seat, self._open[seat].press(gesture, now), now, out, trusted=gesture.began is None)
        elif play:
            menu = partial(
                in_a_game.game_menu, self._evening, play.match, seat, lambda: self._gestures.faulty
            )
            self._open[seat] = Dialogue(menu, self._box, now)
        else:
            self._open[seat] = Dialogue(lobby_menu(self._setup, self._evening, seat), self._box, now)

    def card_will_not_read(self, seat: int, now: float, out: Reaction) -> None:
        """From the console, straight to that entry. Raises Refusal."""
        step = in_a_game.card_will_not_read(self._evening, seat)
        if step.tune == "refusal":
            raise Refusal(step.notice)
        self._close(seat)
        if callable(step.to):
            self._open[seat] = Dialogue(step.to, self._box, now)
        self._take(seat, step, now, out, trusted=True)

    def propose(self, proposer: int, proposal: Proposal, now: float, out: Reaction) -> None:
        """Seats that sit out are asked too, since the other player may be the one who has gone."""
        names = self._evening.house.names
        if all(seat == proposer or (seat, "ok") in self._gestures.faulty for seat in names):
            self._take(proposer, Step("close", proposal.deed), now, out)
            return
        asking = partial(in_a_game.asking_for_a_second, proposal, names[proposer])
        self._open = {seat: Dialogue(asking, self._box, now) for seat in names}
        self._open[proposer] = Dialogue(partial(in_a_game.awaiting_a_second, proposal), self._box, now)
        self._deciding_on = self._evening.last
        out.cues.append(Sound("liar"))

    def look(self, look: Look, now: float, out: Reaction) -> None:
        if seat := self._users_of_pads().get(look.pad):
            for step in self._open[seat].look(look, self._pads.kinds[look.pad], now):
                self._take(seat, step, now, out)

    def lifted(self, pad: int) -> None:
        if seat := self._users_of_pads().get(pad):
            self._open[seat].lifted()

    def port_tapped(self, reader: FoundReader, now: float, out: Reaction) -> None:
        if seat := self.surveyor:
            seat = self._open[seat].page().at_seat or seat
            self._hand_the_survey_to(seat)
            self._take(seat, self._open[seat].port_tapped(reader, now), now, out)

    def view(self, seat: int) -> View | None:
        if (page := self.page(seat)) is None:
            return None
        me = Standing(seat, self._evening.house.names[seat])
        buttons = tuple((key, label) for key, (label, _) in page.keys.items())
        if page.view:
            return replace(page.view, me=me, others=(), fact=page.title, buttons=buttons, green="on")
        headline = tuple(filter(None, (page.headline, page.marked and Marked(page.marked))))
        return View(
            me=me,
            fact=page.title,
            picture=page.picture,
            headline=("Tap here",) if page.at_seat == seat else headline,
            details=(*((line,) for line in page.details), *_options_on_show(page)),
            notice=self._pad_notice(seat) if page.on_card else "",
            buttons=buttons,
            green="on" if page.at_seat in (None, seat) else "off",
        )

    def _dialogue(self, seat: int) -> Dialogue | None:
        return self._open.get(self.surveyor or seat) if self._open else None

    def _hand_the_survey_to(self, seat: int) -> None:
        """So that its last page is where its user has got to."""
        if surveyor := self.surveyor:
            self._open[seat] = self._open.pop(surveyor)

    def _take(self, seat: int, step: Step, now: float, out: Reaction, trusted: bool = False) -> None:
        if isinstance(step.deed, Proposal):
            if not trusted:
                self.propose(seat, step.deed, now, out)
                return
            step = Step("close", step.deed.deed)
        self._notices.drop(seat)
        if step.notice:
            self._notices.put(seat, step.notice, now)
        if step.tune:
            out.cues.append(Sound(step.tune))
        if step.to == "close":
            self._close(seat)
        if step.deed:
            self._do(step.deed, now, out)

    def _close(self, *seats: int) -> None:
        """The first answer to a proposal is everybody's."""
        if seats and self._deciding_on:
            self.close_all()
        self._open = {seat: dialogue for seat, dialogue in self._open.items() if seat not in seats}

    def _closes_at(self, dialogue: Dialogue) -> float:
        in_the_way = self._evening.in_play or self._deciding_on
        return dialogue.used_at + (_IDLE_IN_A_GAME if in_the_way else _IDLE_IN_THE_LOBBY)

    def _users_of_pads(self) -> dict[int, int]:
        """Where seats share a pad, the one that opened its menu first has it."""
        reading = (seat for seat, dialogue in reversed(self._open.items()) if dialogue.page().on_card)
        return {pad: seat for seat in reading if (pad := self._pads.for_seat(seat))}

    def _pad_notice(self, seat: int) -> str:
        pad, names = self._pads.for_seat(seat), self._evening.house.names
        if pad and (user := self._users_of_pads()[pad]) != seat:
            return f"{names[user]} has the pad"
        return self._pads.advice(seat, pad, names)


def _options_on_show(page: Page) -> list[Line]:
    first = max(0, min(page.chosen - 1, len(page.options) - _OPTIONS_ON_SHOW))
    shown = list(enumerate(page.options))[first : first + _OPTIONS_ON_SHOW]
    return [(Marked(option) if number == page.chosen else option,) for number, option in shown]
