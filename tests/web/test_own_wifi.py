"""Joining a table that has a Wi-Fi of its own: by its panels, and by its routes."""

import json
import logging
import socket

import pytest

from firmware_host.model.inputs import StartGame
from firmware_host.outputs.words import in_words
from firmware_host.web import lookout
from firmware_host.web.request_guard import LONGEST_BODY
from tests.legibility import words_missing_from
from tests.web.appliance import HOME, HOMES_PASSWORD, appliance
from tests.web.streams import ask


@pytest.fixture
def table(tmp_path):
    with appliance(tmp_path) as table:
        yield table


def from_a_tv(table, path, credential=""):
    """From another address on loopback, which the table takes for another device."""
    headers = {"authorization": f"Bearer {credential}"} if credential else {}
    return ask(table.url, path, source="127.0.0.2", **headers)[1].decode()


def test_a_new_table_leads_its_builder_to_the_owners_page_and_follows_the_network(table):
    assert "NEXT+OK set up" in in_words(table.panel()[0])
    table.press("menu", "ok")
    view, code = table.panel()
    assert (view.fact, code) == ("No network yet", "")

    table.wait()
    own = table.wifi.choices.own
    assert table.panel()[1] == f"WIFI:T:WPA;S:{own.name};P:{own.password};;"
    table.press("next")
    assert (table.panel()[1], words_missing_from(table.board.screen(1), own.name, own.password)) == ("", [])
    table.press("ok")
    assert table.panel()[1] == table.address("owner")

    table.go_home()
    view, code = table.panel()
    assert (view.details, code) == (((HOME,),), "")
    table.press("ok")
    assert table.panel()[1] == table.address("owner", "192.168.1.23")
    table.keys["owner_key"] = table.owner("/orders", {"do": "new-key", "code": "owner"})[1]["key"]
    assert table.panel()[1] == table.address("owner", "192.168.1.23")
    table.press("menu")
    assert "set up" not in in_words(table.panel()[0])


def test_a_panels_code_has_the_new_password(table):
    table.wait()
    table.press("menu", "ok")
    password = table.order("new-password")[1]["own"]["password"]
    table.wait()
    assert table.panel()[1] == table.air.own.code
    assert table.air.own.password == password


def test_on_its_own_wifi_the_address_that_was_given_for_home_is_not_used(tmp_path):
    with appliance(tmp_path, address="table.lan:80") as table:
        table.wait()
        assert table.ask("/api/invitation")[1]["address"] == table.address("join")
        table.go_home()
        assert table.ask("/api/invitation")[1]["address"].startswith("http://table.lan:80/join#")


def test_the_invitation_follows_a_move_at_once(table):
    table.wait()
    table.air.cable = True
    table.air.guests = 1
    invitation = table.ask("/api/invitation")[1]
    assert (invitation["address"], invitation["wifi"]["name"]) == (table.address("join"), table.air.own.name)
    assert "choose to stay" in invitation["advice"]["causes"][1]
    table.go_home()
    invitation = table.ask("/api/invitation")[1]
    assert invitation["address"] == table.address("join", "192.168.1.23")
    assert (invitation["wifi"], invitation["network"]) == (None, HOME)
    assert "firewall" not in str(invitation["advice"])


def test_a_table_that_waits_for_its_players_logs_no_warning(table, caplog, monkeypatch):
    caplog.set_level(logging.WARNING)
    monkeypatch.setattr(lookout, "PATIENCE", 0)
    table.wait()
    watching = lookout.Lookout(table.port, lan=True, wifi=table.wifi)
    assert (watching.advice().nobody_came, watching.check(), caplog.text) == (True, False, "")


