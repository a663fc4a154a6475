"""A stand-in for the image of Raspberry Pi OS Lite: the rig's Debian, with what bears on an appliance."""

import shutil
from functools import cache
from pathlib import Path

from rig import CHECKOUT
from rig.build import debian
from rig.build.cache import run, stage
from rig.build.system import new_system
from rig.build.tools import tool
from rig.card import BOOT, CARD, ROOT, SECTOR, Card

_GUEST = CHECKOUT / "rig/guest"
_PACKAGES = (
    *("network-manager", "wpasupplicant", "dnsmasq-base", "nftables", "iw", "rfkill", "wireless-regdb"),
    *("avahi-daemon", "openssh-server", "e2fsprogs", "dosfstools"),
)
_DISK_ID = "5eed1e55"
_PARTITIONS = f"label: dos\nlabel-id: 0x{_DISK_ID}\n8MiB,64MiB,c\n72MiB,,83\n"
_SIZE = 1200 << 20

_FILES = {
    "etc/fstab": "proc /proc proc defaults 0 0\n"
    f"PARTUUID={_DISK_ID}-01 /boot/firmware vfat defaults 0 2\n"
    f"PARTUUID={_DISK_ID}-02 / ext4 defaults,noatime 0 1",
    "etc/hosts": "127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi",
    "etc/machine-id": "uninitialized",
    # The radio is blocked twice over until somebody names a country.
    "etc/modprobe.d/rfkill_default.conf": "options rfkill default_state=0",
    "var/lib/NetworkManager/NetworkManager.state": "[main]\nWirelessEnabled=false",
    # A first boot would otherwise enable every unit that there is.
    "usr/lib/systemd/system-preset/00-as-shipped.preset": "ignore *",
}
# Only one kind of key, since an RSA key takes the guest half a minute.
_HOST_KEYS = """\
[Unit]
ConditionFirstBoot=yes
Wants=first-boot-complete.target
Before=first-boot-complete.target
[Service]
Type=oneshot
ExecStart=sh -c 'rm -f /etc/ssh/ssh_host_*; ssh-keygen -q -N "" -t ed25519 -f /etc/ssh/ssh_host_ed25519_key'
[Install]
WantedBy=multi-user.target
"""
_SET_UP = """
    printf '#!/bin/sh\\nexit 101\\n' > /usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d
    mkdir -p /etc/ssh; touch /etc/ssh/ssh_host_rsa_key
    apt-get install -y -qq --no-install-recommends -oDpkg::Options::=--force-unsafe-io /tmp/archives/*.deb
    systemctl disable systemd-networkd.service systemd-networkd.socket systemd-network-generator ssh
    systemctl enable regenerate_ssh_host_keys
    systemctl mask systemd-firstboot e2scrub_all.timer e2scrub_reap
    rm -rf /tmp/archives /usr/sbin/policy-rc.d /etc/ssh/ssh_host_* /var/lib/dbus/machine-id
    rm /etc/systemd/network/wired.network
"""


@cache
def lite() -> Path:
    """The image, which has never been booted."""
    return stage("lite", (new_system().name, Path(__file__)), _build) / CARD


def _build(folder: Path) -> None:
    card = Card(folder / CARD)
    _partition(card)
    with card.root() as root:
        (root / "usr/lib/systemd/system/regenerate_ssh_host_keys.service").write_text(_HOST_KEYS)
        _fetch(folder / "apt", root / "tmp/archives")
        run("mount", "-t", "proc", "proc", root / "proc")
        run("mount", "--bind", "/dev", root / "dev")
        variables = {"PATH": "/usr/sbin:/usr/bin", "DEBIAN_FRONTEND": "noninteractive"}
        run("chroot", root, "sh", "-ec", _SET_UP, env=variables)
        for name, text in _FILES.items():
            (root / name).write_text(text + "\n")


def _partition(card: Card) -> None:
    with card.file.open("wb") as file:
        file.truncate(_SIZE)
    run("sfdisk", "--quiet", card.file, input=_PARTITIONS)
    with card.partition(BOOT) as device:
        run("mkfs.vfat", "-F", "32", "-S", str(SECTOR), "-n", "bootfs", device)
    card.write("config.txt", (_GUEST / "config.txt").read_bytes())
    card.write("cmdline.txt", (_GUEST / "cmdline.txt").read_text().replace("00000000", _DISK_ID).encode())

    system = card.file.with_name("system.img")
    run(*tool("qemu-img"), "convert", "-O", "raw", new_system() / "root.qcow2", system)
    run("e2fsck", "-fp", system)
    run("resize2fs", system, f"{card.extent(ROOT)[1] // SECTOR}s")
    place = (f"seek={card.extent(ROOT)[0]}", "oflag=seek_bytes", "conv=notrunc,sparse")
    run("dd", f"if={system}", f"of={card.file}", "bs=1M", *place)
    system.unlink()


def _fetch(work: Path, to: Path) -> None:
    debian.fetch(work, *_PACKAGES)
    to.mkdir()
    for package in debian.beyond_the_system(work):
        shutil.copy(package, to / f"{package.name.split('_')[0]}.deb")
    shutil.rmtree(work)
