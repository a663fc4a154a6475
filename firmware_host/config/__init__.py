"""The table's config, table.toml."""

from firmware_host.config.address import address_called
from firmware_host.config.reading import BadConfig, language_called, load_config, voice_called
from firmware_host.config.shape import (
    ANY_SPEAKER,
    ESPEAK,
    LONGEST_NAME,
    PIPER,
    ChallengeWait,
    Config,
    OwnersChoices,
    Seat,
    TurnTimer,
    WithoutABaseBoard,
)

__all__ = [
    "ANY_SPEAKER",
    "ESPEAK",
    "LONGEST_NAME",
    "PIPER",
    "BadConfig",
    "ChallengeWait",
    "Config",
    "OwnersChoices",
    "Seat",
    "TurnTimer",
    "WithoutABaseBoard",
    "address_called",
    "language_called",
    "load_config",
    "voice_called",
]
