"""install and uninstall, on a stand-in Pi's file tree."""

import grp
import os
import re
import shutil
import subprocess
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config import BadConfig, load_config
from firmware_host.service.boot_config import BootNeeds, with_our_lines, without_our_lines, written_for
from tests.command import ROOT, Running, complaint, liars_table
from tests.stand_ins.pi_files import FRESH_BOOT_CONFIG, write

CONFIG, BOOT, UNIT = (
    "etc/liars-table/table.toml",
    "boot/firmware/config.txt",
    "etc/systemd/system/liars-table.service",
)

TWO_SEATS = 'board = "pi"\n{}\n[[seat]]\n[[seat]]\n'
FIRST_RELEASES_BLOCK = """
# liars-table: begin
[all]
dtoverlay=
dtparam=i2c_arm=on
dtparam=audio=off
dtoverlay=pwm,pin=12,func=4
# liars-table: end
"""
BOTH_PWMS = "dtoverlay=pwm-2chan,pin=12,func=4,pin2=13,func2=4"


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
    assert plan.splitlines()[1:] == run("install", fresh).splitlines()[1:-4]
    assert (fresh / f"{BOOT}.before-liars-table").read_text() == FRESH_BOOT_CONFIG
    write(fresh, {CONFIG: TWO_SEATS.format("# mine"), "var/lib/liars-table/table.sqlite3": "cards"})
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
    assert lines[-6:] == [
        "[all]",
        "dtoverlay=",
        "dtparam=i2c_arm=on",
        "dtparam=audio=off",
        "core_freq_fixed=1",
        BOTH_PWMS,
    ]
    (journal,) = (fresh / "etc/systemd/journald.conf.d").iterdir()
    assert journal.name > "40-rpi-volatile-storage.conf"
    assert "\nStorage=persistent\nSystemMaxUse=" in journal.read_text()


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("i2c_khz = 400", ["dtparam=i2c_arm_baudrate=400000", BOTH_PWMS]),
        ("buzzer_pin = 26\nreset_pin = 13", ["dtoverlay=pwm,pin=12,func=4"]),
        ('servo_pwm = "software"', ["dtoverlay=pwm,pin=13,func=4"]),
        ('servo_pwm = "software"\nbuzzer_pin = 26\nreset_pin = 13', []),
    ],
)
def test_the_block_follows_a_change_of_config(fresh, keys, lines):
    run("install", fresh)
    write(fresh, {CONFIG: TWO_SEATS.format(keys)})
    run("install", fresh)
    assert (fresh / BOOT).read_text().partition("core_freq_fixed=1\n")[2].splitlines()[:-1] == lines
    run("uninstall", fresh)
    assert (fresh / BOOT).read_text() == FRESH_BOOT_CONFIG


def test_a_new_config_is_private_and_so_are_an_old_one_and_its_copies(fresh):
    run("install", fresh)
    assert (fresh / CONFIG).stat().st_mode & 0o777 == 0o640
    files = [fresh / CONFIG, shutil.copy(fresh / CONFIG, fresh / f"{CONFIG}~")]
    for file in files:
        file.chmod(0o644)
    assert f"make /{CONFIG} private" in run("install", fresh)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o640] * 2


@pytest.mark.parametrize("mode", [0o644, 0o600])
def test_as_the_service_starts_the_config_is_for_it_and_the_administrators_alone(fresh, mode):
    if os.geteuid() or not shutil.which("systemd-tmpfiles"):
        pytest.skip("needs root and systemd-tmpfiles: apt install systemd")
    run("install", fresh)
    (fresh / CONFIG).chmod(mode)
    service, sudo, guest = 990, grp.getgrnam("sudo").gr_gid, 1001
    write(
        fresh, {"etc/passwd": "root:x:0:0::/:\n", "etc/group": f"liars-table:x:{service}:\nsudo:x:{sudo}:\n"}
    )
    (line,) = re.findall(r"^ExecStartPre=-\+(.*)", (fresh / UNIT).read_text(), re.MULTILINE)
    *command, rules = line.split()
    subprocess.run([*command, f"--root={fresh}", f"{fresh}{rules}"], check=True)

    def reads(group):
        as_them = {"user": guest, "group": group, "extra_groups": [], "cwd": (fresh / CONFIG).parent}
        return not subprocess.run(["cat", "table.toml"], capture_output=True, **as_them).returncode

    assert [reads(group) for group in (service, sudo, guest)] == [True, True, False]


def test_a_user_who_may_not_read_the_config_is_told_to_use_sudo(fresh, monkeypatch):
    run("install", fresh)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(BadConfig, match="with sudo"):
        load_config(str(fresh / CONFIG))


