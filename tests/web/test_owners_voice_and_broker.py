"""The voice and the broker are chosen on the owner's page, and are in force with no restart."""

import json
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from firmware_host import service
from firmware_host.cli.serve import table_of_phones
from firmware_host.config import ESPEAK, OwnersChoices
from firmware_host.outputs.voice import installed, speech
from tests.broker import Mosquitto
from tests.command import liars_table
from tests.firmware_host.test_voice import usb  # noqa: F401
from tests.web.hosting import eventually
from tests.web.in_process import InProcess
from tests.web.test_owners_checks import answer, begin, question, the_end
from tests.web.test_owners_page import faults_for_a_screen_reader, page, told  # noqa: F401

HOST, PASSWORD = table_of_phones("en"), "50%off #1 @home"


@pytest.fixture
def switch_on(stack, tmp_path, monkeypatch):
    def switch_on(**config):
        return stack.enter_context(
            closing(InProcess(replace(HOST, **config), tmp_path / "state", monkeypatch))
        )

    return switch_on


@pytest.fixture
def table(switch_on):
    return switch_on()


@pytest.fixture
def new_broker(stack, tmp_path):
    def new_broker(name="broker", tls=False):
        (tmp_path / name).mkdir()
        broker = stack.enter_context(closing(Mosquitto(tmp_path / name)))
        broker.require("table", PASSWORD)
        broker.ca = broker.use_tls() if tls else None
        broker.start()
        return broker

    return new_broker


def choose(table, path, **body):
    status, said = table.owner(path, body)
    assert status == 200, said
    return " ".join(said.get("warnings", ()))


def state_of_the_broker(table):
    def settled():
        (found,) = table.owner()[1]["broker"]["findings"]
        return found["status"] != "untested" and found.get("fault", "ok")

    return eventually(settled)


def test_the_voice_comes_speaks_the_tables_language_and_goes(usb, switch_on, tmp_path):  # noqa: F811
    usb.plug_in()
    table = switch_on(speaker="usb")
    assert (table.view["sound"], table.owner("/voice/test", {})[0]) == (False, 409)
    choose(table, "/voice", voice=ESPEAK, speaker="usb")
    for code, words in (
        ("de", "Guten Abend. Der Tisch ist bereit."),
        ("en", "Good evening. The table is ready."),
    ):
        choose(table, "/orders", do="arrange", **({"language": code} if code == "de" else {}))
        assert words in table.owner("/voice/test", {})[1]["news"]
        line = speech.load(ESPEAK, code, tmp_path)(words)
        eventually(lambda line=line: usb.has_played(line[:8000]))
    assert table.view["sound"]

    begin(table, "voice")
    assert "cylinder" in question(table)["words"]
    answer(table, "n")
    assert the_end(table)["findings"][-1]["next_step"] == "Turn it up, or pick another speaker under Voice"
    assert table.owner("/voice/test", {})[0] == 200
    table.close()

    table = switch_on(speaker="usb")
    assert table.owner()[1]["voice"]["voice"] == ESPEAK
    choose(table, "/voice", voice=None, speaker="usb")
    assert (table.view["sound"], table.owner()[1]["voice"]["findings"]) == (False, [])
    table.close()
    assert switch_on(voice=ESPEAK, speaker=None).view["sound"]  # since "off" was only what the config said


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"voice": "en_GB-cori-high"}, "installed voice"),
        ({"voice": "../../x"}, "no voice"),
        ({"voice": None, "speaker": "file:/tmp/x"}, "connected speaker"),
        ({"voice": None, "speaker": "-D x"}, "no sound device"),
    ],
)
def test_only_a_voice_and_a_speaker_that_are_there_can_be_chosen(processes, table, body, words):
    status, said = table.owner("/voice", body)
    assert (status, words in said["reason"]) == (400, True)


