"""What is kept beside the cards and the games: the readers, the servo's positions, preferences, keys."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from firmware_host.config import Config, OwnersChoices
from firmware_host.config.portable import PortableConfig
from firmware_host.model.entries import FoundReader, Preferences, Seated
from firmware_host.model.wifi import WifiChoices
from firmware_host.storage import news
from firmware_host.storage.database import Database
from firmware_host.storage.revoked import Revoked
from hardware.readers.kinds import Plug


class Keys(Struct, frozen=True):
    """They let a phone in, and the owner."""

    join: str
    owner: str
    # Where the pages were last served.
    port: int | None = None
    lan: bool = False
    address: str | None = None  # if one was given


class Carried(Struct, frozen=True):
    """A row that only a backup has, for a new card."""

    players_key: str = ""
    config: PortableConfig | None = None


SHAPES: Mapping[str, Any] = {
    "readers": dict[int, Plug],
    "revolver": dict[str, int],  # the plywood one's positions, from format 4 or earlier
    "servo": dict[str, int],
    "habits": Preferences,
    "news": str,
    "keys": Keys,
    "phones": dict[int, str],
    "owners-choices": OwnersChoices,
    "wifi": WifiChoices | None,
}


#: The defaults up to format 4.
PLYWOOD_PULSES = {"rest": 1500, "cock": 1100, "click": 1600, "bang": 2000}


def key(name: str) -> str:
    return f"config/{name}"


KEYS, TOKENS, CARRIED = key("keys"), key("phones"), key("carried")
#: These rows never pass between a table and a backup as they are, since a key may be revoked meanwhile.
NOT_COPIED = (KEYS, TOKENS, CARRIED)
#: The upgrade from format 4 or earlier adds this row where there was none.
PLYWOOD = key("revolver")


class Settings:
    def __init__(self, database: Database) -> None:
        self._database, self.transaction = database, database.transaction
        self._revoked = Revoked(database.folder)

    @property
    def is_saving(self) -> bool:
        return self._database.saving

    def readers(self) -> dict[int, Plug]:
        return dict(self._read("readers"))

    def save_readers(self, readers: Mapping[int, FoundReader | Plug]) -> None:
        self._write("readers", readers)

    def pulses(self, config: Config) -> dict[str, int]:
        """Those in force. No kit has a plywood revolver: its positions came with another table's data."""
        plywood = {} if config.sockets else self.plywood_pulses()
        return config.pulses(self.saved_pulses() or (plywood and PLYWOOD_PULSES | plywood))

    def saved_pulses(self) -> dict[str, int]:
        return dict(self._read("servo"))

    def save_pulses(self, pulses: Mapping[str, int]) -> None:
        self._write("servo", pulses)

    def plywood_pulses(self) -> dict[str, int]:
        return dict(self._read("revolver"))

    def save_plywood_pulses(self, pulses: Mapping[str, int]) -> None:
        self._write("revolver", pulses)

    def preferences(self) -> Preferences:
        return self._read("habits") or Preferences()

    def save_preferences(self, preferences: Preferences) -> None:
        self._write("habits", preferences)

    def keys(self) -> Keys | None:
        """None too if damage has brought back one that was revoked."""
        keys: Keys | None = self._read("keys") or None
        return None if keys and (keys.join in self._revoked or keys.owner in self._revoked) else keys

    def save_keys(self, keys: Keys) -> None:
        self._write_credentials("keys", keys)

    def phones(self) -> dict[int, str]:
        return {seat: phone for seat, phone in self._read("phones").items() if phone not in self._revoked}

    def save_phone(self, seated: Seated) -> None:
        phones = {**self.phones(), seated.seat: seated.phone}
        self._write_credentials("phones", {seat: phone for seat, phone in phones.items() if phone})

    def owners_choices(self) -> OwnersChoices:
        return self._read("owners-choices") or OwnersChoices()

    def save_owners_choices(self, choices: OwnersChoices) -> None:
        self._write("owners-choices", choices)

    def wifi(self) -> WifiChoices | None:
        return self._read("wifi") or None

    def save_wifi(self, choices: WifiChoices | None) -> None:
        self._write_credentials("wifi", choices)

    def has_revoked(self, credential: str) -> bool:
        return credential in self._revoked

    def news(self) -> str:
        """What the screens are to say at each start, until somebody has read it."""
        stored = str(self._read("news") or "")
        return next((phrase for phrase in news.ALL if phrase == stored), stored)

    def save_news(self, words: str) -> None:
        self._write("news", words)

    def _credentials(self) -> set[str]:
        keys, wifi = self._read("keys"), self.wifi()
        own = (*((keys.join, keys.owner) if keys else ()), *((wifi.own.password,) if wifi else ()))
        return {*self._read("phones").values(), *own}

    def _write_credentials(self, name: str, value: object) -> None:
        with self.transaction():
            before = self._credentials()
            self._write(name, value)
            self._database.afterwards(partial(self._revoked.follow, before, self._credentials()))

    def _read(self, name: str) -> Any:
        value = self._database.get(key(name))
        return msgspec.json.decode(value, type=SHAPES[name]) if value else {}

    def _write(self, name: str, value: object) -> None:
        self._database.put(key(name), msgspec.json.encode(value, enc_hook=str))
