"""The two settings in which the image's first boot differs from that of Raspberry Pi OS."""

import re

from kit.image import NAME
from kit.image.system import System

_CLOUD_INIT = "/etc/cloud/cloud.cfg"


def set_the_hostname(system: System) -> None:
    """Here and not in the installer, which would later undo the one that Imager has set."""
    others = re.sub(r"^127\.0\.1\.1\s.*\n?", "", system.text("/etc/hosts"), flags=re.MULTILINE)
    system.write("/etc/hosts", f"{others.rstrip()}\n127.0.1.1\t{NAME}\n")
    system.write("/etc/hostname", f"{NAME}\n")


def keep_cloud_init_off_the_header(system: System) -> None:
    """Some releases of Imager 2 always ask it for a serial console, which would take the readers' UART."""
    module = re.compile(r"^(?= *- raspberry[_-]pi *$)", re.MULTILINE)
    text, found = module.subn(f"#{NAME}: ", system.text(_CLOUD_INIT))
    if found:
        system.write(_CLOUD_INIT, text)
