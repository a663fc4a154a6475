"""The barkeeper's voice and its speaker, on the owner's page."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from engine.phrases import _
from engine.shapes import unknown
from firmware_host.config import Config, VoiceChoice
from firmware_host.daemon.daemon import Daemon
from firmware_host.languages import language
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.owner_files import require_no_game
from firmware_host.web.owners_view import Outcome, saved
from firmware_host.web.table_thread import TableThread


class Installed(Struct, frozen=True):
    """Each name, with its words."""

    voices: Sequence[tuple[str, str]]
    speakers: Sequence[tuple[str, str]]


class OwnersVoice:
    def __init__(self, daemon: Daemon, table_thread: TableThread) -> None:
        self._daemon, self._thread = daemon, table_thread

    async def offer(self, request: Request) -> Response:
        return answer(await run_in_threadpool(self._installed))

    async def choose(self, request: Request) -> Response:
        choice: VoiceChoice = await body_of(request, VoiceChoice)
        daemon, installed = self._daemon, await run_in_threadpool(self._installed)
        for noun, name, names in (
            ("installed voice", choice.voice, dict(installed.voices)),
            ("connected speaker", choice.speaker, dict(installed.speakers)),
        ):
            if name is not None and name not in names:
                raise Refuse(400, unknown(noun, name, names))

        def save() -> Outcome:
            require_no_game(daemon.referee.table(), held_too=False)
            # What the config has anyway is not kept, so that a later change of the config counts.
            own = None if choice == _voice_of(daemon.as_configured) else choice
            daemon.choose(replace(daemon.settings.owners_choices(), voice=own))
            return saved(daemon)

        return answer(await self._thread.run(save))

    async def say_a_line(self, request: Request) -> Response:
        from firmware_host.outputs.voice.orders import Hush, Speak

        def say() -> Outcome:
            daemon = self._daemon
            table = require_no_game(daemon.referee.table(), held_too=False)
            if not (speech := daemon.extras.speech):
                raise Refuse(409, "The voice is off. Pick one first")
            line = language(daemon.config.language).say(_("Good evening. The table is ready."))
            speech.obey([Hush(), Speak(line)])
            mute = ["Mute is on under Settings, so in a game it will say nothing."] * table.preferences.mute
            return Outcome(ok=True, news=f"Listen for “{line}”", warnings=mute)

        return answer(await self._thread.run(say))

    def _installed(self) -> Installed:
        """With those of the config and those in use, which may be missing."""
        from firmware_host.outputs.voice import installed

        daemon = self._daemon
        voices, speakers = installed.voices(daemon.config.language, daemon.state), installed.speakers()
        for named in (daemon.as_configured, daemon.config):
            for found, name in ((voices, named.voice), (speakers, named.speaker)):
                if name:
                    found.setdefault(name, name)
        return Installed(list(voices.items()), list(speakers.items()))


def _voice_of(config: Config) -> VoiceChoice:
    return VoiceChoice(config.voice, config.speaker)
