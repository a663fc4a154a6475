"""Debian's arm64 packages, through an apt of our own that leaves the host's alone."""

import os
import re
from functools import cache
from pathlib import Path

from rig import RigError
from rig.build.cache import run, stage

SUITE = "trixie"  # the base of today's Raspberry Pi OS
PYTHON = "3.13"

_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_GUEST = (
    *("?essential", "apt", "mawk", "systemd", "systemd-sysv", "udev", "dbus", "kmod", "procps", "passwd"),
    *("python3", "python3-venv", "sudo", "iproute2", "tzdata", "busybox-static", "gpiod", "strace"),
)


def source() -> str:
    """The line for sources.list, with the mirror that the host's apt uses."""
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not (mirror := os.environ.get("LIARS_TABLE_MIRROR") or next(iter(mirrors), None)):
        raise RigError(
            "this machine's apt knows no Debian mirror. On Debian, run `apt-get update`. "
            "Elsewhere, set LIARS_TABLE_MIRROR to one."
        )
    return f"deb [signed-by={_KEYRING}] {mirror} {SUITE} main"


@cache
def packages() -> Path:
    """`archives` has the guest's packages, and `kernel` its kernel, with the headers for building."""
    return stage("packages", (SUITE, *_GUEST), _download)


def kernel_version() -> str:
    return next((packages() / "kernel/usr/lib/modules").iterdir()).name


def fetch(folder: Path, *names: str) -> list[str]:
    """Puts the packages, and all that they depend on, in `archives`. Returns the options of that apt."""
    for name in ("lists/partial", "archives/partial", "none"):
        (folder / name).mkdir(parents=True)
    (folder / "status").touch()
    (folder / "sources.list").write_text(source() + "\n")
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "none",
        "Dir::Etc::PreferencesParts": folder / "none",
        "Dir::State": folder,
        "Dir::State::status": folder / "status",
        "Dir::Cache": folder,
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Acquire::Retries": 3,
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    run("apt-get", *options, "update", "--error-on=any")
    run("apt-get", *options, "install", "-y", "--download-only", "--no-install-recommends", *names)
    return options


def beyond_the_system(folder: Path) -> list[Path]:
    """Of what was fetched into the folder, the packages that the guest does not have from the start."""
    fetched = sorted(folder.glob("archives/*.deb"))
    return [package for package in fetched if not (packages() / "archives" / package.name).exists()]


def _download(folder: Path) -> None:
    options = fetch(folder, *_GUEST)
    image = run("apt-cache", *options, "depends", "linux-image-arm64")
    [version] = re.findall(r"Depends: linux-image-(\S+)-arm64", image)
    kernel = (f"linux-image-{version}-arm64", f"linux-headers-{version}-arm64")
    headers = (f"linux-headers-{version}-common", f"libpython{PYTHON}-dev")
    run("apt-get", *options, "download", *kernel, *headers, cwd=folder)
    for package in folder.glob("*.deb"):
        run("dpkg-deb", "--extract", package, folder / "kernel")
        package.unlink()
