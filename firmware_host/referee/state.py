"""How the table stands. The menus and the screens read it, and only the referee changes it."""

import random
from collections import Counter
from collections.abc import Hashable, Set

from engine.phrases import _
from firmware_host.model.asks import A_CARD_IS_SHOWN, TOO_LATE, Refusal
from firmware_host.model.entries import HouseSits
from firmware_host.model.game_night import GameNight
from firmware_host.model.inputs import HouseTakesOver, Mishap, PartsHealth, TakeBack
from firmware_host.model.setup import Setup
from firmware_host.referee.house_seats import newcomer
from firmware_host.referee.input.card_tracker import CardTracker
from firmware_host.referee.input.gestures import Gestures
from firmware_host.referee.input.pads import Pads
from firmware_host.referee.lobby import Lobby
from firmware_host.referee.play.mishaps import Remedy, remedy, taking_over
from firmware_host.referee.play.phases import Scene
from firmware_host.referee.play.play import Play


class State:
    def __init__(self, night: GameNight, rng: random.Random) -> None:
        self.night, self._rng = night, rng
        self.pads, self.gestures, self.parts = (
            Pads(len(night.names), night.setup.without_a_panel),
            Gestures(),
            PartsHealth(),
        )
        self.cards = CardTracker(self.pads)
        self.stage: Lobby | Play = (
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
        elif isinstance(self.stage, Lobby):
            self.stage.take_up_the_setup()
        elif self.night.set_aside:
            self.stage = self.new_lobby()

    def new_lobby(self) -> Lobby:
        return Lobby(lambda: self.night, self.cards)

    def new_play(self) -> Play:
        return Play(lambda: self.night, self.cards, self._rng)

    @property
    def play(self) -> Play | None:
        """It lasts until the players leave the game's result."""
        return self.stage if isinstance(self.stage, Play) else None

    @property
    def in_play(self) -> Play | None:
        return self.stage if isinstance(self.stage, Play) and not self.stage.match.over else None

    @property
    def in_a_scene(self) -> bool:
        return isinstance(self.stage, Play) and isinstance(self.stage.phase, Scene)

    @property
    def between_games(self) -> bool:
        """As far as has been told: the last pull is stored before its hammer falls."""
        return not (self.in_play or self.in_a_scene)

    @property
    def standings(self) -> Counter[str]:
        return self.night.standings(self.play.told if self.play else self.night.match)

    @property
    def house(self) -> Set[int]:
        """The seats at which no person is."""
        return (play.match.house if (play := self.play) else self.night.house).keys()

    def new_luck(self) -> int:
        return self._rng.getrandbits(63)

    def game(self) -> Play:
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
        return play.pad_for(seat) if (play := self.in_play) else self.pads.for_seat(seat)

    def remedy_for(self, mishap: Mishap, luck: int = 0) -> Remedy:
        """Raises Refusal. A game's last reveal can be taken back until the next game begins."""
        if isinstance(mishap, HouseTakesOver):
            player = newcomer(self.night, mishap.seat, mishap.strength)
            return taking_over(self.game().match, HouseSits(mishap.seat, player, luck))
        if not isinstance(mishap, TakeBack):
            return remedy(self.game().match, mishap)
        if (last := self.night.match) is None or last.ended:
            raise Refusal(_("Nothing to take back"))
        if self.play and self.play.awaits_rivals:
            raise Refusal(TOO_LATE)
        if self.play and self.play.a_card_is_shown:
            raise Refusal(A_CARD_IS_SHOWN)
        return remedy(last, mishap)
