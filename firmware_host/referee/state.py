"""How the table stands. The menus and the screens read it, and only the referee changes it."""

import random
from collections import Counter
from collections.abc import Hashable, Set

from msgspec.structs import replace

from engine.phrases import _
from firmware_host.model.asks import TOO_LATE, Collect, Confirm, Refusal, Witness
from firmware_host.model.entries import HouseSits
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import Connection, HouseTakesOver, Mishap, PartsHealth, TakeBack
from firmware_host.model.setup import Setup
from firmware_host.referee.house_seats import newcomer
from firmware_host.referee.input.card_tracker import CardTracker
from firmware_host.referee.input.gestures import Gestures
from firmware_host.referee.input.pads import Pads
from firmware_host.referee.lobby import Lobby, counted_in
from firmware_host.referee.play.mishaps import MishapPlan, plan_for, taking_over
from firmware_host.referee.play.phases import Scene
from firmware_host.referee.play.play import GameInPlay
from firmware_host.referee.presence import Presence

BEING_CHECKED = _("The owner is checking the table. Please wait")


class TableState:
    def __init__(self, night: GameNight, rng: random.Random) -> None:
        self.night, self._rng = night, rng
        self.pads = Pads(len(night.names), night.setup.without_a_panel)
        self.gestures, self.parts = Gestures(), PartsHealth()
        self.is_being_checked = False  # the doctor has the parts
        self.connection, self.awaits_its_owner, self.wifi_is_changing = Connection(), False, False
        self.moved_at = 0.0  # when the last move was made
        self.cards, self.presence = CardTracker(self.pads), Presence()
        self.stage: Lobby | GameInPlay = (
            self.new_play() if night.match and not night.match.ended else self.new_lobby()
        )

    @property
    def setup(self) -> Setup:
        return self.night.setup

    def change_the_setup(self, setup: Setup) -> None:
        """Those who have joined stay. A game that was waiting for its seats is resumed."""
        was_held, self.night = self.night.held, self.night.with_setup(setup)
        self.pads.serve(len(setup.names), setup.without_a_panel)
        if was_held and not self.night.held:
            self.stage = self.new_play()
        elif self.lobby:
            self.lobby.take_up_the_setup()
        elif self.night.set_aside:
            self.stage = self.new_lobby()

    def follow_the_sockets(self) -> None:
        if self.night.unplugged != self.parts.unplugged:
            self.night = replace(self.night, unplugged=self.parts.unplugged)
            if self.lobby:
                self.lobby.joined -= self.night.unplugged & self.night.empty_seats

    def new_lobby(self) -> Lobby:
        return Lobby(lambda: self.night, self.cards, lambda: self.away)

    def new_play(self) -> GameInPlay:
        return GameInPlay(lambda: self.night, self.cards, self._rng)

    @property
    def lobby(self) -> Lobby | None:
        return self.stage if isinstance(self.stage, Lobby) else None

    @property
    def play(self) -> GameInPlay | None:
        """It lasts until the players leave the game's result."""
        return self.stage if isinstance(self.stage, GameInPlay) else None

    @property
    def in_play(self) -> GameInPlay | None:
        return self.stage if isinstance(self.stage, GameInPlay) and not self.stage.match.over else None

    @property
    def in_a_scene(self) -> bool:
        return isinstance(self.stage, GameInPlay) and isinstance(self.stage.phase, Scene)

    @property
    def between_games(self) -> bool:
        """As far as has been told: the last pull is stored before its hammer falls."""
        return not (self.in_play or self.in_a_scene)

    def leads_to_the_owners_page(self, seat: int) -> bool:
        """At a table that has never been used, until its players are ready to do without."""
        night, lobby = self.night, self.lobby
        if not (lobby and self.awaits_its_owner and night.takes_phones):
            return False
        is_ready = lobby.was_too_few or (seat in lobby.joined and lobby.offer.cards)
        return not (is_ready or night.games_begun or night.decks.enrolled or seat in night.phones)

    @property
    def has_chosen_tags(self) -> bool:
        if isinstance(self.stage, Lobby):
            return self.stage.has_chosen_tags
        match = self.stage.match  # also in the scene of its last pull
        return match.cards == "tagged" and bool(match.game.cards.piles) and not self.between_games

    @property
    def standings(self) -> Counter[str]:
        return self.night.standings(self.play.told if self.play else self.night.match)

    @property
    def house(self) -> Set[int]:
        """The seats at which no person is."""
        return (play.match.house if (play := self.play) else self.night.house).keys()

    @property
    def people(self) -> frozenset[int]:
        """The seats at which a person is in the game, alive or not, or has joined for the next."""
        if not self.between_games and (play := self.play):
            return frozenset(play.match.sight.seats).difference(play.match.left, play.match.house)
        return self.lobby.joined if self.lobby else counted_in(self.night)

    @property
    def away(self) -> frozenset[int]:
        """The seats that have only a phone, which has fallen silent, or which they have lost in a game."""
        if not (silent := self.presence.silent & self.night.without_a_panel):
            return silent
        playing = set() if self.between_games else self.people
        return (silent & {*self.night.phones, *playing}).difference(self.house)

    @property
    def unplugged(self) -> frozenset[int]:
        """The kit's seats that have no panel now, and no phone or house player in its place."""
        night = self.night
        return (
            (night.unplugged & night.empty_seats).difference(night.house)
            if night.unplugged
            else night.unplugged
        )

    @property
    def empty_sockets(self) -> frozenset[int]:
        """The table does not speak of these."""
        return self.unplugged.difference(self.play.match.sight.seats if self.play else ())

    @property
    def pulled_out(self) -> frozenset[int]:
        return self.unplugged & self.people if self.unplugged else frozenset()

    @property
    def gone(self) -> frozenset[int]:
        """Those that have been away for a minute. Nothing waits for them to agree."""
        return self.away & self.presence.long_silent

    @property
    def may_agree(self) -> frozenset[int]:
        """A phone that only watches a game has no say in it, since it may be a player's second one."""
        watching = self.night.empty_seats if self.between_games else self.night.without_a_panel - self.people
        return frozenset(self.night.names).difference(self.house, watching, self.gone)

    def is_free(self, seat: int) -> bool:
        has_a_phone = seat in self.night.phones and seat not in self.presence.silent
        return not (has_a_phone or seat in self.people)

    def on_the_device_of(self, phone: str) -> set[int]:
        """The seats that one browser holds. Each of their phones begins with its id, and a dot."""
        device = phone.partition(".")[0]
        return {seat for seat, own in self.night.phones.items() if own.partition(".")[0] == device}

    def missed_by(self, seat: int) -> int | None:
        """A seat that is away or unplugged, and that the game waits for while this one has nothing to do."""
        play = None if self.in_a_scene else self.in_play
        away = self.away | self.pulled_out
        if not (play and away) or (seat in play.answers and play.answers[seat].is_awaited):
            return None
        return next((s for s in sorted(away & play.answers.keys()) if play.answers[s].is_awaited), None)

    def stands_in_for(self, seat: int) -> int | None:
        """The seat that is away, if all that it owes is an OK that chooses nothing. This seat's OK does."""
        if (missed := self.missed_by(seat)) is None or missed not in self.away or seat not in self.people:
            return None
        answer = self.game().answers[missed]
        has_shown = (
            isinstance(ask := answer.ask, Collect) and ask.face_up and answer.tags and not answer.trouble
        )
        ends_on_ok = has_shown and (answer.collect.ends == "on-ok" or answer.needs_ok)
        return missed if isinstance(ask, Confirm | Witness) or ends_on_ok else None

    def follow_the_phones(self, now: float) -> None:
        night = self.night
        self.presence.follow({**dict.fromkeys(night.empty_seats, ""), **night.phones}, now)

    def new_luck(self) -> int:
        return self._rng.getrandbits(63)

    def game(self) -> GameInPlay:
        if self.in_play is None:
            raise Refusal(_("No game is in play"))
        return self.in_play

    def step(self, seat: int) -> tuple[str, Hashable]:
        """With what tells one asking from the next."""
        if (play := self.play) is None:
            return "lobby", None
        answer = play.answers.get(seat)
        if answer is None or answer.ask.step == "wait" or not answer.is_ready:
            return "wait", None
        return answer.ask.step, (answer.ask.key, play.asked_anew)

    def pad_for(self, seat: int) -> int | None:
        return play.counting.pad_for(seat) if (play := self.in_play) else self.pads.for_seat(seat)

    def plan_for(self, mishap: Mishap, luck: int = 0) -> MishapPlan:
        """Raises Refusal. A game's last reveal can be taken back until the next game begins."""
        if isinstance(mishap, HouseTakesOver):
            player = newcomer(self.night, mishap.seat, mishap.strength)
            return taking_over(self.game().match, HouseSits(mishap.seat, player, luck))
        if not isinstance(mishap, TakeBack):
            return plan_for(self.game().match, mishap)
        if (last := self.night.match) is None or last.ended:
            raise Refusal(_("Nothing to take back"))
        if self.play and self.play.awaits_rivals:
            raise Refusal(TOO_LATE)
        return plan_for(last, mishap)
