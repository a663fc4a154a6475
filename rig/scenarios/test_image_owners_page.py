"""What the owner's page does in place of a shell, inside the service's sandbox. These share one boot."""

import json
import re
from functools import partial

import pytest

from rig.broker import Broker
from rig.games import ANN, BOB, BobHasAPhone
from rig.table import until

SPEECH = 0.5  # seconds of sound at least, in a line


@pytest.fixture(scope="module")
def table(new_shared_table):
    table = new_shared_table()
    table.switch_on()
    table.connect()
    return table


def test_the_service_and_its_helper_are_sandboxed(table, record_property):
    def exposure(unit):
        said = table.sh(f"systemd-analyze security {unit}")
        record_property(
            f"exposure of {unit}", figure := float(re.findall(r"level for .*: (\d+\.\d)", said)[0])
        )
        return figure

    exposure("liars-table-helper@any.service")
    assert exposure("liars-table.service") < 2.5


def test_the_doctor_passes_the_kit_and_asks_about_the_revolver(table):
    def changed_from(before):
        return now if (now := table.as_owner("/checks")) != before else None

    def checked(answers="", **wanted):
        answers, checkup = list(answers), table.as_owner("/checks", **wanted)
        while checkup["state"] == "running":
            if question := checkup["question"]:
                table.as_owner("/checks/answer", question=question["number"], answer=answers.pop(0))
            checkup = until("the doctor", partial(changed_from, checkup))
        assert (checkup["state"], answers) == ("done", [])
        return checkup["findings"]

    findings = checked(questions=False)
    assert [finding for finding in findings if "fault" in finding] == []
    assert {"Pi", "power"} <= {finding["part"] for finding in findings}

    table.header.board.seats[4].is_mute = True
    found = {
        (each["where"], each["fault"])
        for each in checked(parts=["readers"], questions=False)
        if "fault" in each
    }
    table.header.board.seats[4].is_mute = False
    assert found == {("socket 4 (J14)", "silent")}

    table.header.forget()
    assert [finding for finding in checked("yn", parts=["revolver"]) if "fault" in finding] == []
    assert table.hammer()
    table.press_until(ANN, "ok", partial(table.is_lit, ANN, "green"))


def test_the_mats_are_made_for_printing(table):
    assert table.download("/print/mats/a4").startswith(b"%PDF")


def test_the_voice_is_heard_on_a_usb_speaker(table):
    table.pi.plug_in_a_speaker(1)
    until("the speaker", lambda: "USB" in table.sh("udevadm settle; aplay -l", check=False))
    table.as_owner("/voice", voice="espeak-ng")
    table.as_owner("/voice/test", b"{}")
    until("a line to be spoken", lambda: table.pi.seconds_of_sound() > SPEECH)
    assert {finding["status"] for finding in table.as_owner()["voice"]["findings"]} == {"ok"}
    table.as_owner("/voice", voice=None)


def test_a_broker_is_told_of_events_and_the_bug_report_has_no_secret(table):
    broker = Broker(table.pi, table.phone, "table", "a broker's secret")
    table.as_owner("/broker", address=table.phone.address(), user=broker.user, password=broker.password)
    until("the table to be online", lambda: "online" in broker.heard("liars-table/status"))
    if not table.is_lit(ANN, "green"):
        table.press_until(ANN, "ok", partial(table.is_lit, ANN, "green"))
    BobHasAPhone(table, token := table.sit_down(BOB, "Bob")).start()
    until(
        "the round",
        lambda: "round" in [json.loads(each)["event"] for each in broker.heard("liars-table/event")],
    )
    table.as_owner("/orders", do="stop", what="game")

    (table.pi.folder / "report.txt").write_text(report := table.download("/report").decode())
    assert "The table's own Wi-Fi is on." in report
    assert "rig_link" in report, "the kernel's log"
    secrets = (broker.password, table.directions().own_wifi.password, token, *table.keys.values())
    assert [secret for secret in secrets if secret in report] == []