def test_a_bad_config_is_warned_of_and_the_defaults_are_installed(fresh):
    done = liars_table("install", "--root", write(fresh, {CONFIG: "mine"}))
    assert (done.returncode, "not TOML" in done.stderr) == (0, True)
    assert BOTH_PWMS in (fresh / BOOT).read_text()


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
@pytest.mark.parametrize(
    ("lines", "clues"),
    [
        (["dtoverlay=pps-gpio,gpiopin=18"], ["takes GPIO 18 (pin 12), NEXT of seat 4."]),
        (["dtoverlay=hifiberry-dac"], ["GPIO 20 (pin 38), the green LED of seat 4; GPIO 21"]),
        (
            ["dtoverlay=pwm-2chan,pin=18,func=2,pin2=13,func2=4", "dtoverlay=gpio-shutdown,gpio_pin=12"],
            ["is a second PWM overlay", "takes GPIO 12 (pin 32), the servo."],
        ),
    ],
)
def test_a_line_that_takes_a_pin_is_named_and_the_install_goes_on(fresh, options, lines, clues):
    write(fresh, {BOOT: "\r\n".join(["\ufeff[all]", *lines])})
    done = liars_table("install", "--root", fresh, *options)
    assert (done.returncode, (fresh / UNIT).exists()) == (0, not options)
    for number, (line, clue, said) in enumerate(zip(lines, clues, done.stderr.splitlines(), strict=True), 2):
        assert said.startswith(f'warning: line {number} of /{BOOT}, "{line}"')
        assert clue in said


def test_a_named_line_cannot_act_on_the_terminal(fresh):
    write(fresh, {BOOT: "dtoverlay=w1-gpio # \x1b[2J"})
    assert "# \\x1b[2J" in liars_table("install", "--root", fresh).stderr


def test_a_32_bit_system_is_told_so_first(tmp_path):
    """Nothing else is on the path, so the script could not install."""
    write(tmp_path, {"dpkg": "#!/bin/sh\necho armhf\n", "dirname": "#!/bin/sh\necho .\n"})
    for command in tmp_path.iterdir():
        command.chmod(0o755)
    done = subprocess.run(
        ["/bin/sh", ROOT / "install.sh"], env={"PATH": tmp_path}, capture_output=True, text=True, check=False
    )
    assert complaint(done).startswith("The table needs 64-bit Raspberry Pi OS")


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
NEEDS = st.builds(
    BootNeeds,
    st.sampled_from([(), (12,), (13,), (12, 13)]),
    st.sampled_from([10, 100, 400]),
    second_bus=st.sampled_from([(), (8, 20, 21)]),
    uart=st.sampled_from([None, "PL011", "UART"]),
)


@given(st.lists(LINES), st.sampled_from(["\n", "\r\n"]), NEEDS, NEEDS)
def test_any_boot_config_is_given_back_byte_for_byte(lines, newline, first, second):
    edited = with_our_lines(with_our_lines(text := newline.join(lines), first), second)
    assert edited == with_our_lines(text, second) == with_our_lines(edited, second)
    assert (without_our_lines(edited), written_for(edited)) == (text, second)
    assert without_our_lines(edited + "last").splitlines()[-1] == "last"


def test_the_first_releases_block_is_replaced_where_it_stands():
    old = f"[cm5]\n{FIRST_RELEASES_BLOCK}gpu_mem=16\n"
    assert (
        with_our_lines(old, BootNeeds((12, 13)))
        == with_our_lines("[cm5]\n", BootNeeds((12, 13))) + "gpu_mem=16\n"
    )
    assert without_our_lines(old) == "[cm5]\ngpu_mem=16\n"


@pytest.mark.parametrize("block", [FIRST_RELEASES_BLOCK, with_our_lines("", BootNeeds((12, 13)))])
@pytest.mark.parametrize("line", ["enable_uart=1", "core_freq_fixed=1", "dtparam=i2c_arm_baudrate=400000"])
@pytest.mark.parametrize("end", ["# liars-table: end\n", ""])
def test_a_line_that_was_typed_into_our_block_is_kept(block, line, end):
    edited = "a=1\n" + block.replace("# liars-table: end\n", f"{line}\n{end}")
    for text in (edited, with_our_lines(edited, BootNeeds((12,), 400))):
        assert without_our_lines(text) == f"a=1\n\n[all]\n{line}\n"


def test_a_contrary_line_that_was_added_later_is_switched_off_too():
    edited = with_our_lines(with_our_lines("", BootNeeds((12,))) + "dtparam=audio=on\n", BootNeeds((12,)))
    assert edited.endswith("\n#liars-table: dtparam=audio=on\n")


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


def test_every_folder_of_source_is_a_package_and_so_goes_into_the_wheel():
    files = [file for top in ("engine", "hardware", "firmware_host") for file in (ROOT / top).rglob("*.py")]
    assert [file for file in files if not (file.parent / "__init__.py").exists()] == []
