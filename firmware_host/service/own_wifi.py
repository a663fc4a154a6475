"""What `install --wifi` adds, and what the table then leaves for `uninstall` to remove."""

import os
from pathlib import Path

from firmware_host import Fault
from firmware_host.service import NAME, OWN_WIFI, boot_partition, data
from firmware_host.service.tree import Change, Tree

_NETWORK_MANAGER = Path("/etc/systemd/system/multi-user.target.wants/NetworkManager.service")
NETWORKS = Path("/etc/NetworkManager/system-connections")
_MARK = b"While this file is here, the table may change this Pi's Wi-Fi.\n"
_NO_ADDRESS = (
    b"The table has not yet said here how to reach it.\r\n"
    b"Put this card in the table, switch it on, and give it a few minutes.\r\n"
)


def files_to_install(tree: Tree, boot: Path | None) -> list[Change]:
    if not (tree.at(OWN_WIFI).exists() or os.path.lexists(tree.at(_NETWORK_MANAGER))):
        raise Fault(
            "the table's own Wi-Fi needs NetworkManager, which this system does not start. "
            "Write a current Raspberry Pi OS to the card, or install without `wifi`."
        )
    changes = tree.put(OWN_WIFI, _MARK, "the table may change this Pi's Wi-Fi")
    if boot:
        empty = (data("systemd") / boot_partition.SETTINGS).read_bytes()
        why = "where a Wi-Fi can be typed in"
        changes += tree.put_if_missing(boot / boot_partition.SETTINGS, empty, why, private=False)
        # It is made now, so that the table adds no file to the partition when a plug may be pulled.
        why = "where the table says how to reach it"
        changes += tree.put_if_missing(boot / boot_partition.ADDRESS, _NO_ADDRESS, why, private=False)
    return changes


def files_to_uninstall(tree: Tree, boot: Path | None) -> list[Change]:
    """They may hold passwords."""
    found = [NETWORKS / file.name for file in sorted(tree.at(NETWORKS).glob(f"{NAME}-*.nmconnection"))]
    if boot:
        names = (
            *(file.name for file in boot_partition.settings_files(tree.at(boot))),
            boot_partition.ADDRESS,
        )
        found += [boot / name for name in names if tree.at(boot / name).exists()]
    return [tree.removal(path) for path in found]
