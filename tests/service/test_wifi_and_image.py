"""install with --wifi and with --image, on a stand-in Pi's file tree."""

import tomllib

import pytest
from click.testing import CliRunner

from firmware_host import Fault
from firmware_host.cli import install as command
from firmware_host.service import install as steps
from firmware_host.service.tree import Tree
from tests.command import ROOT, complaint, liars_table
from tests.service.test_install import BOOT, CONFIG, TWO_SEATS, contents, run
from tests.stand_ins.pi_files import STOCK_BOOT_CONFIG, write

MARK, IMAGE, TEXT = "etc/liars-table/own-wifi", "etc/liars-table/image", "boot/firmware/liars-table.txt"
STARTS_NETWORK_MANAGER = "etc/systemd/system/multi-user.target.wants/NetworkManager.service"
NETWORKS = "etc/NetworkManager/system-connections"
OFFER = "./install.sh wifi"
ADDRESS = "boot/firmware/liars-table-address.txt"


@pytest.fixture
def pi(a_pi):
    return write(
        a_pi, {BOOT: STOCK_BOOT_CONFIG, STARTS_NETWORK_MANAGER: "", f"{NETWORKS}/home.nmconnection": ""}
    )


def test_a_plain_install_has_the_helper_and_offers_the_wifi_but_does_not_take_it(pi):
    assert OFFER in run("install", pi)
    assert [name for name in (MARK, IMAGE, TEXT) if (pi / name).exists()] == []
    socket = (pi / "etc/systemd/system/sockets.target.wants/liars-table-helper.socket").readlink()
    for unit in (socket, socket.with_name("liars-table-helper@.service")):
        assert (pi / unit.relative_to("/")).read_bytes() == (ROOT / "systemd" / unit.name).read_bytes()


def test_an_upgrade_keeps_the_wifi_and_what_was_typed_until_the_mark_is_removed(pi):
    run("install", pi, "--wifi")
    assert (pi / TEXT).read_bytes() == (ROOT / "systemd/liars-table.txt").read_bytes()
    assert "not yet said" in (pi / ADDRESS).read_text()
    write(pi, {TEXT: "wifi = Home", ADDRESS: "How to reach it"})
    said = run("install", pi)
    assert ("nothing to change" in said, OFFER in said, (pi / MARK).exists()) == (True, False, True)
    (pi / MARK).unlink()
    assert (OFFER in run("install", pi), (pi / MARK).exists()) == (True, False)


def test_uninstalling_leaves_no_password_of_ours_and_the_pis_own_networks(pi):
    before = contents(pi)
    run("install", pi, "--wifi", "--image")
    left = (f"{NETWORKS}/liars-table-1.nmconnection", f"{TEXT}.rtf", ADDRESS)
    run("uninstall", write(pi, dict.fromkeys(left, "a password")))
    assert contents(pi).keys() == {*before, CONFIG, "etc/liars-table"}


def test_without_network_manager_the_wifi_is_refused_and_nothing_is_changed(pi):
    (pi / STARTS_NETWORK_MANAGER).unlink()
    before = contents(pi)
    assert "needs NetworkManager" in complaint(liars_table("install", "--root", pi, "--wifi"))
    assert contents(pi) == before


def test_the_image_is_ready_for_the_kit_follows_a_written_config_and_falls_back_on_its_own(pi):
    run("install", pi, "--wifi", "--image")
    as_made = contents(pi)
    assert tomllib.loads((pi / CONFIG).read_text()) == {"board": "auto"}
    assert "dtoverlay=i2c-gpio,bus=8" in (pi / BOOT).read_text()
    assert "nothing to change" in run("install", pi)
    run("install", write(pi, {CONFIG: TWO_SEATS.format("")}))
    assert "i2c-gpio" not in (pi / BOOT).read_text()
    (pi / CONFIG).unlink()
    run("install", pi)
    assert [contents(pi)[name] for name in (CONFIG, BOOT, MARK, IMAGE)] == [
        as_made[name] for name in (CONFIG, BOOT, MARK, IMAGE)
    ]


@pytest.mark.linux
def test_in_the_image_the_user_is_made_and_nothing_is_started(pi, monkeypatch):
    monkeypatch.setattr(command, "Tree", lambda _: Tree(pi))

    def programs(*options):
        plan = CliRunner().invoke(command.install, ["--dry-run", *options]).output
        return {line.split()[1] for line in plan.splitlines() if line.startswith("  run ")}

    assert programs("--wifi", "--image") == {"systemd-sysusers"}
    assert programs() >= {"systemd-sysusers", "systemctl"}


def test_a_running_pi_is_not_made_into_an_image(pi):
    (pi / "run/systemd/system").mkdir(parents=True)
    with pytest.raises(Fault, match="this system is running"):
        steps.refuse_an_unfit_system(Tree(pi), image=True)
