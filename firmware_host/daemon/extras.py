"""The voice and the broker, which come and go with the owner's choices. Neither is loaded until it is on."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.config import Config
from firmware_host.games import part_of
from firmware_host.languages import language
from firmware_host.outputs.output import Outputs
from firmware_host.referee import Referee

if TYPE_CHECKING:
    from firmware_host.outputs.mqtt import Mqtt
    from firmware_host.outputs.voice.barkeeper import Barkeeper, Lines
    from firmware_host.outputs.voice.process import SpeechProcess


@cache
def lines_of(game: str) -> "Lines | None":
    """A game needs no barkeeper.py: the lines that all games share are said anyway."""
    module = part_of(game, "barkeeper")
    return module.lines if module else None


class Extras:
    def __init__(self, referee: Referee, outputs: Outputs, state: Path) -> None:
        self.speech: SpeechProcess | None = None
        self.mqtt: Mqtt | None = None
        self.on_clip: Callable[[bytes], object] = lambda wav: None  # on another thread
        self._referee, self._outputs, self._state = referee, outputs, state
        self._barkeeper: Barkeeper | None = None
        self._speaks: tuple[str, str, str | None] | None = None
        self._is_open = False

    def follow(self, config: Config) -> None:
        """It never waits, and leaves alone what the config has not changed."""
        self._follow_the_voice(config)
        self._follow_the_broker(config)
        if self._is_open:
            self.open()

    def open(self) -> None:
        """Until now the events were only gathered, so that the table's start did not wait."""
        self._is_open = True
        for extra in (self.mqtt, self.speech):
            if extra:
                extra.open()

    def end_the_voice(self) -> None:
        """Which frees the speaker."""
        if self.speech and self._barkeeper:
            self.speech.close()
            self._outputs.remove(self._barkeeper)
        self.speech = self._barkeeper = self._speaks = None

    def _follow_the_voice(self, config: Config) -> None:
        if (wanted := (config.voice, config.language, config.speaker)) == self._speaks:
            return
        self.end_the_voice()
        if not (voice := wanted[0]):
            return
        from firmware_host.outputs.voice.barkeeper import Barkeeper, Speaking
        from firmware_host.outputs.voice.process import SpeechProcess

        self._speaks = voice, config.language, config.speaker
        self.speech = speech = SpeechProcess(voice, config.language, self._state, config.speaker)
        speech.on_clip = lambda wav: self.on_clip(wav)
        self._barkeeper = Barkeeper(self._referee, Speaking(lines_of, language(config.language)), speech.obey)
        self._outputs.append(self._barkeeper)

    def _follow_the_broker(self, config: Config) -> None:
        before, broker = self.mqtt, config.broker
        if before and before in self._outputs:
            self._outputs.remove(before)
        if before and before.broker != broker:
            before.leave()
            self.mqtt = None
        if broker:
            from firmware_host.outputs.mqtt import Mqtt

            self.mqtt = self.mqtt or Mqtt(broker, self._state, after=before)
            self._outputs.append(self.mqtt)
