"""The events, through a real mosquitto."""

import json
import re
import socket
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from firmware_host import service
from firmware_host.broker import broker_at
from firmware_host.config import BadConfig, load_config
from firmware_host.doctor import mqtt as doctor
from firmware_host.doctor.checking import Subject
from firmware_host.model.cues import Notice, Tell
from firmware_host.outputs import mqtt
from firmware_host.outputs.mqtt import connection
from firmware_host.outputs.mqtt.home_assistant import DISCOVERY, discovery
from tests.broker import Mosquitto
from tests.command import COMMAND, PATIENCE, ROOT, Command, Running, liars_table, make_table
from tests.home_assistant import HomeAssistant, Lamp
from tests.web.hosting import eventually

EVENT, STATUS = "liars-table/event", "liars-table/status"
PASSWORD = "hunter2"
#: Whoever opens, this much of it plays a whole game.
A_GAME = ["start liars-dice"] + [
    command.format(seat) for command in ("bid {} 10 6", "press {} liar", "press {} ok") * 4 for seat in (1, 2)
]


@pytest.fixture
def broker(tmp_path, stack):
    return stack.enter_context(closing(Mosquitto(tmp_path)))


def table_with(broker, *keys):
    return make_table(broker.folder, top="\n".join((f'mqtt = "{broker.address}"', *keys)))


def script(*commands):
    return "\n".join((*commands, "the-end"))


def finding(arguments):
    done = liars_table("doctor", "mqtt", "--config", arguments[2], "--json")
    assert PASSWORD not in done.stdout + done.stderr
    (found,) = json.loads(done.stdout)["findings"]
    return found.get("fault", "ok")


def test_every_event_of_a_game_arrives_in_order_as_the_console_prints_it(broker):
    broker.start()
    until = broker.listen()
    printed = liars_table(*table_with(broker), stdin=script(*A_GAME)).stdout.splitlines()
    assert until(STATUS, "offline") == ["online", "offline"]
    assert until(EVENT, "the-end") == printed
    assert (printed[0], any('"won"' in line for line in printed)) == ('{"event": "ready"}', True)
    assert (broker.retained(STATUS), broker.retained(DISCOVERY)) == ("offline", discovery())


def test_a_broker_that_comes_late_hangs_and_starts_again_misses_nothing_and_then_tells_of_a_crash(broker):
    broker.start()
    until = broker.listen()
    broker.stop()
    with Running(table_with(broker)) as table:
        table.send(*A_GAME[:3])
        eventually(lambda: "cannot be reached" in "".join(table.log))
        broker.start()
        until(STATUS, "online")
        broker.hang()
        table.send(*A_GAME[3:9], "mark-1")
        broker.hang(False)
        until(EVENT, "mark-1")
        broker.stop()
        table.send(*A_GAME[9:], "mark-2")
        broker.start()
        arrived = [json.loads(each) for each in until(EVENT, "mark-2") if "over-to-you" not in each]
        # As it starts again, the broker repeats whatever its listener had not yet acknowledged.
        stop = 1 + next(at for at, each in enumerate(arrived) if "mark-1" in each.get("reason", ""))
        repeated = slice(stop, stop + len(arrived) - len(table.events))
        assert all(each in arrived[:stop] for each in arrived[repeated])
        del arrived[repeated]
        assert (arrived, len(table.told("won"))) == (table.events, 1)
        assert broker.retained(STATUS) == "online"
    until(STATUS, "offline")
    assert broker.retained(STATUS) == "offline"


@pytest.mark.parametrize("state", ["absent", "hung"])
def test_a_game_plays_and_the_table_exits_without_waiting_for_a_broker(broker, state, monkeypatch):
    if state == "hung":
        broker.start()
        broker.hang()
    endless = "from firmware_host.outputs.mqtt import connection; connection.PATIENCE = 1e9\n"
    monkeypatch.setattr("tests.command.COMMAND", [sys.executable, "-c", endless + COMMAND[2]])
    done = liars_table(*table_with(broker), stdin=script(*A_GAME))
    assert (done.returncode, '"won"' in done.stdout) == (0, True)


def test_old_events_are_dropped_and_a_backlog_is_bounded(broker, monkeypatch):
    broker.start()
    until = broker.listen()
    monkeypatch.setattr(mqtt, "MOST_WAITING", 3)
    output = mqtt.Mqtt(broker_at(broker.address), broker.folder)
    long_ago = mqtt.time.monotonic() - mqtt.TOO_OLD
    with monkeypatch.context() as earlier:
        earlier.setattr("time.monotonic", lambda: long_ago)
        output.play([Tell(Notice("old"))] * 9)
    output.play([Tell(Notice("new"))])
    assert len(output._waiting) == 3
    output.open()
    assert until(EVENT, "new") == ['{"event": "notice", "text": "new"}']
    output.close()


