"""The steps from a base to the image and its manifest."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from kit.image import CLONE, MIB, NAME, CannotMake, boot_partition, chroot, disk, manifest, programs

ROOM = 768 * MIB  # for what is installed, with enough over for a boot that has not yet grown the card


def make_image(
    base: Path,
    output: Path,
    *,
    compress: bool = True,
    url: str | None = None,
    binds: Mapping[str, Path] | None = None,
    environment: Mapping[str, str] | None = None,
    clone: Path = CLONE,
    room: int = ROOM,
) -> Path:
    """Returns the image. `binds` gives, for a place in the chroot, the folder to be seen there."""
    output = output.resolve()
    image = output / f"{NAME}.img{'.xz' if compress else ''}"
    folders = {place: folder.resolve() for place, folder in (binds or {}).items()}
    partitions = disk.partitions_of(base)
    _require_a_fit_machine(base, image, folders)
    output.mkdir(parents=True, exist_ok=True)
    _require_space(output, partitions.root_start + 2 * (partitions.root_size + room))

    with tempfile.TemporaryDirectory(prefix=f".{NAME}-", dir=output) as folder:
        work = Path(folder)
        _say(f"Unpacking {base}")
        parts = disk.unpack(base, partitions, work)
        disk.make_room(parts, room)
        with boot_partition.carried_out(parts, boot := work / "boot"):
            chroot.install(chroot.Job(parts.root, boot, clone.resolve(), folders, environment or {}), work)
        _say(f"Writing {image}")
        disk.join(parts, plain := work / f"{NAME}.img")
        parts.root.unlink()
        written = download = manifest.measured(plain)
        if compress:
            programs.run("xz", "--threads=0", plain)
            download = manifest.measured(work / image.name)
        text = manifest.manifest(url or image.as_uri(), written, download, manifest.init_format(boot))
        (work / image.name).replace(image)
        (output / f"{NAME}{manifest.SUFFIX}").write_text(text)
    return image


def _require_a_fit_machine(base: Path, image: Path, binds: Mapping[str, Path]) -> None:
    if os.geteuid():
        raise CannotMake("only root may mount the image. Run this again with sudo.")
    programs.require_them()
    if image.exists() and image.samefile(base):
        raise CannotMake(f"the new image would replace {base}. Name another folder with --output.")
    for folder in binds.values():
        if not folder.is_dir():
            raise CannotMake(f"there is no folder {folder} to bind. Check its name.")


def _require_space(output: Path, needed: int) -> None:
    if (free := shutil.disk_usage(output).free) < needed:
        raise CannotMake(
            f"the work needs {needed // MIB} MiB in {output}, which has {free // MIB} MiB free. "
            "Make room there, or name another folder with --output."
        )


def _say(words: str) -> None:
    print(words, flush=True)
