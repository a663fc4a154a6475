"""Runs `install.sh image` in the image's system.

That happens in a process with mounts, processes and a hostname of its own. However it ends, the kernel then
ends all that it started, takes its mounts away, and frees its loop device.
"""

import errno
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kit.image import CLONE, GET_A_BASE, NAME, CannotMake, first_boot, identity
from kit.image.programs import run
from kit.image.system import System

_APART = (
    "setpriv",
    "--pdeathsig=KILL",
    "unshare",
    "--mount",
    "--pid",
    "--uts",
    "--kill-child",
    "--mount-proc",
)
_CLONE = "/run/clone"
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
_LINKS = {"fd": "/proc/self/fd", "ptmx": "pts/ptmx", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2"}
# The install gets copies of these, so what it writes there never reaches the image.
_COPIED = ("/root", "/tmp", "/var/tmp", "/var/log", "/var/cache/apt", "/var/lib/apt/lists")
_OLD_COPIES = (
    "/etc/passwd-",
    "/etc/group-",
    "/etc/*shadow-",
    "/var/cache/debconf/*-old",
    "/var/lib/dpkg/*-old",
)
_ENVIRONMENT = {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LC_ALL": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
    "SYSTEMD_OFFLINE": "1",
}


@dataclass(frozen=True)
class Job:
    root: Path  # the file that holds the root file system
    boot: Path  # a folder with the boot partition's files
    clone: Path
    binds: Mapping[str, Path]
    environment: Mapping[str, str]


def install(job: Job, work: Path) -> None:
    (work / "job").write_bytes(pickle.dumps(job))
    if subprocess.run([*_APART, "true"], capture_output=True).returncode:
        raise CannotMake("this root may not make namespaces. If it is in a container, make that privileged.")
    program = "import sys, pathlib, kit.image.chroot as c; c.carry_out(pathlib.Path(sys.argv[1]))"
    done = subprocess.run(
        [*_APART, sys.executable, "-Bc", program, work], cwd=CLONE, stdin=subprocess.DEVNULL
    )
    if (work / "refusal").exists():
        raise CannotMake((work / "refusal").read_text())
    if done.returncode:
        raise CannotMake("the install was cut short. The lines above may say why.")


def carry_out(work: Path) -> None:
    """The first process of the namespaces."""
    os.umask(0o022)
    socket.sethostname(NAME)
    try:
        _install(pickle.loads((work / "job").read_bytes()), work)
    except (CannotMake, OSError) as error:
        (work / "refusal").write_text(str(error))


def _install(job: Job, work: Path) -> None:
    system = System(work / "system")
    system.root.mkdir()
    run("mount", "-t", "ext4", "-o", "loop,noatime", job.root, system.root)
    system.require_64_bits()
    run("mount", "--bind", job.boot, system.folder("/boot/firmware"))
    if signs := list(identity.signs_of_use(system)):
        raise CannotMake(
            f"the base has been used: it has {signs[0]}, which every card would share. {GET_A_BASE}"
        )
    if system.glob(f"/etc/{NAME}"):
        raise CannotMake(f"the base has the table on it already, with a config of its own. {GET_A_BASE}")
    with _ready_to_run(system, job, work):
        _run_the_script(system, job.environment)
    first_boot.set_the_hostname(system)
    first_boot.keep_cloud_init_off_the_header(system)
    identity.remove_keys_and_seeds(system)
    for name in (name for pattern in _OLD_COPIES for name in system.glob(pattern)):
        system.at(name).unlink()
    if signs := list(identity.signs_of_use(system)):
        raise CannotMake(f"the install left {signs[0]}, which every card would share. Mend install.sh.")


@contextmanager
def _ready_to_run(system: System, job: Job, work: Path) -> Iterator[None]:
    resolver = Path("/etc/resolv.conf")
    with ExitStack() as undo:

        def mount(name: str, *words: str | Path) -> Path:
            place = system.folder(name)
            for missing in [folder for folder in (*reversed(place.parents), place) if not folder.exists()]:
                missing.mkdir()
                undo.callback(missing.rmdir)
            run("mount", *words, place)
            undo.callback(run, "umount", "--lazy", place)
            return place

        mount("/proc", "-t", "proc", "proc")
        mount("/run", "-t", "tmpfs", "-o", "mode=755", "run")
        _make_devices(mount("/dev", "-t", "tmpfs", "-o", "mode=755", "dev"))
        for number, name in enumerate(name for name in _COPIED if system.folder(name).is_dir()):
            run("cp", "-a", system.folder(name), work / f"copy-{number}")
            mount(name, "--bind", work / f"copy-{number}")
        for name, folder in {_CLONE: job.clone, **job.binds}.items():
            mount(name, "--bind", "-o", "ro", folder)

        undo.enter_context(system.lent(str(resolver), resolver.read_text() if resolver.is_file() else ""))
        undo.enter_context(system.lent("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n", 0o755))  # no service
        # An upgrade of systemd would fill it in, and the first boot would not know that it is the first.
        undo.enter_context(system.lent("/etc/machine-id", ""))
        if system.folder("/etc/initramfs-tools").is_dir():
            # The initramfs grows the card at the first boot. One that was made here would suit this machine.
            undo.enter_context(
                system.lent("/etc/initramfs-tools/update-initramfs.conf", "update_initramfs=no\n")
            )
        yield


def _make_devices(dev: Path) -> None:
    """None of this machine's disks is among them."""
    for name in _DEVICES:
        (dev / name).touch()
        run("mount", "--bind", f"/dev/{name}", dev / name)
    for name, target in _LINKS.items():
        (dev / name).symlink_to(target)
    for name in ("pts", "shm"):
        (dev / name).mkdir()
    run("mount", "-t", "devpts", "-o", "newinstance,ptmxmode=666", "pts", dev / "pts")


def _run_the_script(system: System, environment: Mapping[str, str]) -> None:
    def enter() -> None:
        os.chroot(system.root)
        os.chdir("/")

    try:
        script = ["/bin/sh", f"{_CLONE}/install.sh", "image"]
        failed = subprocess.run(script, preexec_fn=enter, env={**_ENVIRONMENT, **environment}).returncode
    except OSError as error:
        if error.errno not in (errno.ENOEXEC, errno.ENOENT):
            raise
        raise CannotMake(
            "this machine cannot run the base's arm64 programs. Use an arm64 machine, "
            "or run: sudo apt install qemu-user-static binfmt-support"
        ) from None
    if failed:
        raise CannotMake("install.sh failed in the image. The lines above say why.")
