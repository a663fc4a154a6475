"""Wi-Fi networks, what the owner has chosen of them, and where the table is now."""

import re
import unicodedata
from typing import Literal

from msgspec import Struct

#: The table's address on its own Wi-Fi, at every table.
OWN_HOST = "10.42.0.1"
MOST_NETWORKS = 50


class Network(Struct, frozen=True, forbid_unknown_fields=True):
    """Raises ValueError, which never quotes the password. An open network has none."""

    name: str
    password: str = ""
    hidden: bool = False  # no scan has heard it

    def __post_init__(self) -> None:
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in self.name + self.password):
            raise ValueError("a Wi-Fi's name and password are one line each, with no tab. Type them again.")
        if not 1 <= len(self.name.encode()) <= 32:
            raise ValueError(
                "a Wi-Fi's name has 1 to 32 letters, or fewer beyond A to Z. Type it as a phone lists it."
            )
        is_a_key = re.fullmatch("[0-9a-fA-F]{64}", self.password)
        if self.password and not is_a_key and not 8 <= len(self.password.encode()) <= 63:
            raise ValueError("a Wi-Fi's password has 8 to 63 characters. Leave it empty if there is none.")

    def __repr__(self) -> str:
        return "Network(...)"  # so that no traceback shows it

    @property
    def code(self) -> str:
        """What a phone's camera takes for an offer to join it."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", each) for each in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


class WifiChoices(Struct, frozen=True):
    own: Network
    country: str = ""  # with none, the system's stands
    known: tuple[Network, ...] = ()  # those that were given to the table. The system may know more
    stays_on_own: bool = False  # as the owner has asked
    was_on_own: bool = False  # so that a game goes on there after a power cut


#: "looking" is on no network yet, and "moving" is on its way from one to another.
WifiState = Literal["looking", "moving", "own", "joined", "cable", "no radio"]


class WifiStatus(Struct, frozen=True):
    state: WifiState = "looking"
    name: str = ""  # of the network that it is on, or is moving to
    known: tuple[str, ...] = ()  # with the system's, such as the one from Raspberry Pi Imager
    nearby: tuple[str, ...] = ()  # at the last scan, strongest first
    trouble: str = ""  # with the last thing that it tried
