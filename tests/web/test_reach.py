"""Which address goes into the code, and what the host is told."""

import pytest

from firmware_host.web import lookout as timing
from firmware_host.web import network
from firmware_host.web.lookout import Lookout
from firmware_host.web.reach import choose
from tests.web.networks import HOME, on

WIFI = "wlp2s0 192.168.1.23/24 default=600"


def offered(seen):
    """The code's address, and then the others. Their order in the system's list makes no difference."""
    reach = choose(seen)
    assert choose(seen._replace(links=seen.links[::-1])).host == reach.host
    assert reach.trouble is None
    return [reach.host, *(way.host for way in reach.others)]


@pytest.mark.parametrize(
    "other",
    [
        "wg0 10.66.0.2/32 tunnel default",
        "wg-home 192.168.2.5/24 default",
        "office 10.8.0.6/24 tunnel default=50",
        "tap0 10.8.0.6/24 default=50",
        "tailscale0 100.101.102.103/32 tunnel",
        "ztks5abcde 10.147.17.4/24",
        "wwan0 10.64.3.9/30 default=10",
        "docker0 172.17.0.1/16",
        "br-0123456789ab 192.168.16.1/20",
        "virbr0 192.168.122.1/24",
        "vmnet8 172.16.94.1/24",
        "vboxnet0 192.168.56.1/24",
        "cni0 10.42.0.1/24",
        "br1 10.0.3.1/24",
        "lo 10.255.255.254/32",
        "eth9 169.254.7.7/16",
    ],
)
@pytest.mark.parametrize("lan", ["wlan0 192.168.1.23/24", "eth0 10.0.0.23/24 default=100"])
def test_a_vpn_or_a_network_of_machines_is_passed_over(lan, other):
    assert offered(on(other, lan)) == [lan.split()[1].partition("/")[0]]


@pytest.mark.parametrize(
    "only",
    [
        "wlan0 10.0.0.23/8 default",
        "eth0 172.16.4.23/16 default",
        "wlan0 172.17.4.23/16 default",
        "wlan0 172.20.10.2/28 default",
        "wlan0 100.72.3.9/16 default",
        "wlan0 131.159.21.5/22 default",
        "br0 192.168.1.23/24 default",
        "eth0 192.168.4.1/24",
    ],
)
def test_any_range_can_be_the_players_network(only):
    assert offered(on(only, "docker0 172.18.0.1/16", in_a_container=True)) == [only.split()[1].split("/")[0]]


@pytest.mark.parametrize(
    ("system", "links", "wanted"),
    [
        ("linux", ["eth0 10.1.0.5/24 default=100", WIFI], ["192.168.1.23", "10.1.0.5"]),
        ("linux", ["eth0 10.1.0.5/24 default", "wlan0 10.42.0.1/24"], ["10.42.0.1", "10.1.0.5"]),
        ("linux", [WIFI, "ap0 192.168.12.1/24"], ["192.168.12.1", "192.168.1.23"]),
        ("linux", [WIFI, "eth0 10.42.0.1/24"], ["192.168.1.23", "10.42.0.1"]),
        ("linux", ["eth0 10.1.0.5/24", "eth1 10.2.0.5/24 default"], ["10.2.0.5", "10.1.0.5"]),
        ("linux", ["corp 10.8.0.6/24 default=5", "eth0 10.2.0.5/24 default=99"], ["10.2.0.5", "10.8.0.6"]),
        ("wsl", ["eth0 192.168.0.115/24 default"], ["192.168.0.115"]),
        ("darwin", ["utun4 10.8.0.6/24 tunnel default", "en0 10.0.1.4/24"], ["10.0.1.4"]),
        ("darwin", ["bridge100 192.168.64.1/24", "en0 10.0.1.4/24"], ["10.0.1.4"]),
        ("darwin", ["bridge100 192.168.2.1/24", "en5 10.0.1.4/24 default"], ["192.168.2.1", "10.0.1.4"]),
        ("win32", ["vEthernet_(WSL) 172.29.16.1/20", "WLAN 192.168.178.20/24"], ["192.168.178.20"]),
        ("win32", ["vEthernet_(Lab) 10.9.0.1/24", "vEthernet_(External) 10.0.0.7/24"], ["10.0.0.7"]),
        ("win32", ["Ethernet_2 192.168.56.1/24 mac=0a:00:27:00:00:0c", "Ethernet 10.0.0.7/24"], ["10.0.0.7"]),
        (
            "win32",
            ["Ethernet_3 10.8.0.6/24 mac=00:ff:12:34:56:78 default", "以太网 10.0.0.7/24"],
            ["10.0.0.7"],
        ),
        (
            "win32",
            ["Local_Area_Connection*_10 192.168.137.1/24", "Wi-Fi 10.0.0.7/24 default"],
            ["192.168.137.1", "10.0.0.7"],
        ),
    ],
)
def test_the_likeliest_network_is_in_the_code_and_the_others_are_offered(system, links, wanted):
    assert offered(on(*links, system=system)) == wanted


