"""Gives a table its barkeeper. It is loaded only if the voice is on."""

from functools import cache

from firmware_host.daemon.daemon import Daemon
from firmware_host.games import part_of
from firmware_host.languages import language
from firmware_host.outputs.voice.barkeeper import Barkeeper, Lines, Speaking
from firmware_host.outputs.voice.process import SpeechProcess


@cache
def lines_of(game: str) -> Lines | None:
    """A game needs no barkeeper.py: the lines that all games share are said anyway."""
    module = part_of(game, "barkeeper")
    return module.lines if module else None


def add_the_voice(daemon: Daemon, voice: str) -> SpeechProcess:
    """It has yet to be opened."""
    config = daemon.config
    speech = SpeechProcess(voice, config.language, daemon.state, config.speaker)
    barkeeper = Barkeeper(daemon.referee, Speaking(lines_of, language(config.language)), speech.obey)

    def change_the_language(code: str) -> None:
        barkeeper.speaking = Speaking(lines_of, language(code))
        speech.change_the_language(code)

    daemon.loop.outputs.append(barkeeper)
    daemon.on_new_language = change_the_language
    return speech