def test_its_password_goes_only_where_the_players_key_goes(table, caplog):
    caplog.set_level(logging.DEBUG)
    table.wait()
    password, old_key, token = table.air.own.password, table.keys["key"], table.join(1).token

    def is_told(credential, path="/api/invitation"):
        return password in from_a_tv(table, path, credential)

    assert [is_told(each) for each in (old_key, token, "", "wrong")] == [True, True, False, False]
    others = ("/", "/join", "/owner", "/api/view", "/api/seat", "/api/seats", "/api/owner", "/api/games")
    assert [path for path in others for each in ("", old_key, token) if is_told(each, path)] == []
    table.press("menu", "ok")
    assert password not in repr(table.do(lambda: (table.daemon.loop.reaction, table.daemon.referee.seat(1))))
    table.owner("/orders", {"do": "new-key", "code": "join"})
    assert [is_told(old_key), is_told(token), password in caplog.text] == [False] * 3


def test_a_password_that_the_owner_types_is_never_sent_back_or_logged(table, caplog):
    caplog.set_level(logging.DEBUG)
    table.wait()
    said = []
    for password in ("s3cr3t", "s3cr3t\tand more", ["s3cr3t"], "s3cr3t but wrong", HOMES_PASSWORD):
        said.append(table.order("join", name=HOME, password=password))
        table.wait()
        said += table.owner(), table.ask("/api/invitation")
    assert [status for status, _ in said[::3]] == [409, 409, 400, 200, 200]
    assert "did not take the password" in said[10][1]["wifi"]["trouble"]
    assert said[-2][1]["wifi"]["name"] == HOME
    assert [each for each in ("s3cr3t", HOMES_PASSWORD) if each in f"{said}{caplog.text}"] == []


def test_the_longest_name_and_password_fit_a_request_however_they_are_escaped(table):
    table.wait()
    name, password = "<" * 32, "&" * 63
    table.air.routers[name] = password
    body = json.dumps({"do": "join", "name": name, "password": password})
    body = body.replace("<", "\\u003c").replace("&", "\\u0026").encode()
    assert (len(body) <= LONGEST_BODY, table.owner("/wifi", body)[0]) == (True, 200)
    table.wait()
    assert table.air.on == name


def test_only_the_owner_changes_the_wifi_and_never_in_a_game(table):
    table.wait()
    assert table.ask("/api/owner/wifi", table.keys["key"], {"do": "scan"})[0] == 403
    table.do(lambda: table.daemon.loop.handle(StartGame("liars-dice", {})))
    orders = {"join": {"name": HOME}, "own": {}, "country": {"country": "DE"}, "new-password": {}, "scan": {}}
    refusals = [table.order(do, **fields) for do, fields in orders.items()]
    assert {(status, "in a game" in said["reason"]) for status, said in refusals} == {(409, True)}


def test_the_table_answers_to_a_name_that_it_is_given_while_it_runs(table, monkeypatch):
    def status_as(name):
        return ask(table.url, "/api/view", host=f"{name}:{table.port}")[0]

    monkeypatch.setattr(socket, "gethostname", lambda: "liars-table")
    assert (status_as("liars-table.local"), status_as("den.local")) == (200, 403)
    monkeypatch.setattr(socket, "gethostname", lambda: "Den")
    assert (status_as("liars-table.local"), status_as("den.local")) == (403, 200)
    assert table.owner()[1]["wifi"]["by_name"] == table.address("owner", "den.local")


def test_while_the_wifi_changes_no_game_or_check_begins_and_the_table_stays_on(table):
    def start():
        table.do(lambda: table.daemon.loop.handle(StartGame("liars-dice", {})))
        return table.do(lambda: table.daemon.referee.table().in_play)

    table.wait()
    assert table.order("new-password")[0] == 200
    for path, body in (
        ("/checks", {}),
        ("/orders", {"do": "stop", "what": "table"}),
        ("/may-restore", {"size": 1}),
    ):
        assert table.owner(path, body) == (409, {"reason": "The table is changing its Wi-Fi. Wait a moment"})
    assert not start()
    table.wait()
    assert start()


def test_the_wifi_does_not_change_in_a_check(table):
    table.wait()
    assert table.owner("/checks", {"parts": ["buttons"]})[0] == 200
    status, said = table.order("join", name=HOME, password=HOMES_PASSWORD)
    assert (status, "a check" in said["reason"]) == (409, True)
