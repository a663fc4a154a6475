"""The menus that are open at the table. An open menu has its seat's screen and buttons."""

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace

from engine.phrases import _
from firmware_host.model.asks import Refusal
from firmware_host.model.cues import Sound, earliest
from firmware_host.model.entries import CardChange, FoundReader, SeatsFound
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import OWNER, Gesture, Look, ShutDown
from firmware_host.model.menu import Page, Proposal, Screen, Step
from firmware_host.model.view import Line, Marked, Standing, View
from firmware_host.referee.effects import Effects, Hint
from firmware_host.referee.menu import in_a_game
from firmware_host.referee.menu.dialogue import Dialogue
from firmware_host.referee.menu.in_the_lobby import lobby_menu, owners_task
from firmware_host.referee.menu.seat_requests import SeatRequests
from firmware_host.referee.play.bots import HOUSE_PLAYS_HERE
from firmware_host.referee.state import TableState

# Seconds after which a menu that nobody uses closes. In a game it may be hiding whose turn it is.
_IDLE_IN_THE_LOBBY = 300.0
_IDLE_IN_A_GAME = 20.0
_READING_IN_A_GAME = 90.0

_OPTIONS_ON_SHOW = 3


class Menus:
    def __init__(self, state: TableState) -> None:
        self._state, self._pads = state, state.pads
        self._open: dict[int, Dialogue] = {}  # in the order of their opening
        self._game: Hashable = None
        self._deciding_on: GameNight | None = None  # every seat has a proposal before it, made at this moment
        self._phones = state.night.phones
        self.requests = SeatRequests(state)  # their questions lie over any menu

    @property
    def are_open(self) -> bool:
        return bool(self._open or self.requests.asked)

    @property
    def seats(self) -> set[int]:
        return self.requests.asked.union(self._state.night.names if self.surveyor else self._open)

    def __contains__(self, seat: int) -> bool:
        return self._dialogue(seat) is not None or seat in self.requests.asked

    @property
    def surveyor(self) -> int | None:
        """The seat that is finding the seats."""
        return next((seat for seat, dialogue in self._open.items() if dialogue.hears_ports), None)

    @property
    def listen_to(self) -> frozenset[int]:
        return frozenset(self._users_of_pads())

    @property
    def await_a_card(self) -> bool:
        return any(dialogue.page().on_card for dialogue in self._open.values())

    @property
    def wake_at(self) -> float | None:
        return earliest(self.requests.wake_at, *map(self._closes_at, self._open))

    def page(self, seat: int) -> Page | None:
        dialogue = self._dialogue(seat)
        return self.requests.page(seat) or (dialogue.page() if dialogue else None)

    def follow(self, now: float) -> None:
        """No menu outlasts a game's start, its end, its seat's phone or plug, and no proposal its moment."""
        game = self._state.night.games_begun if self._state.in_play else None
        if game != self._game or (
            self._deciding_on and self._deciding_on.match is not self._state.night.match
        ):
            self._game = game
            self.close_all()
        before, self._phones = self._phones, self._state.night.phones
        self._close(
            *(s for s in self._open if now >= self._closes_at(s) or before.get(s) != self._phones.get(s))
        )
        self._close(*self._open.keys() & (self._state.unplugged - self._state.pulled_out))

    def close_all(self) -> None:
        self._open, self._deciding_on = {}, None

    def press(self, gesture: Gesture, now: float, by_phone: bool = False) -> Effects:
        """Raises Refusal, to a phone."""
        if (seat := gesture.seat) in self.requests.asked:
            yield from self.requests.press(gesture)
        elif seat in self:
            self._hand_the_survey_to(seat)
            dialogue = self._open[seat]
            step = dialogue.press(
                gesture, now, partial(_allowed, seat, dialogue) if by_phone else lambda s: s
            )
            yield from self._take(seat, step, now, trusted=gesture.began is None or seat == OWNER)
        elif (play := self._state.in_play) and seat in play.match.house and not play.match.people_are_out:
            raise Refusal(HOUSE_PLAYS_HERE)
        else:
            self._open[seat] = self._new_menu(seat, now)

    def pick(self, seat: int, id: str, now: float) -> Effects:
        """A phone goes straight to an entry, even of a menu that is not open. Raises Refusal."""
        if seat == OWNER and seat not in self:
            self._open[seat] = Dialogue(owners_task(self._state, id), now)
            return
        if seat in self.requests.asked:
            raise Refusal(_("Answer the question first"))
        dialogue = self._dialogue(seat) or self._new_menu(seat, now)
        if (option := next((each for each in dialogue.page().options if each.id == id), None)) is None:
            raise Refusal(_("The menu has no such entry"))
        step = dialogue.follow(_allowed(seat, dialogue, option.step), now)
        self._open[seat] = dialogue
        yield from self._take(seat, step, now, trusted=seat == OWNER)

    def open(self, seat: int, page: Screen, now: float) -> None:
        self._open[seat] = Dialogue(page, now)

    def card_will_not_read(self, seat: int, now: float) -> Effects:
        """From the console, straight to that entry. Raises Refusal."""
        step = in_a_game.card_will_not_read(self._state, seat)
        if step.tune == "refusal":
            raise Refusal(step.notice)
        self._close(seat)
        if callable(step.to):
            self._open[seat] = Dialogue(step.to, now)
        yield from self._take(seat, step, now, trusted=True)

    def propose(self, proposer: int, proposal: Proposal, now: float) -> Effects:
        """It needs no second if nobody could be one. Raises Refusal."""
        state, phone = self._state, self._state.night.phones.get(proposer)
        others = state.may_agree - {proposer} - (state.on_the_device_of(phone) if phone else set())
        if not others & self._needed_to_agree():
            if proposal.warning:
                self.open(proposer, partial(in_a_game.asking_again, proposal), now)
            else:
                yield from self._take(proposer, Step("close", proposal.action), now)
            return
        if proposer not in state.may_agree and others & state.people:
            raise Refusal(_("You are not in this game"))
        asking = partial(in_a_game.asking_for_a_second, proposal, state.night.names[proposer])
        self._open = {seat: Dialogue(asking, now) for seat in sorted(others)}
        self._open[proposer] = Dialogue(partial(in_a_game.awaiting_a_second, proposal), now)
        self._deciding_on = state.night
        yield Sound("liar")

    def look(self, look: Look, now: float) -> Effects:
        if seat := self._users_of_pads().get(look.pad):
            for step in self._open[seat].look(look, self._state.cards, self._state.night.decks.enrolled, now):
                yield from self._take(seat, step, now)

    def port_tapped(self, reader: FoundReader, now: float) -> Effects:
        if seat := self.surveyor:
            seat = self._open[seat].page().at_seat or seat
            self._hand_the_survey_to(seat)
            yield from self._take(seat, self._open[seat].port_tapped(reader, now), now)

    def view(self, seat: int) -> View | None:
        if (page := self.page(seat)) is None:
            return None
        me = Standing(seat, self._state.night.names.get(seat, ""))
        buttons = tuple((key, label) for key, (label, _step) in page.keys.items() if label)
        if page.view:
            return replace(page.view, me=me, others=(), fact=page.title, buttons=buttons, green="on")
        headline = tuple(filter(None, (page.headline, page.marked and Marked(page.marked))))
        return View(
            me=me,
            fact=page.title,
            picture=page.picture,
            code=page.code,
            in_words=page.in_words,
            headline=(_("Tap here"),) if page.at_seat == seat else headline,
            details=(*((line,) for line in page.details), *_options_on_show(page)),
            columns=page.columns,
            notice=self._pad_notice(seat) if page.on_card else "",
            buttons=buttons,
            green="on" if page.at_seat in (None, seat) else "off",
        )

    def _needed_to_agree(self) -> set[int]:
        """Panels that sit out count too, since the other player may be the one who has gone.

        In a game with the house they do not, and the house agrees if no other person is in it.
        """
        state, match, seats = self._state, self._state.night.match, {*self._state.night.names}
        if match and match.house and state.house:
            joined = state.lobby.joined if state.lobby else ()
            seats = ({*match.sight.seats} - match.left - match.house.keys()).union(joined)
        phones = state.night.phones if state.night.takes_phones else {}
        return {s for s in seats if s in phones or (s, "ok") not in state.gestures.faulty}

    def _new_menu(self, seat: int, now: float) -> Dialogue:
        if play := self._state.in_play:
            return Dialogue(partial(in_a_game.game_menu, self._state, play.match, seat), now)
        return Dialogue(lobby_menu(self._state, seat), now)

    def _dialogue(self, seat: int) -> Dialogue | None:
        return self._open.get(self.surveyor or seat) if self._open else None

    def _hand_the_survey_to(self, seat: int) -> None:
        """So that its last page is where its user has got to."""
        if surveyor := self.surveyor:
            self._open[seat] = self._open.pop(surveyor)

    def _take(self, seat: int, step: Step, now: float, trusted: bool = False) -> Effects:
        if isinstance(step.action, Proposal):
            if not trusted:
                yield from self.propose(seat, step.action, now)
                return
            step = replace(step, to=step.to if callable(step.to) else "close", action=step.action.action)
        yield Hint(seat, step.notice)
        if step.tune:
            yield Sound(step.tune)
        if step.to == "close":
            self._close(seat)
        if step.action:
            yield step.action

    def _close(self, *seats: int) -> None:
        """The first answer to a proposal is everybody's."""
        if seats and self._deciding_on:
            self.close_all()
        self._open = {seat: dialogue for seat, dialogue in self._open.items() if seat not in seats}

    def _closes_at(self, seat: int) -> float:
        in_the_way = self._state.in_play or self._deciding_on or seat in self._state.gone
        dialogue = self._open[seat]
        patience = _READING_IN_A_GAME if dialogue.is_long_read else _IDLE_IN_A_GAME
        return dialogue.used_at + (patience if in_the_way else _IDLE_IN_THE_LOBBY)

    def _users_of_pads(self) -> dict[int, int]:
        """Where seats share a pad, the one that opened its menu first has it."""
        reading = (seat for seat, dialogue in reversed(self._open.items()) if dialogue.page().on_card)
        return {pad: seat for seat in reading if (pad := self._pads.for_seat(seat))}

    def _pad_notice(self, seat: int) -> str:
        pad, names = self._pads.for_seat(seat), self._state.night.names
        if pad and (user := self._users_of_pads()[pad]) != seat:
            return (
                _("{name} has the reader", name=names[user])
                if user in names
                else _("The owner has the reader")
            )
        return self._pads.advice(seat, pad, names)


def _allowed(seat: int, dialogue: Dialogue, step: Step) -> Step:
    """A phone may be anybody's who has been in the room, and need not be there still. Raises Refusal."""
    action = step.action.action if isinstance(step.action, Proposal) else step.action
    forgets = isinstance(action, CardChange) and any(
        tag.uid not in dialogue.enrolled for tag in action.forget
    )
    if step.tune == "refusal" and step.to == "stay":
        raise Refusal(step.notice)
    if isinstance(action, Gesture):
        raise Refusal(_("A phone cannot press for another seat"))
    if seat != OWNER and (step.owners or forgets or isinstance(action, ShutDown | SeatsFound)):
        raise Refusal(_("From a phone, that needs the owner's page"))
    return step


def _options_on_show(page: Page) -> list[Line]:
    first = max(0, min(page.chosen - 1, len(page.options) - _OPTIONS_ON_SHOW))
    shown = list(enumerate(page.options))[first : first + _OPTIONS_ON_SHOW]
    return [(Marked(option.label) if number == page.chosen else option.label,) for number, option in shown]