@pytest.mark.parametrize("joint", [" ", "="])
def test_host_takes_a_password_out_of_its_arguments_and_stores_none(broker, stack, tmp_path, joint):
    login = (ROOT / "tests/inputs/host-mqtt-password.txt").read_text().partition("@")[0]
    broker.require("table", password := login.rpartition(":")[2])
    broker.start()
    until, state = broker.listen(), tmp_path / "state"
    option = f"--mqtt{joint}{broker.address.replace('mqtt://', f'{login}@')}".split()
    others = "--state", state, "--web", 0, "--no-browser", "--port", tmp_path / "usb"
    host = stack.enter_context(closing(Command("host", *option, *others)))
    assert until(STATUS, "online") == ["online"]
    host.expect("Ctrl-C")
    files = [Path(f"/proc/{host.process.pid}/cmdline"), *filter(Path.is_file, state.rglob("*"))]
    assert password.encode() not in host.shown + b"".join(map(Path.read_bytes, files))


def test_a_user_a_password_and_a_private_ca(broker):
    broker.require("table", PASSWORD)
    ca = f'mqtt_ca = "{broker.use_tls().name}"'
    login = 'mqtt_user = "table"', f'mqtt_password = "{PASSWORD}"'
    broker.start()
    until = broker.listen()
    with Running(arguments := table_with(broker, ca, *login)) as table:
        assert until(EVENT, "prompt")[0] == '{"event": "ready"}'
    assert (finding(arguments), PASSWORD in "".join(table.log)) == ("ok", False)
    assert finding(table_with(broker, *login)) == "untrusted"
    assert finding(table_with(broker, 'mqtt_ca = "key.pem"', *login)) == "no-ca"

    broker.address = broker.address.replace("//", f"//somebody:{PASSWORD}@")
    with Running(arguments := table_with(broker, ca)) as table:
        eventually(lambda: "refuses the table" in "".join(table.log))
    assert (finding(arguments), re.findall(f"{PASSWORD}|somebody", "".join(table.log))) == ("refused", [])
    broker.address = broker.address.replace("mqtts", "mqtt")
    assert finding(table_with(broker)) == "no-mqtt"


@pytest.mark.parametrize(
    ("answer", "fault"),
    [(b"", "silent"), (b"HTTP/1.1 400 Bad Request\r\n\r\n" * 9, "no-mqtt"), (b" \x09" * 9, "no-mqtt")],
)
def test_a_server_that_is_no_broker_is_told_as_such(answer, fault, stack, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", PATIENCE if answer else 0)
    server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    answering = threading.Thread(target=lambda: stack.enter_context(server.accept()[0]).sendall(answer))
    answering.start()
    with pytest.raises(connection.Trouble) as trouble:
        connection.Connection(broker_at(f"mqtt://127.0.0.1:{server.getsockname()[1]}"), "test")
    answering.join()
    assert trouble.value.fault == fault


def test_without_the_extra_the_log_gives_the_install_command(broker, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "paho.mqtt.client", None)
    with closing(mqtt.Mqtt(broker_at(broker.address), broker.folder)) as output:
        output.open()
        output.play([Tell(Notice("unheard"))])
        eventually(lambda: output.trouble)
    assert "-m pip install paho-mqtt" in caplog.text
    monkeypatch.setattr("sys.prefix", str(service.VENV))
    assert service.how_to_install("mqtt", "paho-mqtt").endswith("sudo ./install.sh mqtt")


@pytest.mark.linux
def test_the_doctor_knows_what_the_sandbox_hides():
    def faults(address, **keys):
        return [each.fault for each in doctor._from_the_sandbox(broker_at(address, **keys), Subject("", ""))]

    assert faults("mqtts://127.0.0.1", ca="/etc/liars-table/ca.pem") == []
    assert faults("mqtts://[::1]", ca="/home/pi/ca.pem") == ["hidden-ca", "sandbox"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('mqtt = "broker.local"', "not a broker's address"),
        ('mqtt = ""', "not a broker's address"),
        (f'mqtt = "http://me:{PASSWORD}@broker:1883"', "not a broker's address"),
        (f'mqtt = "mqtt://me:{PASSWORD}"', "not a broker's address"),
        (f'mqtt = "mqtt://me:{PASSWORD}/#@broker/topic"', "USER:PASSWORD@HOST"),
        (f'mqtt = "me:{PASSWORD}@mqtt://broker"', "USER:PASSWORD@HOST"),
        ('mqtt = "mqtt://broker:0"', "from 1 to 65535"),
        ('mqtt = "mqtt://broker:65536"', "from 1 to 65535"),
        ('mqtt = "mqtt://a..b"', "not a broker's address"),
        ('mqtt = "mqtt://a b"', "not a broker's address"),
        ("mqtt = true", 'as in mqtt = "mqtt://HOST:PORT"'),
        (f'mqtt = "mqtt://broker"\nmqtt_password = "{PASSWORD}"', "a password and no user"),
        ('mqtt = "mqtt://broker"\nmqtt_user = "me"\nmqtt_password = 271828', "text in quotes"),
        (f'mqtt = "mqtt://broker"\nmqtt_user = "me"\nmqtt_password = "{PASSWORD}\\u0000"', "one line"),
        ('mqtt = "mqtt://broker"\nmqtt_ca = "ca.pem"', "mqtts://"),
        ('mqtt_user = "me"', "need a broker"),
    ],
)
def test_a_bad_broker_is_refused_without_quoting_the_password(tmp_path, keys, words):
    with pytest.raises(BadConfig, match=re.escape(words)) as refusal:
        load_config(str(make_table(tmp_path, top=keys)[2]))
    assert not re.search(f"{PASSWORD}|271828", str(refusal.value))


