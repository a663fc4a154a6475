"""QEMU's command line for a Zero 2 W's core and memory."""

from pathlib import Path

from rig.build import kernel
from rig.build.tools import tool, tools

# A guest on a busy host may need minutes for what takes a Pi a second.
_PATIENT = ("systemd.default_device_timeout_sec=900", "systemd.default_timeout_start_sec=900")


def machine(*options: str) -> list[str]:
    return [
        *tool("qemu-system-aarch64"),
        *("-L", str(tools() / "usr/share/qemu"), "-M", ",".join(("virt", *options))),
        *("-cpu", "cortex-a53", "-m", "512", "-nodefaults", "-display", "none", "-no-reboot"),
    ]


def command(disk: Path, console: Path, *kernel_options: str, writes: Path | None = None) -> list[str]:
    """Each write to the disk is added to the file `writes`, in the format of Linux's dm-log-writes."""
    drive = f"file={disk},format={'qcow2' if disk.suffix == '.qcow2' else 'raw'}"
    if writes:
        writes.write_bytes(b"")
        drive = f"driver=blklogwrites,file.filename={disk},log.filename={writes}"
    return [
        *machine(),
        *("-kernel", str(kernel.image()), "-initrd", str(kernel.initramfs())),
        *("-append", " ".join(("quiet", "panic=-1", *_PATIENT, *kernel_options))),
        *("-chardev", f"file,id=console,path={console},append=on", "-serial", "chardev:console"),
        # What the guest has written is safe in the host's memory, even if QEMU is killed.
        *("-drive", f"{drive},if=virtio,cache=writeback,cache.no-flush=on"),
    ]
