"""Runs a command beside KiCad 9 and ngspice, in a Debian 13 of their own, so that any Debian will do.

The command sees a copy of the checkout. With --keep, the files that it changes are copied back.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from rig import CHECKOUT, RigError
from rig.build import debian
from rig.build.cache import run, stage

_PACKAGES = (
    *("kicad", "kicad-footprints", "kicad-symbols", "kicad-packages3d", "ngspice", "faketime"),
    *("python3-msgspec", "python3-pil", "python3-scipy", "python3-sexpdata", "python3-shapely"),
    *("python3-click", "fonts-dejavu-core"),
)
# Of KiCad's 5 GB of 3D models, only these are unpacked.
_MODELS = (
    *("Buzzer_Beeper*/*PS1240", "Capacitor_SMD*/C_0805"),
    *("Capacitor_THT*/CP_Radial_D8", "Connector_IDC*/*2x08", "Connector_Pin*2.54mm*/*[12]x[02][0234]_"),
    *("LED_THT*/LED_D5.0mm", "Package_SO*/*SO[IP]", "Package_TO_SOT_SMD*/SOT-23", "Resistor_SMD*/R_"),
)
_COPIED = ("kit", "hardware")


def root() -> Path:
    def build(folder: Path) -> None:
        options = ["force-unsafe-io", "path-exclude=/usr/share/doc/*", "path-exclude=*.3dshapes/*"]
        options += [f"path-include=/usr/share/kicad/3dmodels/{model}*.step" for model in _MODELS]
        run(
            *("mmdebstrap", "--mode=root", "--variant=apt", f"--include={','.join(_PACKAGES)}"),
            *(f"--dpkgopt={option}" for option in options),
            *(debian.SUITE, folder / "root", debian.source()),
        )

    return stage("kicad", (debian.SUITE, *_PACKAGES, *_MODELS), build) / "root"


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.option("--keep", is_flag=True)
@click.argument("command", nargs=-1, required=True)
def main(keep: bool, command: tuple[str, ...]) -> None:
    try:
        tools = root()
    except RigError as error:
        raise click.ClickException(f"The kit's tools could not be installed: {error}") from None
    with tempfile.TemporaryDirectory(dir=tools / "tmp") as work:
        for folder in _COPIED:
            shutil.copytree(CHECKOUT / folder, Path(work, folder))
        # KiCad finds its libraries through these lists, which only its window would set up.
        shutil.copytree(tools / "usr/share/kicad/template", Path(work, ".config/kicad/9.0"))
        began = time.time()
        inside = f"/{Path(work).relative_to(tools)}"
        settings = (f"HOME={inside}", "PATH=/usr/bin", "LANG=C.UTF-8", "PYTHONDONTWRITEBYTECODE=1")
        done = subprocess.run(["chroot", tools, "env", "-i", "-C", inside, *settings, *command], check=False)
        for file in (file for folder in _COPIED for file in Path(work, folder).rglob("*")) if keep else ():
            if file.is_file() and file.stat().st_mtime > began:
                (target := CHECKOUT / file.relative_to(work)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, target)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
