"""The commands in a network namespace, which has the kernel's own interfaces, routes and ports."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from tests.command import ROOT, Command, complaint, liars_table
from tests.web.networks import namespace


@pytest.fixture
def computer(namespaces):
    with namespace() as inside:
        yield inside


def address(state, *options):
    done = liars_table("address", "--state", state, "--json", *options)
    assert done.returncode == 0
    return json.loads(done.stdout), done.stderr


def host(state, *options):
    command = Command("host", "--state", state, "--port", state / "none", "--no-browser", *options)
    command.expect("Ctrl-C")
    return closing(command)


@pytest.mark.parametrize("name", ["wsl", "vpn", "hotspot", "no-ipv4"])
def test_the_address_on_networks_that_people_have_reported(computer, tmp_path, name):
    layout = (ROOT / "tests" / "inputs" / f"net-{name}.ip").read_text("utf-8")
    computer.ip(layout)
    found, warning = address(tmp_path)
    if right := re.search(r"# right: ([\d.]+)", layout):
        assert (found["pages"], found["other_addresses"], warning) == (f"http://{right[1]}:8080/", [], "")
    else:
        assert warning.startswith("warning: No phone can reach the table")


def test_dead_links_and_a_vpns_own_routes_count_for_nothing(computer, tmp_path):
    computer.plug_in("wlan0", "192.168.7.2/24", carrier=False)
    computer.plug_in("wlan1", "192.168.8.2/24")
    computer.plug_in("eth0", "10.1.0.5/24")
    computer.plug_in("eth1", "10.2.0.5/24")
    computer.ip(
        "link set wlan1 down",
        "route add default via 10.2.0.1 metric 100",
        "route add default via 10.1.0.1 table 52",
        "rule add table 52",
    )
    found, _ = address(tmp_path)
    assert found["pages"] == "http://10.2.0.5:8080/"
    assert found["other_addresses"] == [f"http://10.1.0.5:8080/join#{found['key']}"]


def test_the_code_follows_the_computer_to_a_campus_and_strangers_are_refused(computer, tmp_path):
    computer.plug_in("wlan0", "192.168.1.23/24")
    with host(tmp_path) as table:
        assert b"http://192.168.1.23:8080/join#" in table.shown
        computer.ip("address add 131.159.21.5/22 dev wlan0", "address del 192.168.1.23/24 dev wlan0")
        table.expect("open: http://131.159.21.5:8080/join#")
        assert computer.ask("127.0.0.1", "/api/invitation")[1]["address"] == address(tmp_path)[0]["address"]

        computer.ip("address add 131.159.20.7/32 dev lo", "address add 131.159.24.7/32 dev lo")
        assert computer.ask("131.159.21.5", "/join", source="131.159.20.7")[0] == 200
        assert computer.ask("131.159.21.5", "/join", source="131.159.24.7")[0] == 403
        table.expect("not on this computer's network")
        assert computer.ask("131.159.21.5", "/api/seats", source="131.159.20.7", key="lastweeks")[0] == 403
        table.expect("old or wrong key")
        advice = computer.ask("127.0.0.1", "/api/invitation?language=de")[1]["advice"]
        assert "Schlüssel" in advice["warning"]


def test_in_a_container_the_host_is_told_to_give_an_address_and_that_is_then_served(computer, tmp_path):
    computer.plug_in("eth0", "172.17.0.2/16")
    assert "inside a container" in address(tmp_path)[1]
    with host(tmp_path, "--address", "http://Laptop.example:9000/") as table:
        assert b"open: http://laptop.example:9000/join#" in table.shown
        assert b"must be forwarded" in table.shown
        assert b"container" not in table.shown.replace(bytes(tmp_path), b"")
        assert computer.ask("172.17.0.2", "/join", name="laptop.example:9000")[0] == 200
        assert computer.ask("172.17.0.2", "/join", name="other.example:9000")[0] == 403
        assert address(tmp_path)[0]["pages"] == "http://laptop.example:9000/"
        found, warning = address(tmp_path, "--address", "other.example")
        assert found["pages"] == "http://other.example:8080/"
        assert "started with that address too" in warning


def test_host_takes_another_port_and_keeps_to_it_unless_one_is_asked_for(computer, tmp_path):
    hold = "import socket, sys; held = socket.create_server(('127.0.0.1', 8080)); print(); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*computer.enter, sys.executable, "-uc", hold], **pipes) as other_program:
        other_program.stdout.readline()
        assert "in use" in complaint(liars_table("host", "--state", tmp_path, "--no-browser", "--web", 8080))
        with host(tmp_path) as table:
            assert b":8081/join#" in table.shown
            assert "already running" in complaint(liars_table("host", "--state", tmp_path, "--no-browser"))
    with host(tmp_path) as table:
        assert b":8081/join#" in table.shown
