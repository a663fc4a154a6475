"""The initramfs: the rig's drivers, Debian's modules that the table needs, and the agent."""

import lzma
import re
import shutil
from functools import cache
from pathlib import Path

from rig import CHECKOUT
from rig.build import debian
from rig.build.cache import run, stage
from rig.build.tools import CROSS, in_the_tools, tools

_DRIVERS, _GUEST = CHECKOUT / "rig/kernel", CHECKOUT / "rig/guest"
_SCRIPTS = [
    _GUEST / name
    for name in ("init", "agent", "agent.service", "first-boot", "radios", "radios.service", "lease")
]
_MODULES = (
    *("crc32c_generic", "ext4", "vfat", "nls_cp437", "nls_ascii", "autofs4", "binfmt_misc"),
    *("9p", "9pnet_virtio", "virtio_blk", "virtio_console", "virtio_net", "xhci_pci", "ftdi_sio", "i2c_dev"),
    *("usbhid", "hid_generic", "evdev", "snd_usb_audio"),
    *("mac80211_hwsim", "ccm", "gcm", "cmac", "ghash_generic", "crypto_null"),
    *("nft_chain_nat", "nft_nat", "nft_masq", "nft_ct", "nft_reject_ipv4"),
)


def image() -> Path:
    return debian.packages() / f"kernel/boot/vmlinuz-{debian.kernel_version()}"


@cache
def initramfs() -> Path:
    inputs: list[str | Path] = [tools().parent.name, Path(__file__), *sorted(_DRIVERS.iterdir()), *_SCRIPTS]
    return stage("initramfs", inputs, _build) / "initramfs"


def _build(folder: Path) -> None:
    version, work = debian.kernel_version(), tools() / "tmp/initramfs"
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(_DRIVERS, work / "drivers")
    modules = work / f"root/lib/modules/{version}"
    for name in ("bin", "dev", "proc", "disk", f"lib/modules/{version}/kernel"):
        (work / "root" / name).mkdir(parents=True)
    _copy_debians_modules(modules)
    for script in _SCRIPTS:
        shutil.copy(script, work / "root")
    run("dpkg-deb", "--extract", *debian.packages().glob("archives/busybox-static_*"), work / "busybox")
    in_the_tools(f"""
        cd /tmp/initramfs
        make -s -C /usr/src/linux-headers-{version} M=$PWD/drivers ARCH=arm64 CROSS_COMPILE={CROSS} modules
        {CROSS}strip --strip-debug drivers/*.ko
        cp drivers/*.ko root/lib/modules/{version}/kernel
        cp busybox/usr/bin/busybox root/bin
        depmod -b root {version}
        cd root && find . | cpio --create --format newc --quiet > ../initramfs
    """)
    shutil.move(work / "initramfs", folder)


def _copy_debians_modules(to: Path) -> None:
    """Each with those that it depends on. One that is not found is built into the kernel."""
    source = debian.packages() / "kernel/usr/lib/modules" / to.name
    files = {file.name.split(".")[0].replace("-", "_"): file for file in source.rglob("*.ko.xz")}
    for index in source.glob("modules.*"):
        shutil.copy(index, to)
    wanted = list(_MODULES)
    while wanted:
        if file := files.pop(name := wanted.pop().replace("-", "_"), None):
            (to / f"kernel/{name}.ko").write_bytes(module := lzma.decompress(file.read_bytes()))
            wanted += re.findall(rb"\0depends=([^\0]*)", module)[0].decode().split(",")
