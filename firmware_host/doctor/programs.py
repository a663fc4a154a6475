"""Which other programs are running. The service's sandbox hides their processes, but not their units."""

import os

from firmware_host.doctor.checking import text_of
from hardware import pi


def are_hidden() -> bool:
    mounts = (line.split() for line in text_of(pi.ROOT / "proc/self/mounts").splitlines())
    return any(mount[1] == "/proc" and "hidepid=" in mount[3] for mount in mounts) and os.geteuid() != 0


def units() -> set[str]:
    """A unit has a control group for as long as it runs."""
    groups = "/".join(map(text_of, pi.ROOT.glob("proc/[0-9]*/cgroup"))).replace("\n", "/").split("/")
    folders = pi.ROOT.glob("sys/fs/cgroup/system.slice/**/*.service")
    return {*groups, *(folder.name for folder in folders)}


def is_running(program: str) -> bool:
    if program in map(text_of, pi.ROOT.glob("proc/[0-9]*/comm")):
        return True
    return any(unit.startswith(program) for unit in units())  # brltty has brltty-udev too
