"""A finding's next step for the owner's page: a button in place of a command or a key of the config."""

import re

from msgspec.structs import replace

from firmware_host import service
from firmware_host.model.finding import Finding

#: Each check's button.
TITLES = {
    "system": "The Pi",
    "sockets": "Base board",
    "screens": "Screens",
    "buttons": "Buttons",
    "lights": "Lights",
    "buzzer": "Buzzer",
    "readers": "Readers",
    "revolver": "Revolver",
    "voice": "Voice",
    "mqtt": "Broker",
    "speed": "Speed",
}
_FIND = "press “Find the seats' readers” under Seats"
_REPORT = "the log in a bug report"
_ANEW = (
    "switch the table off and on. If that does not help, download a backup, write the SD card again, "
    "and restore the backup"
)

#: What the checks and the drivers say, and what the page says instead.
FOR_ANY_TABLE = {
    'Pick "Find the seats" in the lobby\'s menu, or run `liars-table setup`': _FIND,
    "run `liars-table setup`": _FIND,
    'pick "Find the seats"': _FIND,
    "If `journalctl -u liars-table` names no seat, pull": "If Parts names no seat, pull",
    "Check the card with df and dmesg": f"See {_REPORT}",
    "see `dmesg`": f"see {_REPORT}",
    "`dmesg` may say why": f"{_REPORT} may say why",
    'Use voice = "espeak-ng"': "Pick the robot under Voice",
    "Turn it up with `alsamixer`, or set speaker to another device that `aplay -L` lists": (
        "Turn it up, or pick another speaker under Voice"
    ),
    "set speaker to a device that `aplay -L` lists": "pick another speaker under Voice",
    "Run: liars-table doctor voice": "Press “Voice” under Checks",
    ". In an address, write a password's % as %25": " under Smart home",
    "name a private CA in mqtt_ca": "give a private CA's certificate under Smart home",
    "Check mqtt_ca": "Give its CA's certificate again under Smart home",
    "the address begins with mqtts:// if the port has TLS and mqtt:// if not": (
        "Encryption is on if the port has TLS, and off if not"
    ),
    'Unless you have done so, follow "A broker on the internet" in docs/mqtt.md': (
        "Use a broker in your home, by its IPv4 address. Any other needs a terminal: see docs/mqtt.md"
    ),
}
#: A card that was made from the image had all this done, so it has been damaged or changed since.
FOR_THE_IMAGE = {
    "run `sudo liars-table install`, and reboot": _ANEW,
    "run `sudo liars-table install` again and reboot": _ANEW,
    "run `sudo liars-table install`": _ANEW,
    "Run `sudo ./install.sh` again": _ANEW,
    "check that this user is in the group gpio": _ANEW,
    "Run the doctor with sudo": _ANEW,
}
_OF_THE_CONFIG = re.compile(r"\bconfig\b(?!\.)|\w = |\[revolver]|\[\[seat]]")
_ON_THE_CARD = "A config can be put on the SD card: see “A config with no terminal” in docs/config.md"
_THE_DOCTOR = re.compile(r"([Rr]un )?`liars-table doctor ?(\w*)`")


def for_the_page(finding: Finding) -> Finding:
    if not finding.next_step:
        return finding
    step, is_the_image = finding.next_step, service.IMAGE.exists()
    for said, instead in (FOR_ANY_TABLE | (FOR_THE_IMAGE if is_the_image else {})).items():
        step = re.sub(re.escape(said), instead, step, flags=re.IGNORECASE)
    step = _THE_DOCTOR.sub(_its_button, step)
    if is_the_image and _OF_THE_CONFIG.search(step):
        step += f". {_ON_THE_CARD}"
    return replace(finding, next_step=re.sub(r"(^|\. )[a-z]", lambda start: start[0].upper(), step))


def _its_button(command: re.Match[str]) -> str:
    return f"{'press ' if command[1] else ''}“{TITLES.get(command[2], 'Check everything')}” under Checks"
