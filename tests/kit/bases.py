"""A tiny image with the shape of Raspberry Pi OS and this machine's shell, and a way to look in one."""

import re
import shutil
import struct
import subprocess
from functools import cache
from pathlib import Path

from tests.stand_ins.pi_files import STOCK_BOOT_CONFIG, write

MIB = 1 << 20
BOOT_START, ROOT_START, ROOT_SIZE = MIB, 3 * MIB, 8 * MIB
DISK_ID = bytes.fromhex("1234abcd")
CMDLINE = "console=tty1 root=PARTUUID=cdab3412-02 rootwait resize\n"

_BOOT = {
    "config.txt": STOCK_BOOT_CONFIG,
    "cmdline.txt": CMDLINE,
    "overlays/README": "",
    "user-data": "#cloud-config\n#  passwd: an example\n",
}
_ROOT = {
    "usr/bin/dpkg": b"\x7fELF\2",
    "etc/machine-id": "uninitialized\n",
    "etc/shadow": "root:*:1::::::\npi:!:1::::::\n",
    "etc/hostname": "raspberrypi\n",
    "etc/hosts": "127.0.0.1\tlocalhost\n127.0.1.1\t\traspberrypi\n",
    "etc/initramfs-tools/update-initramfs.conf": "update_initramfs=yes\n",
    "etc/cloud/cloud.cfg": "cloud_config_modules:\n  - timezone\n  - raspberry_pi\n  - runcmd\n",
    "var/log/dpkg.log": "",
}
_FOLDERS = ("boot/firmware", "dev", "proc", "run", "tmp", "root", "usr/sbin", "etc/ssh", "var/lib/apt/lists")


def call(*words):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


@cache
def _programs():
    programs = {f"bin/{name}": shutil.which(name) for name in ("sh", "rm", "sync")}
    libraries = re.findall(r"\s(/\S+) \(", call("ldd", *programs.values()))
    return programs | {library[1:]: library for library in libraries}


def make_base(folder, files=None):
    """`files` are added to it. One that is None is left out."""
    files = _ROOT | {f"boot/firmware/{name}": text for name, text in _BOOT.items()} | (files or {})
    tree = write(folder / "tree", {name: text for name, text in files.items() if text is not None})
    (tree / "boot/firmware").rename(boot := folder / "boot")
    for name in _FOLDERS:
        (tree / name).mkdir(parents=True, exist_ok=True)
    for name, source in _programs().items():
        if name not in files:
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, tree / name)
    (tree / "bin/sh").chmod(0o755)
    (tree / "etc/resolv.conf").symlink_to("/run/NetworkManager/resolv.conf")

    entries = ((0x0C, BOOT_START, ROOT_START - BOOT_START), (0x83, ROOT_START, ROOT_SIZE))
    table = b"".join(
        struct.pack("<4xB3xII", kind, start // 512, size // 512) for kind, start, size in entries
    )
    with (base := folder / "base.img").open("wb") as file:
        file.write(bytes(440) + DISK_ID + bytes(2) + table.ljust(64, b"\0") + b"\x55\xaa")
        file.truncate(ROOT_START + ROOT_SIZE)
    call("mformat", "-i", f"{base}@@{BOOT_START}", "-T", (ROOT_START - BOOT_START) // 512, "::")
    call("mcopy", "-i", f"{base}@@{BOOT_START}", "-s", *boot.iterdir(), "::")
    call("mke2fs", "-qFt", "ext4", "-E", f"offset={ROOT_START}", "-d", tree, base, f"{ROOT_SIZE // 1024}k")
    return base


def files_in(image, folder):
    """By their names on the Pi: each file's bytes, each link's target, and None for a folder."""
    folder.mkdir()
    call("e2fsck", "-fn", f"{image}?offset={ROOT_START}")
    call("debugfs", "-R", f"rdump / {folder}", f"{image}?offset={ROOT_START}")
    call("mcopy", "-i", f"{image}@@{BOOT_START}", "-s", "::", folder / "boot/firmware")
    return {f"/{path.relative_to(folder)}": _content(path) for path in folder.rglob("*")}


def _content(path: Path):
    return path.readlink() if path.is_symlink() else None if path.is_dir() else path.read_bytes()
