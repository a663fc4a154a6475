"""Answers one request, as root. systemd starts it for each connection to its socket."""

import msgspec

from firmware_host import Fault, service
from firmware_host.helper import radio
from firmware_host.helper.programs import run
from firmware_host.helper.requests import (
    LARGEST_REQUEST,
    Answer,
    EmptyTheSettingsFile,
    ReadTheLog,
    Request,
    UseConfig,
    WriteTheAddress,
)
from firmware_host.service import boot_partition
from firmware_host.service.writing import overwrite


def answer_to(sent: bytes) -> bytes:
    try:
        if len(sent) > LARGEST_REQUEST:
            raise msgspec.DecodeError
        answer = _obey(msgspec.json.decode(sent, type=Request))
    except (msgspec.DecodeError, UnicodeError):
        answer = Answer("the root helper takes no such request.")
    except Fault as error:
        answer = Answer(str(error))
    except OSError as error:
        answer = Answer(f"{error.filename} cannot be written ({error.strerror}). Check the SD card.")
    return msgspec.json.encode(answer)


def _obey(request: Request) -> Answer:
    if isinstance(request, ReadTheLog):
        return Answer(text=_log())
    if isinstance(request, UseConfig):
        from firmware_host.helper import config

        return config.obey(request)
    if not service.OWN_WIFI.exists():
        raise Fault("this Pi's Wi-Fi is not the table's. To hand it over, run `sudo ./install.sh wifi`.")
    place = boot_partition.folder()
    match request:
        case WriteTheAddress(text):
            # The mark and the line ends are for old Notepads.
            overwrite(place / boot_partition.ADDRESS, text.replace("\n", "\r\n").encode("utf-8-sig"))
        case EmptyTheSettingsFile():
            empty = place / boot_partition.SETTINGS
            for file in boot_partition.settings_files(place):
                if file.name.lower() != empty.name:
                    file.unlink()
            overwrite(empty, (service.data("systemd") / empty.name).read_bytes())
        case _:
            return Answer(radio=radio.obey(request))
    return Answer()


def _log() -> str:
    """Not NetworkManager's, which names networks."""
    journalctl = "journalctl", "--no-pager", "--no-hostname", "--quiet", "--output=short-iso"
    table = run(*journalctl, "--lines=1000", f"--unit={service.NAME}", f"--unit={service.NAME}-helper@*")
    return f"{table}\nThe kernel:\n{run(*journalctl, '--lines=300', '--dmesg')}"
