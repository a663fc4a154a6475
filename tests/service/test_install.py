"""install and uninstall, on a stand-in Pi's file tree."""

import os
import shutil
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.service.boot_config import with_our_lines, without_our_lines
from tests.command import ROOT, Running, complaint, liars_table
from tests.stand_ins.pi_files import FRESH_BOOT_CONFIG, write

CONFIG, BOOT, UNIT = (
    "etc/liars-table/table.toml",
    "boot/firmware/config.txt",
    "etc/systemd/system/liars-table.service",
)


@pytest.fixture
def fresh(a_pi):
    (a_pi / "etc/udev/rules.d").mkdir(parents=True)
    return write(a_pi, {BOOT: FRESH_BOOT_CONFIG})


def contents(root):
    def content(path):
        return os.readlink(path) if path.is_symlink() else None if path.is_dir() else path.read_bytes()  # noqa: PTH115

    return {str(path.relative_to(root)): (content(path), path.lstat().st_mode) for path in root.rglob("*")}


def run(command, root, *options):
    done = liars_table(command, "--root", root, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_installed_twice_and_uninstalled_the_tree_is_as_it_was_but_for_the_config_and_the_state(fresh):
    before = contents(fresh)
    plan = run("install", fresh, "--dry-run")
    assert contents(fresh) == before
    assert plan.splitlines()[1:] == run("install", fresh).splitlines()[1:-2]
    assert (fresh / f"{BOOT}.before-liars-table").read_text() == FRESH_BOOT_CONFIG
    write(fresh, {CONFIG: "mine", "var/lib/liars-table/table.sqlite3": "cards"})
    installed = contents(fresh)
    assert "nothing to change" in run("install", fresh)
    run("uninstall", fresh, "--dry-run")
    assert contents(fresh) == installed
    run("uninstall", fresh)
    kept = (
        CONFIG,
        "etc/liars-table",
        "var",
        "var/lib",
        "var/lib/liars-table",
        "var/lib/liars-table/table.sqlite3",
    )
    assert contents(fresh) == before | {name: installed[name] for name in kept}
    assert "nothing to change" in run("uninstall", fresh)


def test_what_is_installed_starts_at_boot_with_i2c_and_pwm_on(fresh):
    run("install", fresh)
    assert (fresh / UNIT).read_bytes() == (ROOT / "systemd/liars-table.service").read_bytes()
    assert (
        str((fresh / "etc/systemd/system/multi-user.target.wants/liars-table.service").readlink())
        == f"/{UNIT}"
    )
    assert os.access(fresh / "usr/local/bin/liars-table", os.X_OK)
    lines = [line for line in (fresh / BOOT).read_text().splitlines() if line[:1] not in ("#", "")]
    assert "dtparam=audio=on" not in lines
    assert lines[-5:] == [
        "[all]",
        "dtoverlay=",
        "dtparam=i2c_arm=on",
        "dtparam=audio=off",
        "dtoverlay=pwm,pin=12,func=4",
    ]


def test_the_starting_config_has_no_readers_and_boots_into_the_lobby(fresh):
    run("install", fresh)
    text = (fresh / CONFIG).read_text()
    assert [list(seat) for seat in tomllib.loads(text)["seat"]] == [["name"]] * 4
    assert liars_table("check", "--config", fresh / CONFIG).returncode == 0
    (fresh / CONFIG).write_text(text.replace('"pi"', '"simulated"'))
    with Running(["run", "--config", fresh / CONFIG, "--state", fresh / "state", "--console"]) as table:
        assert table.asked_to("lobby") == [1, 2, 3, 4]


def test_the_builders_own_changes_outlast_it(fresh):
    write(fresh, {UNIT: "an older unit"})
    run("install", fresh)
    write(fresh, {UNIT: "ours, edited", BOOT: (fresh / BOOT).read_text() + "gpu_mem=16\n"})
    run("install", fresh)
    run("uninstall", fresh)
    assert (fresh / BOOT).read_text() == FRESH_BOOT_CONFIG + "gpu_mem=16\n"
    assert {path.read_text() for path in (fresh / UNIT).parent.iterdir()} == {"an older unit", "ours, edited"}


LINES = st.sampled_from(["dtparam=audio=on", " dtparam=i2c_arm=off ", "[pi4]", "", "# \xe9", "dtoverlay=pwm"])


@given(st.lists(LINES), st.sampled_from(["\n", "\r\n"]))
def test_any_boot_config_is_given_back_byte_for_byte(lines, newline):
    edited = with_our_lines(text := newline.join(lines))
    assert (with_our_lines(edited), without_our_lines(edited)) == (edited, text)
    assert without_our_lines(edited + "last").splitlines()[-1] == "last"


@pytest.mark.parametrize("end", ["# liars-table: end\n", ""])
def test_a_line_that_was_typed_into_our_block_is_kept(end):
    edited = with_our_lines("a=1\n").replace("# liars-table: end\n", f"enable_uart=1\n{end}")
    assert without_our_lines(with_our_lines(edited)) == "a=1\n\n[all]\nenable_uart=1\n"


def test_installing_again_makes_up_for_a_lost_manifest(fresh):
    run("install", fresh)
    (fresh / "etc/liars-table/installed.json").unlink()
    run("install", fresh)
    run("uninstall", fresh)
    assert not [*fresh.rglob("liars-table.service"), *fresh.rglob("*.rules")]


def test_a_link_out_of_the_tree_is_not_followed(fresh, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    shutil.rmtree(fresh / "etc/udev")
    (fresh / "etc/udev").symlink_to(tmp_path / "elsewhere")
    assert "leads out of" in complaint(liars_table("install", "--root", fresh))
    assert not [*(tmp_path / "elsewhere").iterdir(), *(fresh / "etc").glob("systemd")]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    files = [file for top in ("engine", "hardware", "firmware_host") for file in (ROOT / top).rglob("*.py")]
    found = {".".join(file.parent.relative_to(ROOT).parts) for file in files}
    assert set(listed) == found | {
        "firmware_host.systemd",
        "firmware_host.web.static",
        "firmware_host.wiring",
    }
