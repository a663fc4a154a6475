"""QEMU, the cross compiler and the disk tools of the guest's own Debian release, in a folder of their own."""

from functools import cache
from pathlib import Path

from rig.build import debian
from rig.build.cache import run, stage

CROSS = "aarch64-linux-gnu-"

_PACKAGES = (
    *("qemu-system-arm", "qemu-utils", "device-tree-compiler", "kmod", "cpio"),
    *("gcc-14-aarch64-linux-gnu", "libc6-dev-arm64-cross", "make", "swig"),
)


@cache
def tools() -> Path:
    return stage("tools", (debian.packages().name, *_PACKAGES), _bootstrap) / "root"


def tool(name: str) -> list[str]:
    """The words that run one of them on the host, with its own libraries."""
    loader = next(tools().glob("usr/lib/*-linux-gnu/ld-linux*.so.*"))
    return [str(loader), "--library-path", str(loader.parent), str(tools() / "usr/bin" / name)]


def in_the_tools(script: str) -> str:
    """For what must find its helpers at their usual paths, as a compiler does."""
    return run("chroot", tools(), "sh", "-ec", script, env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})


def _bootstrap(folder: Path) -> None:
    kbuild = f"linux-kbuild-{debian.kernel_version().removesuffix('-arm64')}"
    run(
        *("mmdebstrap", "--mode=root", "--variant=essential", f"--include={','.join(_PACKAGES)},{kbuild}"),
        *("--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/doc/*"),
        *(debian.SUITE, folder / "root", debian.source()),
    )
    kernel = debian.packages() / "kernel"
    run("cp", "-al", *(kernel / "usr/src").iterdir(), folder / "root/usr/src")
    run("cp", "-al", kernel / "usr/include", folder / "root/usr/src/python-headers")
