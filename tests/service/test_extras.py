"""What install.sh asks of apt and pip. A copy of it runs, with stand-ins for those and for the Pi's files."""

import os
import subprocess

import pytest

from firmware_host.outputs.system_fonts import PACKAGES
from tests.command import ROOT


def install(folder, *extras, installed=()):
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "config.txt"):
        (folder / name).touch()
    for name in ("docs", "engine", "firmware_host", "hardware", "systemd", "wiring", "venv/bin"):
        (folder / name).mkdir(parents=True)
    for name in installed:
        (folder / "venv/lib/python3.13/site-packages" / name).mkdir(parents=True)
    stand_ins = dict.fromkeys(("apt-get", "pip"), 'echo "$@"') | {"dpkg": "echo arm64", "id": "echo 0"}
    for name, script in (stand_ins | {"python3": "", "liars-table": 'echo liars-table "$@"'}).items():
        (folder / "venv/bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "venv/bin" / name).chmod(0o755)
    script = (ROOT / "install.sh").read_text().replace("/opt/liars-table", f"{folder}/venv")
    script = script.replace("/boot/firmware", str(folder)).replace("/usr/bin/python3", "python3")
    (folder / "install.sh").write_text(script)
    path = {"PATH": f"{folder}/venv/bin:{os.environ['PATH']}"}
    return subprocess.run(
        ["/bin/sh", folder / "install.sh", *extras], env=path, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("extras", "installed", "for_pip", "has_sound"),
    [
        ((), (), "", False),
        (("espeak",), (), "", True),
        (("mqtt",), (), "mqtt]", False),
        (("mqtt",), ("piper",), "mqtt,voice]", True),
    ],
)
def test_extras_are_installed_and_an_upgrade_keeps_them(tmp_path, extras, installed, for_pip, has_sound):
    done = install(tmp_path, *extras, installed=installed)
    apt, pip = (line for line in done.stdout.splitlines() if line.startswith("install "))
    assert (apt.endswith("espeak-ng alsa-utils"), pip.partition("[")[2]) == (has_sound, for_pip)


@pytest.mark.parametrize(
    ("words", "packages", "for_pip", "options"),
    [
        ((), set(), "", set()),
        (("wifi", "kit"), {"dnsmasq-base", "iw"}, "", {"--wifi", "--kit"}),
        (("image",), {"dnsmasq-base", "iw", "espeak-ng", "alsa-utils"}, "mqtt]", {"--wifi", "--image"}),
    ],
)
def test_the_wifi_comes_only_when_asked_for_and_the_image_has_all(
    tmp_path, words, packages, for_pip, options
):
    *_, apt, _, pip, ours = install(tmp_path, *words).stdout.splitlines()
    assert set(apt.split()[3:]) - {"python3-venv", "python3-lgpio", *PACKAGES} == packages
    assert (pip.partition("[")[2], set(ours.split()[2:])) == (for_pip, options)


def test_the_fonts_that_the_table_would_ask_for_are_installed(tmp_path):
    assert set(PACKAGES) <= set(install(tmp_path).stdout.split())


def test_an_unknown_extra_is_refused_before_anything_is_installed(tmp_path):
    done = install(tmp_path, "mqqt")
    assert (done.returncode, done.stdout, "mqtt, voice and espeak" in done.stderr) == (2, "", True)
