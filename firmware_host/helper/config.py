"""Installs a config that was written by hand, on a card that has no terminal.

Whatever makes the service ask stays true until the last write. So after a power cut it asks again.
"""

from pathlib import Path

import msgspec

from firmware_host import Fault, service
from firmware_host.config import read_config
from firmware_host.config.portable import CA_FILE, PortableConfig, written_by_hand
from firmware_host.helper.programs import run
from firmware_host.helper.requests import Answer, UseConfig
from firmware_host.platforms import this_system
from firmware_host.service import boot_partition, given_config, install
from firmware_host.service.tree import Tree, replace_whole
from hardware import pi


def obey(request: UseConfig) -> Answer:
    if not service.IMAGE.exists():
        raise Fault(f"this card was not written from the table's image. Edit {service.CONFIG} instead.")
    if request.text and written_by_hand(str(service.CONFIG)):
        raise Fault("this table has a config of its own, which no backup replaces.")
    if not (new := PortableConfig(request.text, request.ca) if request.text else given_config.due_config()):
        return Answer()
    config = read_config(new.text, service.CONFIG.name)
    boot_changes = install.boot_config_for(Tree(pi.ROOT), config)
    before = (config_txt := boot_partition.folder() / "config.txt").read_bytes()
    try:
        for change in boot_changes:
            change.make()
        this_system.sync(config_txt.parent)
        has_changed = _install(new)
    except OSError:
        _put(config_txt, before)
        raise
    if not request.text:
        _put(given_config.note_of_the_last(), msgspec.json.encode(new))
    # Only a change starts it again, so it cannot loop. The start also hands the new files to the service.
    if boot_changes or has_changed:
        run("systemctl", "--no-block", *(["reboot"] if boot_changes else ["restart", service.NAME]))
    return Answer(restarts=bool(boot_changes) or has_changed)


def _install(new: PortableConfig) -> bool:
    file, text = service.CONFIG, new.text.encode()
    has_a_new_ca = bool(new.ca) and _put(file.with_name(CA_FILE), new.ca.encode(), mode=0o644)
    if file.exists() and (old := file.read_bytes()) != text:
        _put(file.with_name(f"{file.name}.before"), old)
    return _put(file, text) or has_a_new_ca


def _put(file: Path, content: bytes, mode: int = 0o640) -> bool:
    """Says whether it has changed."""
    if file.exists() and file.read_bytes() == content:
        return False
    replace_whole(file, content, mode)
    this_system.sync(file.parent)
    return True
