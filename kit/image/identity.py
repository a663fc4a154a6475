"""Keeps out of the image all that is secret, or that no two cards may share."""

import re
from collections.abc import Iterator

from kit.image.system import System

# A package may make these as it is installed. A Pi makes its own when it needs them.
_MADE_AGAIN = (
    "/etc/ssh/ssh_host_*",
    "/etc/ssl/*/ssl-cert-snakeoil.*",
    "/var/lib/dbus/machine-id",
    "/var/lib/NetworkManager/secret_key",
    "/var/lib/systemd/credential.secret",
    "/var/lib/systemd/random-seed",
    "/var/lib/urandom/random-seed",
)
_SOMEBODYS = {
    "/var/lib/cloud/instances/*": "a record of a first boot",
    "/var/lib/liars-table/*": "a table's state",
    "/etc/NetworkManager/system-connections/*": "a saved network",
    "/root/.ssh/*": "an SSH key",
    "/home/*/.ssh/*": "an SSH key",
    "/boot/firmware/firstrun.sh": "Imager's settings",
    "/boot/firmware/custom.toml": "Imager's settings",
    "/boot/firmware/userconf*": "a password",
}
_FOR_CLOUD_INIT = ("/boot/firmware/user-data", "/boot/firmware/network-config")
_SECRET_KEY = re.compile(r"^[^#\n]*(passwd|password|authorized_keys)\"?:", re.MULTILINE)


def signs_of_use(system: System) -> Iterator[str]:
    """What shows that it has been booted, or set up for somebody."""
    if system.text("/etc/machine-id").strip() not in ("", "uninitialized"):
        yield "a machine id in /etc/machine-id"
    for user, password in re.findall(r"^([^:\n]+):([^:\n]*):", system.text("/etc/shadow"), re.MULTILINE):
        if not re.fullmatch("[!*]+", password):
            yield f"a login for the user {user}"
    for pattern, what in _SOMEBODYS.items():
        yield from (f"{what} in {name}" for name in system.glob(pattern))
    yield from (
        f"Imager's settings in {name}" for name in _FOR_CLOUD_INIT if _SECRET_KEY.search(system.text(name))
    )


def remove_keys_and_seeds(system: System) -> None:
    for pattern in _MADE_AGAIN:
        for path in map(system.at, system.glob(pattern)):
            if not path.is_symlink():  # D-Bus's machine id may be a link to systemd's
                path.unlink()
