"""The table's config, table.toml."""

from firmware_host.config.address import address_called
from firmware_host.config.owners_extras import ANY_SPEAKER, ESPEAK, PIPER, BrokerChoice, VoiceChoice
from firmware_host.config.reading import BadConfig, language_called, load_config, read_config, voice_called
from firmware_host.config.shape import (
    LONGEST_NAME,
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
    "BrokerChoice",
    "ChallengeWait",
    "Config",
    "OwnersChoices",
    "Seat",
    "TurnTimer",
    "VoiceChoice",
    "WithoutABaseBoard",
    "address_called",
    "language_called",
    "load_config",
    "read_config",
    "voice_called",
]