@pytest.mark.parametrize(
    ("seen", "trouble"),
    [
        (on(), "no network"),
        (on("docker0 172.17.0.1/16"), "no network"),
        (on("wlan0 169.254.7.7/16", "tailscale0 100.101.102.103/32 tunnel"), "no router"),
        (on("tun0 10.8.0.6/24 tunnel default"), "only a vpn"),
        (on("eth0 172.29.21.7/20 default", "docker0 172.17.0.1/16", system="wsl"), "wsl"),
        (on("eth0 172.29.21.7/20 default", system="wsl", is_mirrored=True), None),
        (on("eth0 172.29.21.7/20 default"), None),
        (on("eth0 172.17.0.2/16 default"), "container"),
        (on("eth0 172.19.0.2/16 default", system="wsl", in_a_container=True), "container"),
        (on("eth0 10.88.0.4/16 default", in_a_container=True), "container"),
        (on("eth0 172.19.0.2/16 default"), None),
    ],
)
def test_it_knows_when_no_address_will_do(seen, trouble):
    assert choose(seen).trouble == trouble


class Evening:
    """A lookout on virtual time."""

    def __init__(self, monkeypatch, caplog):
        self.now, self.network, self._log = 0.0, HOME, caplog
        monkeypatch.setattr(network, "look", lambda: self.network)
        self.lookout = Lookout(8081, lan=True, clock=lambda: self.now)

    def told_after(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.lookout.check()
            self.now += timing.LOOK_EVERY
        told = self._log.messages
        self._log.clear()
        return told


@pytest.fixture
def evening(monkeypatch, caplog):
    return Evening(monkeypatch, caplog)


@pytest.mark.parametrize(
    ("system", "firewall"),
    [("linux", "ufw or firewalld, must let port 8081"), ("win32", "Windows Firewall"), ("darwin", "Mac's")],
)
def test_when_nobody_comes_the_host_is_told_the_causes_once(evening, system, firewall):
    evening.network = on("wlan0 192.168.1.23/24", system=system)
    assert evening.told_after(40) == []
    nobody, wifi, wall, guests = evening.told_after(3600)
    assert all((nobody.startswith("No phone has"), "same Wi-Fi" in wifi, firewall in wall, "Guest" in guests))
    assert evening.lookout.advice().nobody_came


@pytest.mark.parametrize("what", [Lookout.phone_came, Lookout.somebody_plays, Lookout.seat_taken])
def test_it_does_not_nag_a_table_that_has_people(evening, what):
    what(evening.lookout)
    assert (evening.told_after(600), evening.lookout.advice().warning) == ([], "")


def test_an_old_key_is_told_apart_and_once_and_is_forgotten_when_a_seat_is_taken(evening):
    evening.lookout.phone_came()
    for _ in range(50):
        evening.lookout.refused("old key")
    (told,) = evening.told_after(60)
    assert "old or wrong key" in told == evening.lookout.advice().warning
    evening.lookout.seat_taken()
    assert evening.lookout.advice().warning == ""


def test_on_a_new_network_it_waits_for_phones_anew_and_suspects_a_vpn(evening):
    evening.lookout.phone_came()
    assert not evening.lookout.check()
    evening.network = on("wlan0 172.20.10.2/28", "tun0 10.8.0.6/24 tunnel")
    assert evening.lookout.check()
    assert (evening.lookout.reach.host, evening.told_after(30)) == ("172.20.10.2", [])
    assert "VPN" in evening.told_after(30)[-1]
