"""What the root helper takes, and that NetworkManager's own library reads its files as they are meant."""

import ctypes
import json
import os
import stat
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from firmware_host import service
from firmware_host.helper import profiles, radio
from firmware_host.helper.requests import (
    LARGEST_REQUEST,
    Answer,
    EmptyTheSettingsFile,
    JoinNetwork,
    KnowNetworks,
    LookAtTheWifi,
    MakeOwnWifi,
    WriteTheAddress,
)
from firmware_host.helper.serving import answer_to
from firmware_host.model.wifi import Network
from firmware_host.service import boot_partition

pytestmark = pytest.mark.linux

ODD = Network('a;b\\ "$(reboot)" é --help', " p\\s;[ipv4] #$(reboot)' ")
# It notes its words, and answers as a Pi with one idle radio and the profile that a test names.
_PROGRAM = """\
#!{python} -IS
import json, sys
words = sys.argv[1:]
print(json.dumps(words), file=open({log!r}, "a"))
if words[-1] == "device":
    print("wlan0:wifi:disconnected:")
elif words[-1] == "connection":
    print("{uuid}:802-11-wireless")
elif "show" in words:
    print("connection.uuid:{uuid}", "802-11-wireless.ssid:" + {name!r}, "802-11-wireless.mode:", sep="\\n")
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    for folder in ("bin", "boot", "known"):
        (tmp_path / folder).mkdir()
    facts = {"log": str(tmp_path / "log"), "uuid": profiles.uuid_of(ODD.name), "name": ODD.name}
    for name in ("nmcli", "iw"):
        (tmp_path / "bin" / name).write_text(
            _PROGRAM.format(python=os.path.realpath(sys.executable), **facts)
        )
        (tmp_path / "bin" / name).chmod(0o755)
    (tmp_path / "own-wifi").touch()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(service, "OWN_WIFI", tmp_path / "own-wifi")
    monkeypatch.setattr(profiles, "KNOWN", tmp_path / "known")
    monkeypatch.setattr(profiles, "OWN", tmp_path / "run/own.nmconnection")
    monkeypatch.setattr(boot_partition, "folder", lambda: tmp_path / "boot")
    return tmp_path


def ask(request):
    sent = request if isinstance(request, bytes) else msgspec.json.encode(request)
    return msgspec.json.decode(answer_to(sent), type=Answer)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"\xff",
        b'{"type": "Run", "command": "reboot"}',
        b'{"type": "ReadTheLog", "unit": "ssh"}',
        b'{"type": "WriteTheAddress", "text": "", "file": "config.txt"}',
        b'{"type": "KnowNetworks", "country": "DE\\n", "networks": []}',
        b'{"type": "MakeOwnWifi", "network": {"name": "a", "password": "password\\n[ipv4]"}}',
        pytest.param(b'{"type": "EndOwnWifi"}' + b" " * LARGEST_REQUEST, id="too long"),
    ],
)
def test_it_takes_only_its_few_requests(pi, sent):
    assert ask(sent).refusal == "the root helper takes no such request."
    assert not (pi / "log").exists()


@pytest.mark.parametrize(
    "asked", [LookAtTheWifi(), KnowNetworks("", ()), MakeOwnWifi(ODD), WriteTheAddress("")]
)
def test_it_leaves_a_pis_wifi_alone_unless_that_was_handed_over(pi, asked):
    (pi / "own-wifi").unlink()
    assert "install.sh wifi" in ask(asked).refusal
    assert not (pi / "log").exists()


def test_it_makes_no_open_network(pi):
    assert "needs a password" in ask(MakeOwnWifi(Network("Table"))).refusal


def test_a_name_or_a_password_is_in_no_command_and_in_no_file_that_others_can_read(pi):
    for request in (KnowNetworks("DE", (ODD,)), JoinNetwork(ODD.name), MakeOwnWifi(ODD)):
        assert ask(request).radio.known == (ODD.name,)
    commands = [json.loads(line) for line in (pi / "log").read_text().splitlines()]
    assert sum("up" in words for words in commands) == 2
    assert not any("reboot" in word for words in commands for word in words)
    assert [stat.S_IMODE(file.stat().st_mode) for file in pi.glob("*/*.nmconnection")] == [0o600] * 2


def test_it_forgets_only_the_tables_networks(pi):
    (pi / "known/preconfigured.nmconnection").touch()
    ask(KnowNetworks("", (ODD, Network("Other"))))
    assert len(list(pi.glob("known/*"))) == 3
    ask(KnowNetworks("", ()))
    assert [file.name for file in pi.glob("known/*")] == ["preconfigured.nmconnection"]


def test_it_empties_the_settings_file_under_each_of_its_names(pi):
    for name in ("liars-table.txt", "liars-table.txt.txt", "liars-table.rtf", "config.txt"):
        (pi / "boot" / name).write_text("password = s3cret s3cret")
    ask(EmptyTheSettingsFile())
    assert {file.name: b"s3cret" in file.read_bytes() for file in pi.glob("boot/*")} == {
        "config.txt": True,
        "liars-table.txt": False,
    }


def test_the_same_address_is_not_written_again(pi):
    file = pi / "boot/liars-table-address.txt"
    ask(WriteTheAddress("Café\n"))
    os.utime(file, (0, 0))
    ask(WriteTheAddress("Café\n"))
    assert (file.read_bytes(), file.stat().st_mtime) == ("\ufeffCafé\r\n".encode(), 0)


@pytest.fixture(scope="module")
def libnm():
    try:
        library = ctypes.CDLL("libnm.so.0")
    except OSError:
        pytest.skip("needs NetworkManager's library: apt install libnm0")

    def call(name, *arguments, gives=c_void_p):
        (function := getattr(library, name)).restype = gives
        return c_void_p(function(*arguments)) if gives is c_void_p else function(*arguments)

    return call


def profile_in(libnm, file):
    keys = libnm("g_key_file_new")
    assert libnm("g_key_file_load_from_file", keys, bytes(file), 0, None, gives=ctypes.c_int)
    profile = libnm("nm_keyfile_read", keys, b"/", 0, None, None, None)
    assert libnm("nm_connection_normalize", profile, None, None, None, gives=ctypes.c_int)
    assert libnm("nm_connection_verify_secrets", profile, None, gives=ctypes.c_int)
    return profile


def as_networkmanager_reads(libnm, file):
    profile, size = profile_in(libnm, file), c_size_t()
    ssid = libnm("nm_setting_wireless_get_ssid", libnm("nm_connection_get_setting_wireless", profile))
    name = ctypes.string_at(libnm("g_bytes_get_data", ssid, byref(size)), size.value)
    security = libnm("nm_connection_get_setting_wireless_security", profile)
    password = libnm("nm_setting_wireless_security_get_psk", security, gives=c_char_p) if security else b""
    return Network(name.decode(), password.decode())


_LETTERS = st.sampled_from(" \\;,:=#[]\"'$sn1é\u00a0") | st.characters(exclude_categories=("Cc", "Cs"))


@example(network=ODD)
@example(network=Network("1;2;", "f" * 64))
@example(network=Network("Open"))
@given(
    network=st.builds(
        Network, st.text(_LETTERS, min_size=1, max_size=8), st.text(_LETTERS, min_size=8, max_size=15)
    )
)
def test_networkmanager_reads_a_name_and_a_password_as_they_were_typed(libnm, pi, network):
    profiles.write_known([network])
    profiles.write_own(own := network if network.password else ODD, "wlan0")
    assert [as_networkmanager_reads(libnm, file) for file in pi.glob("known/*")] == [network]
    assert as_networkmanager_reads(libnm, profiles.OWN) == own


def test_nothing_is_forwarded_from_the_tables_own_wifi(libnm, pi):
    ask(MakeOwnWifi(ODD))
    ipv4 = libnm("nm_connection_get_setting_ip4_config", profile_in(libnm, profiles.OWN))
    rule = libnm("nm_setting_ip_config_get_routing_rule", ipv4, 0)
    words = libnm("nm_ip_routing_rule_to_string", rule, 0, None, None, gives=c_char_p)
    assert words == b"priority 100 from 0.0.0.0/0 iif wlan0 type prohibit"


def test_a_scan_that_never_ends_is_given_up_and_what_it_heard_is_used(pi, monkeypatch):
    (pi / "bin/iw").write_text(
        '#!/bin/sh\nwhile [ "$4" = ap-force ]; do :; done\n'
        "printf 'BSS 02:00\\n\\tsignal: -30.00 dBm\\n\\tSSID: Home\\n'\n"
    )
    monkeypatch.setattr(radio, "_SCANS_WITHIN", 0.01)
    assert ask(LookAtTheWifi(scan=True)).radio.nearby == ("Home",)


def test_a_phone_that_joins_during_a_scan_is_counted(pi):
    (pi / "bin/nmcli").write_text(
        f'#!/bin/sh\n[ "$6" != device ] || echo wlan0:wifi:connected:{profiles.OWN_UUID}\n'
    )
    (pi / "bin/iw").write_text(
        f'#!/bin/sh\n[ "$4" != ap-force ] || : > {pi}/phone\n'
        f'[ "$3" = station ] && [ -e {pi}/phone ] && echo Station 02:00\n'
    )
    assert [ask(LookAtTheWifi(scan)).radio.guests for scan in (False, True)] == [0, 1]