def test_an_address_has_usual_ports_and_may_hold_the_login():
    assert [str(broker_at(each)) for each in (" MQTT://Hub/", "mqtts://[::1]")] == [
        "mqtt://hub:1883",
        "mqtts://[::1]:8883",
    ]
    assert broker_at("mqtt://me%40home:a%40b%23%C3%A4%2542@hub").password == "a@b#ä%42"
    assert broker_at("mqtt://me@home:pass@hub").user == "me@home"


@pytest.mark.parametrize(
    "password",
    [
        "dice#42",
        "1#2",
        "a?b",
        "a/b",
        "p@ss@",
        "a:b",
        "[a]",
        "a://b",
        "a b",
        "ä\uff03",
        "100%",
        "50%de",
        "dice%42",
        "#%23",
    ],
)
def test_a_password_is_taken_as_it_is_typed(tmp_path, password):
    broker = load_config(str(make_table(tmp_path, top=f'mqtt = "mqtt://me:{password}@hub:8188"')[2])).broker
    assert (str(broker), broker.user, broker.password) == ("mqtt://hub:8188", "me", password)


def the_recipe():
    return yaml.safe_load((ROOT / "examples/red-on-a-bang.yaml").read_text("utf-8"))


@pytest.mark.parametrize("was_on", [True, False])
@pytest.mark.parametrize("lag", [0, 0.9])
@pytest.mark.parametrize("second_bang", [0, 1, 3.5, 5, 9])
def test_the_recipe_flashes_red_and_leaves_the_lamp_as_it_was(was_on, lag, second_bang):
    lamp = Lamp(was_on, warm := {"rgb_color": [255, 180, 110], "brightness": 90}, lag)
    home = HomeAssistant(the_recipe(), lamp)
    home.trigger(0)
    home.trigger(second_bang)
    assert {"state": "on", "rgb_color": [255, 0, 0], "brightness": 255} in lamp.shown
    assert (lamp.is_on, lamp.look) == (was_on, warm)


def test_home_assistants_template_names_each_moment_and_the_recipe_waits_for_the_bang():
    config = json.loads(discovery())
    template = pytest.importorskip("jinja2").Template(config["value_template"])

    def moment(**event):
        said = template.render(value_json=event)
        return said and json.loads(said)

    assert moment(event="prompt", seat=1) == ""
    assert moment(event="shot", seat=2, dead=True) == {
        "event_type": "bang",
        "event": "shot",
        "seat": 2,
        "dead": True,
    }
    moments = [
        *(moment(event=each) for each in ("round", "challenged")),
        *(moment(event="verdict", lie=lie) for lie in (True, False)),
        *(moment(event="poisoned", dead=dead) for dead in (False, True)),
        moment(event="won"),
    ]
    assert [each["event_type"] for each in moments] == config["event_types"]

    (trigger,) = the_recipe()["triggers"]
    fires = pytest.importorskip("jinja2").Template(trigger["value_template"])
    events = [
        {"event": "shot", "dead": True},
        {"event": "poisoned", "dead": True},
        {"event": "shot", "dead": False},
        {"event": "ready"},
    ]
    assert [fires.render(value_json=each) == trigger["payload"] for each in events] == [
        True,
        True,
        False,
        False,
    ]
    assert trigger["topic"] == EVENT
