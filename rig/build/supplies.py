"""What `install.sh` would fetch from the network: wheels for arm64, packages, and the Pi's python3-lgpio.

`broker` has mosquitto, unpacked, so that a scenario can run it without installing it on the table.
"""

import hashlib
import shutil
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path

from firmware_host.outputs.system_fonts import PACKAGES
from rig import CHECKOUT
from rig.build import debian
from rig.build.cache import in_a_hurry, run, stage
from rig.build.tools import CROSS, in_the_tools, tools

_CONSTRAINTS = CHECKOUT / "constraints.txt"
_PLATFORMS = ("manylinux_2_28", "manylinux_2_27", "manylinux2014")
_FOR_THE_IMAGE = ("espeak-ng", "alsa-utils", "dnsmasq-base", "iw")
_OF_THE_RELEASE = "font-roboto==0.0.1"  # which the release that an upgrade starts from needs

_CONTROL = """\
Package: python3-lgpio
Version: 0.2.2
Architecture: arm64
Maintainer: Liar's Table <root@localhost>
Depends: python3
Description: lgpio, built from its source on PyPI
"""


@cache
def supplies() -> Path:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    needs = [*project["project"]["dependencies"], *project["build-system"]["requires"], "wheel"]
    needs += project["project"]["optional-dependencies"]["mqtt"]

    def build(folder: Path) -> None:
        for_the_guest = [f"--platform={platform}_aarch64" for platform in _PLATFORMS]
        for_the_guest += ["--only-binary=:all:", f"--python-version={debian.PYTHON}"]
        _download(folder / "wheels", *for_the_guest, *needs)
        _download(folder / "wheels", "--no-deps", _OF_THE_RELEASE)
        _package_lgpio(folder / "apt")
        _add_debians(folder / "apt")
        _unpack_the_broker(folder / "broker")
        (folder / "apt/Packages").write_text("\n".join(map(_entry, sorted(folder.glob("apt/*.deb")))))

    inputs = (tools().parent.name, Path(__file__), _CONSTRAINTS, *needs, *PACKAGES)
    return in_a_hurry("supplies") or stage("supplies", inputs, build)


def _download(folder: Path, *words: str) -> None:
    run(sys.executable, "-m", "pip", "download", "--dest", folder, "--constraint", _CONSTRAINTS, *words)


def _package_lgpio(repository: Path) -> None:
    """Debian has none."""
    work = tools() / "tmp/lgpio"
    shutil.rmtree(work, ignore_errors=True)
    _download(work, "--no-deps", "--no-binary=lgpio", "lgpio")
    run("tar", "--extract", "--strip-components=1", "--file", *work.glob("*.tar.gz"), cwd=work)
    (work / "package/DEBIAN").mkdir(parents=True)
    (work / "package/DEBIAN/control").write_text(_CONTROL)
    in_the_tools(f"""
        cd /tmp/lgpio
        swig -python -Isrc lgpio.i
        {CROSS}gcc-14 -w -O2 -shared -fPIC -pthread -o _lgpio.so lgpio_wrap.c src/lg*.c src/rgpiod.c \
            -Isrc -I/usr/src/python-headers -I/usr/src/python-headers/python{debian.PYTHON}
        install -D -m644 -t package/usr/lib/python3/dist-packages _lgpio.so lgpio.py
    """)
    repository.mkdir()
    run("dpkg-deb", "--build", work / "package", repository / "python3-lgpio.deb")


def _add_debians(repository: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        debian.fetch(Path(work), *PACKAGES, *_FOR_THE_IMAGE)
        for package in debian.beyond_the_system(Path(work)):
            shutil.copy(package, repository / f"{package.name.split('_')[0]}.deb")


def _unpack_the_broker(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        debian.fetch(Path(work), "mosquitto", "mosquitto-clients")
        for package in debian.beyond_the_system(Path(work)):
            run("dpkg-deb", "--extract", package, folder)


def _entry(package: Path) -> str:
    """For apt's index."""
    content = package.read_bytes()
    return (
        f"{run('dpkg-deb', '--field', package).rstrip()}\nFilename: ./{package.name}\n"
        f"Size: {len(content)}\nSHA256: {hashlib.sha256(content).hexdigest()}\n"
    )