def test_the_service_is_offered_only_the_voices_that_need_no_fetching(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(installed, "find_spec", lambda _: True)
    assert list(installed.voices("en", tmp_path)) == ["piper"]
    monkeypatch.setattr(service, "STATE", tmp_path)
    (tmp_path / "voices").mkdir()
    for name in ("en_GB-cori-high", "de_DE-thorsten-medium"):
        (tmp_path / "voices" / f"{name}.onnx").touch()
    assert [list(installed.voices(code, tmp_path)) for code in ("en", "de")] == [
        ["en_GB-cori-high"],
        ["piper"],
    ]
    monkeypatch.setattr(installed, "find_spec", lambda _: None)
    assert installed.voices("de", tmp_path) == {}


def test_a_broker_hears_the_table_at_once_and_its_password_goes_nowhere_else(switch_on, new_broker, caplog):
    caplog.set_level("INFO", "firmware_host")
    table, first, second = switch_on(), new_broker("first"), new_broker("second")
    until, login = first.listen(), {"address": f"127.0.0.1:{first.port}", "user": "table"}
    choose(table, "/broker", **login, password="wrong")
    assert state_of_the_broker(table) == "refused"
    choose(table, "/broker", **login, password=PASSWORD)
    assert state_of_the_broker(table) == "ok"
    table.join(1).does("menu")
    assert json.loads(until("liars-table/event", "menu")[-1])["seat"] == 1

    choose(table, "/broker", **login)
    choose(table, "/orders", do="arrange")
    table.close()
    table = switch_on()
    assert (state_of_the_broker(table), table.owner()[1]["broker"]["has_a_password"]) == ("ok", True)
    assert "50%off" not in f"{table.owner()}{table.owner('/report')}{caplog.text}"

    # It would be let in there, with that password.
    assert "another broker" in choose(table, "/broker", address=second.address, user="table")
    assert (state_of_the_broker(table), table.owner()[1]["broker"]["has_a_password"]) == ("refused", False)
    eventually(lambda: first.retained("liars-table/status") == "offline")
    choose(table, "/broker", address=None)
    assert table.owner()[1]["broker"]["findings"] == []


def test_the_configs_password_stays_with_the_configs_broker(switch_on, new_broker):
    first, second = new_broker("first"), new_broker("second")
    table = switch_on(mqtt=first.address, mqtt_user="table", mqtt_password=PASSWORD)
    choose(table, "/broker", address=second.address, user="table")
    assert (state_of_the_broker(table), table.owner()[1]["broker"]["replaces_the_configs"]) == (
        "refused",
        True,
    )
    assert table.ask("/api/owner/broker", table.keys["owner_key"], method="DELETE")[0] == 200
    assert state_of_the_broker(table) == "ok"


def test_on_a_phone_a_broker_is_given_with_its_private_ca(table, page, new_broker, tmp_path):  # noqa: F811
    broker = new_broker(tls=True)
    page.click("text=Set up the broker")
    page.fill("#broker-address", f"127.0.0.1:{broker.port}")
    page.fill("#broker-user", "table")
    page.fill("#broker-password", PASSWORD)
    page.select_option("#broker-tls", "on")
    page.click("#broker-save")
    expect(page.locator("#broker-state")).to_contain_text("give a private CA's certificate under Smart home")

    with_its_key = (broker.folder / "key.pem").read_bytes() + broker.ca.read_bytes()
    page.select_option("#broker-tls", "own")
    page.set_input_files("#broker-ca", {"name": "ca.pem", "mimeType": "text/plain", "buffer": with_its_key})
    page.click("#broker-save")
    told(page, "#broker-save", "The old password")
    page.fill("#broker-password", PASSWORD)
    page.click("#broker-save")
    expect(page.locator("#broker-state")).to_contain_text("is in use")
    expect(page.locator("#broker-password")).to_have_value("")
    assert faults_for_a_screen_reader(page) == []
    assert b"PRIVATE KEY" not in table.owner("/backup")[1]

    table.close()
    (config := tmp_path / "table.toml").write_text('board = "none"\nphones = true\n[[seat]]\n[[seat]]\n')
    done = liars_table("doctor", "mqtt", "--config", config, "--state", tmp_path / "state")
    assert "its certificate is good" in done.stdout


def test_a_bad_broker_is_refused_in_the_pages_words_and_nothing_is_kept(table):
    for body, words in (
        ({"address": ""}, "not a broker's address"),
        ({"address": "http://localhost:8123"}, "not a broker's address"),
        ({"address": "localhost:99999"}, "not a broker's address"),
        ({"address": "me:hunter2@localhost"}, "their own fields"),
        ({"address": "mqtt://localhost", "tls": True}, "Encryption is on"),
        ({"address": "localhost", "password": "hunter2"}, "needs a user"),
        ({"address": "localhost", "user": "me", "password": "hunter2\n"}, "one line"),
        ({"address": "localhost", "tls": True, "ca": "/etc/passwd"}, "no certificate"),
    ):
        status, said = table.owner("/broker", body)
        assert (status, words in said["reason"], "hunter2" in said["reason"]) == (400, True, False), body
    assert table.owner()[1]["broker"]["address"] == ""


@pytest.mark.parametrize("choices", [{"voice": {"voice": "../x"}}, {"broker": {"address": "nonsense"}}])
def test_stored_choices_that_would_stop_the_table_from_starting_count_as_damage(choices):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(choices, OwnersChoices)
