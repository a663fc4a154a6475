"""The bug report has what a maintainer needs, and no secret."""

import platform
import re
from contextlib import closing

import pytest

from firmware_host import Fault
from firmware_host.cards.card_list import write_card_list
from firmware_host.cli.serve import table_of_phones
from firmware_host.doctor.redaction import without_secrets
from firmware_host.helper import client
from firmware_host.helper.requests import Answer
from firmware_host.model.wifi import Network, WifiChoices
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from tests.broker import Mosquitto
from tests.web.hosting import BOX, Hosted
from tests.web.in_process import InProcess

WIFI = WifiChoices(
    Network("Table 7Q", "own-pass-word"), known=(Network("Die Müllers (5 GHz)", "correct horse"),)
)


@pytest.fixture
def helper(tmp_path, monkeypatch):
    """What it answers is the last of this list."""

    def ask(_):
        if isinstance(logs[-1], Fault):
            raise logs[-1]
        return Answer(text=logs[-1])

    logs = []
    monkeypatch.setattr(client, "SOCKET", tmp_path)
    monkeypatch.setattr(client, "ask", ask)
    return logs


def report_of(table):
    status, text = table.owner("/report")
    assert status == 200
    return text.decode()


def test_secrets_that_are_planted_in_the_log_are_not_in_the_report(stack, tmp_path, monkeypatch, helper):
    with open_state(tmp_path / "state") as database:
        Settings(database).save_wifi(WIFI)
    table = stack.enter_context(closing(InProcess(table_of_phones("en"), tmp_path / "state", monkeypatch)))
    broker = stack.enter_context(closing(Mosquitto(tmp_path)))
    broker.start()
    assert (
        table.owner("/broker", {"address": broker.address, "user": "mosquito", "password": "s3cr(t"})[0]
        == 200
    )
    assert table.owner("/cards", write_card_list(BOX[:1]).encode())[0] == 200
    secrets = [table.keys["key"], table.keys["owner_key"], table.join(1).token, "s3cr(t", BOX[0].uid.lower()]
    secrets += [each for network in (WIFI.own, *WIFI.known) for each in (network.name, network.password)]
    helper.append("".join(f"kernel: before {secret}, after\n" for secret in secrets))

    report = report_of(table)
    assert [secret for secret in (*secrets, "mosquito") if secret in report] == []
    assert report.count("kernel: before [hidden], after") == len(secrets)
    for wanted in (
        platform.python_version(),
        platform.release(),
        "msgspec 0.",
        broker.address,
        "MQTT broker",
    ):
        assert wanted in report
    helper.append(Fault("the root helper did not answer."))
    assert "did not answer.\nSince the table was started" in report_of(table)
    assert table.ask("/api/owner/report", table.keys["key"])[0] == 403


@pytest.mark.parametrize(
    "line",
    [
        "Kernel command line: smsc95xx.macaddr=<DC:A6:32:01:02:0F> rootwait",
        "wlan0: authenticate with <a0:b1:c2:d3:e4:f5> (local address=<02:00:00:00:01:00>)",
        "rtl8192cu 1-1:1.0 wlx<a0b1c2d3e4f5>: renamed from wlan1",
        "ICMPv6: NA: advertised our address <fe80::dea6:32ff:fe01:20f> on wlan0!",
        "usb 1-1.2: SerialNumber: <A50285BI>",
        "associating with SSID <'Next door'>",
        "psk=<a forgotten one>",
        "mqtt://<me:p@ss>@host:1883",
        "http://10.42.0.1:8080/owner#<anoldkey>",
        "a card, <04A1B2C3D4E5F6>, or <04 a1 b2 c3>, or <0012345678>",
        "fail reader: bytes came that hold no id: <'Card 4a1b2c3'>",
        "2027-01-02T16:05:03+00:00 kernel: fe20c000.pwm, 10.42.0.1, 6.12.47+rpt-rpi-v8",
        "2027-01-02 16:05:03 Check the user and the password. platform-fd500000.pcie-usb-0:1.1",
    ],
)
def test_what_has_the_shape_of_a_secret_is_hidden_and_nothing_else(line):
    assert without_secrets(re.sub("[<>]", "", line), ()) == re.sub("<.*?>", "[hidden]", line)


def test_two_games_that_differ_only_in_their_secrets_have_the_same_report(stack, tmp_path):
    """Each table draws its own keys, bullets, hands and dice. All else that chance decides is public."""
    reports, secrets = [], []
    for name in "ab":
        (tmp_path / name).mkdir()
        table = stack.enter_context(closing(Hosted(tmp_path / name, seats=2, tags=(), plugged_in=False)))
        phones, seen = [table.join(seat) for seat in (1, 2)], []
        for game, own in (("liars-dice", "dice"), ("liars-deck cards=dealt", "hand")):
            table.daemon.send(f"start {game}", "press 1 ok", "press 2 ok")
            seen += [phone.view[own] for phone in phones]
            public = rf"[\d:-]{{8,}}|:{table.port}|Seat \d|table card is the \w+"
            reports.append(re.sub(public, "", report_of(table).replace(str(tmp_path / name), "")))
            table.daemon.send("end")
        secrets.append(seen)
    assert (secrets[0] != secrets[1], all(secrets[0])) == (True, True)
    assert reports[:2] == reports[2:]
    assert "The table is ready" in reports[0]
