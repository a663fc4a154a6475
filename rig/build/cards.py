"""The SD cards that scenarios start from: each is the one before it, after a boot in which it was changed."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from rig import CHECKOUT, furniture
from rig.build import kernel, source
from rig.build.cache import in_a_hurry, run, stage
from rig.build.supplies import supplies
from rig.build.system import new_system
from rig.pi import PiWithAClone
from rig.wiring import ByHand

#: The release that an upgrade starts from.
RELEASE = "3266477"

_PAPERS = ("README.md", "LICENSE", "wiring", "docs/players.md")  # a change to these needs no new install


@cache
def clone() -> Path:
    """What `install.sh` needs of the checkout, uncommitted changes included."""

    def copy(folder: Path) -> None:
        for file in source.files(*source.PROGRAM, *_PAPERS):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / file, folder / file)
        (folder / "md5sums").write_text(run("md5sum", *source.files(*source.PACKAGES), cwd=folder))

    return stage("clone", source.inputs(*source.PROGRAM), copy)


@cache
def installed() -> Path:
    """After `install.sh`, and a shut down."""

    def install(pi: PiWithAClone) -> None:
        (pi.folder / "install.log").write_text(pi.sh("/srv/clone/install.sh"))
        pi.shut_down()

    return in_a_hurry("installed") or _after("installed", new_system(), clone(), install)


@cache
def furnished() -> Path:
    """With its readers in the config, the pages on, and its cards enrolled. It is frozen in the lobby."""

    def furnish(pi: PiWithAClone) -> None:
        furniture.furnish(pi, furniture.config())
        pi.sh("systemctl start liars-table; sleep 20")  # its screens are drawn after it is ready
        pi.freeze()

    inputs = (furniture.config(), furniture.card_list(), kernel.initramfs().parent.name)
    return in_a_hurry("furnished") or _after("furnished", installed(), clone(), furnish, inputs)


@cache
def set_up_for_the_kit() -> Path:
    """After `install --kit`, with the seats named, the pages on, and its cards enrolled."""

    def set_up(pi: PiWithAClone) -> None:
        pi.sh("rm /etc/liars-table/table.toml; liars-table install --kit")
        furniture.furnish(pi, furniture.kit_config())
        pi.shut_down()

    inputs = furniture.kit_config(), furniture.card_list()
    return in_a_hurry("kit") or _after("kit", installed(), clone(), set_up, inputs)


def bring_up_to_date(pi: PiWithAClone) -> None:
    """Copies the Python files that have changed since the install over it."""
    pi.sh("""
        cd /srv/clone; packages=$(echo /opt/liars-table/lib/*/site-packages)
        changed=$(cd $packages; md5sum --quiet --check /srv/clone/md5sums 2> /dev/null | cut -d: -f1)
        if [ -n "$changed" ]; then
            cp --parents $changed $packages
            cd $packages; python3 -m compileall -q $changed
            systemctl restart liars-table
        fi
    """)


@cache
def released() -> Path:
    """The last release, installed and furnished."""

    settings = furniture.config(rules="")  # it has no spoken plays, and so no setting for them

    def install(pi: PiWithAClone) -> None:
        pi.sh("/srv/clone/install.sh")
        furniture.furnish(pi, settings)
        pi.shut_down()

    release = stage("release", [RELEASE], partial(source.check_out, RELEASE))
    return _after("released", new_system(), release, install, (settings, furniture.card_list()))


def _after(
    name: str, card: Path, program: Path, change: Callable[[PiWithAClone], None], inputs: Sequence[str] = ()
) -> Path:
    def build(folder: Path) -> None:
        with closing(PiWithAClone(folder, card, program, {}, ByHand())) as pi:
            pi.power_on()
            change(pi)

    # A card that was built again has the same name but other blocks, so its age counts too.
    base = f"{card.name} {(card / 'root.qcow2').stat().st_mtime_ns}"
    return stage(name, (base, program.name, supplies().name, *inputs), build)
