"""On a card from the image, has the root helper install a config from the boot partition or a backup."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from firmware_host import Fault, service
from firmware_host.cli.terminal import Stop
from firmware_host.config.portable import written_by_hand
from firmware_host.daemon.daemon import RESTORED, ConfigNews
from firmware_host.helper import client
from firmware_host.helper.requests import UseConfig, WriteTheAddress
from firmware_host.service.given_config import due_config
from firmware_host.storage.restored_config import RestoredConfig

log = logging.getLogger(__name__)

_RESTARTS_WITHIN, _BETWEEN_LOOKS = 90.0, 0.1  # seconds


def take_up_a_new_config(state: Path, stop: Stop) -> ConfigNews:
    """If there is one, the table has been asked to stop by the time that this returns."""
    troubles, news, restored = [], "", RestoredConfig(state)
    try:
        if due_config() and _has_installed(UseConfig(), stop):
            return ConfigNews()
    except Fault as fault:
        troubles.append(f"The config on the boot partition is not used: {fault}")
    try:
        if config := restored.to_install():
            news = RESTORED
            is_due = restored.can_replace(written_by_hand(str(service.CONFIG)))
            if is_due and _has_installed(UseConfig(config.text, config.ca), stop):
                return ConfigNews()  # the next start tells the owner
    except Fault as fault:
        troubles.append(f"The backup's config is not used: {fault}")
    with suppress(OSError):
        restored.settle()
    for trouble in troubles:
        log.warning("%s", trouble)
    return ConfigNews(tuple(troubles), news)


def tell_the_boot_partition(trouble: str, news: ConfigNews) -> None:
    """Of a start that has failed, since such a table has no pages, and may have no screen."""
    problems = "".join(f"PROBLEM: {each}\n" for each in (*news.troubles, trouble))
    cure = 'Save a good table.toml beside this file. To start afresh, it needs one line: board = "auto"'
    with suppress(Fault):
        client.ask(WriteTheAddress(f"This Liar's Table could not start.\n\n{problems}\n{cure}\n"))


def _has_installed(request: UseConfig, stop: Stop) -> bool:
    if not client.ask(request).restarts:
        return False
    log.info("A new config is installed, so the table starts again.")
    deadline = time.monotonic() + _RESTARTS_WITHIN
    while not stop.asked and time.monotonic() < deadline:
        time.sleep(_BETWEEN_LOOKS)
    return True
