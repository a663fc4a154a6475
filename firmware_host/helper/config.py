"""Installs a config that was written by hand, on a card that has no terminal.

Whatever makes the service ask stays true until the last write. So after a power cut it asks again.
"""

import msgspec

from firmware_host import Fault, service
from firmware_host.config import read_config
from firmware_host.config.portable import CA_FILE, PortableConfig, written_by_hand
from firmware_host.helper.programs import run
from firmware_host.helper.requests import Answer, UseConfig
from firmware_host.service import boot_partition, given_config, install
from firmware_host.service.tree import Tree
from firmware_host.service.writing import overwrite, replace_if_changed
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
        has_changed = _install(new)
    except OSError:
        overwrite(config_txt, before)
        raise
    if not request.text:
        replace_if_changed(given_config.note_of_the_last(), msgspec.json.encode(new))
    # Only a change starts it again, so it cannot loop. The start also hands the new files to the service.
    if boot_changes or has_changed:
        run("systemctl", "--no-block", *(["reboot"] if boot_changes else ["restart", service.NAME]))
    return Answer(restarts=bool(boot_changes) or has_changed)


def _install(new: PortableConfig) -> bool:
    file, text = service.CONFIG, new.text.encode()
    has_a_new_ca = bool(new.ca) and replace_if_changed(file.with_name(CA_FILE), new.ca.encode(), mode=0o644)
    if file.exists() and (old := file.read_bytes()) != text:
        replace_if_changed(file.with_name(f"{file.name}.before"), old)
    return replace_if_changed(file, text) or has_a_new_ca
