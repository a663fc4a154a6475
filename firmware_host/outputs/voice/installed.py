"""The voices and the speakers that this computer has, each with words for the owner's page."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from firmware_host import service
from firmware_host.config import ANY_SPEAKER, ESPEAK, PIPER
from firmware_host.config.owners_extras import A_PIPER_VOICE
from firmware_host.outputs.voice.speech import PIPERS_VOICES, must_be_fetched


def voices(language: str, state: Path) -> dict[str, str]:
    """Those that can speak that language."""
    found = {ESPEAK: "Robot (espeak-ng)"} if shutil.which(ESPEAK) else {}
    if not find_spec("piper"):
        return found
    usual = PIPERS_VOICES.get(language)
    if usual and not must_be_fetched(usual, state):
        found[PIPER] = "Natural (Piper)"
    elif usual and state != service.STATE:  # the service may not use the internet
        found[PIPER] = "Natural (Piper), to be fetched"
    models = sorted(model.stem for model in state.glob(f"voices/{language}_*.onnx"))
    return found | {
        name: f"Piper: {name}" for name in models if A_PIPER_VOICE.fullmatch(name) and name != usual
    }


def speakers() -> dict[str, str]:
    if sys.platform == "linux":
        from firmware_host.outputs.voice.alsa import sound_cards

        return {ANY_SPEAKER: "Automatic", **sound_cards()}
    else:  # noqa: RET505 (mypy skips only a branch)
        return {ANY_SPEAKER: "This computer's"}
