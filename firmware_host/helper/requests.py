"""All that the service can ask of the root helper, and what it is answered."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from firmware_host.model.wifi import MOST_NETWORKS, Network

LARGEST_REQUEST = 1 << 21  # bytes


class _Request(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class LookAtTheWifi(_Request, frozen=True):
    scan: bool = False  # which holds the phones up for a few seconds


class KnowNetworks(_Request, frozen=True):
    """Switches the radio on. These take the place of the networks that the table gave before."""

    country: Annotated[str, Meta(pattern=r"\A([A-Z]{2})?\Z")]
    networks: Annotated[tuple[Network, ...], Meta(max_length=MOST_NETWORKS)]


class JoinNetwork(_Request, frozen=True):
    """One that is known."""

    name: str


class MakeOwnWifi(_Request, frozen=True):
    network: Network


class EndOwnWifi(_Request, frozen=True):
    pass


class EmptyTheSettingsFile(_Request, frozen=True):
    pass


class WriteTheAddress(_Request, frozen=True):
    text: Annotated[str, Meta(max_length=20_000)]


class ReadTheLog(_Request, frozen=True):
    pass


class UseConfig(_Request, frozen=True):
    """A backup's. With no text it is the one on the boot partition, which the helper reads itself."""

    text: str = ""
    ca: str = ""


WifiRequest = LookAtTheWifi | KnowNetworks | JoinNetwork | MakeOwnWifi | EndOwnWifi
Request = WifiRequest | EmptyTheSettingsFile | WriteTheAddress | ReadTheLog | UseConfig

#: Why a network could not be joined.
Failure = Literal["password", "not found", "no address", "other"]


class Radio(Struct, frozen=True):
    """As it is after a request about the Wi-Fi."""

    state: Literal["missing", "idle", "joining", "joined", "own"] = "missing"
    name: str = ""  # of the network that it is on
    cable: Literal["none", "joining", "joined"] = "none"
    known: tuple[str, ...] = ()
    guests: int = 0  # devices on the table's own Wi-Fi
    nearby: tuple[str, ...] = ()  # after a scan, strongest first
    failure: Failure | None = None


class Answer(Struct, frozen=True, omit_defaults=True):
    refusal: str = ""
    text: str = ""
    restarts: bool = False  # the service is about to be stopped
    radio: Radio = Radio()
