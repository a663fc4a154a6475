"""The table's image, made by the project's own command from the stand-in for Raspberry Pi OS Lite."""

import shutil
import sys
from functools import cache
from pathlib import Path

from rig import CHECKOUT, IN_A_HURRY
from rig.build import source
from rig.build.cache import in_a_hurry, run, stage
from rig.build.lite import lite
from rig.build.supplies import supplies
from rig.card import Card


@cache
def image() -> Path:
    def build(folder: Path) -> None:
        options = ("--output", folder, "--no-xz", "--bind", f"{supplies()}:/srv/supplies")
        said = run(sys.executable, "-B", "-m", "kit.image", lite(), *options, cwd=CHECKOUT)
        (folder / "install.log").write_text(said)

    made = in_a_hurry("image") or stage(
        "image", (lite().parent.name, supplies().name, *source.inputs(*source.PROGRAM, "kit/image")), build
    )
    return made / "liars-table.img"


def new_card(folder: Path) -> Card:
    card = Card.written(image(), folder)
    if IN_A_HURRY:
        with card.root() as root:
            _bring_up_to_date(root)
    return card


def _bring_up_to_date(root: Path) -> None:
    """Copies the program's files and its units over the image's, where they differ."""
    [installed] = root.glob("opt/liars-table/lib/*/site-packages")
    copies = {installed / file: file for file in source.files(*source.PACKAGES)}
    for file in source.files("systemd"):
        copies[installed / "firmware_host" / file] = file
        if (unit := root / "etc/systemd/system" / Path(file).name).exists():
            copies[unit] = file
    changed = []
    for copy, file in copies.items():
        if not copy.exists() or copy.read_bytes() != (CHECKOUT / file).read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(CHECKOUT / file, copy)
            changed += [f"/{copy.relative_to(root)}"] if copy.suffix == ".py" else []
    if changed:
        run("chroot", root, "/usr/bin/python3", "-m", "py_compile", *changed)
