"""A phone beside the panels, let in by the code on an OLED, and the owner's page inside the sandbox."""

import json
from contextlib import suppress
from http.client import HTTPException

from rig.games import ANN, BOB, BobHasAPhone
from rig.table import until


def key_on_the_screen(table, seat):
    return table.scan(seat).partition("#")[2]


def test_one_seat_is_a_phone_and_the_rest_are_panels(table):
    table.configure('phones = "menu"')
    table.sees(ANN, "join")
    table.press(ANN, "next", "ok")
    table.sees(ANN, "Menu")
    table.step_to(ANN, lambda: table.shows(ANN, "Phones: off", marked=True))
    table.press_until(ANN, "ok", lambda: table.shows(ANN, "Phones: on", marked=True))
    until("the pages", lambda: "Phones may take seats" in table.log())
    table.pick(ANN, "Join by phone", "Scan")
    key = key_on_the_screen(table, ANN)
    table.press_until(ANN, "liar", lambda: table.shows(ANN, "Menu"))
    table.pick(ANN, "Owner's page", "only")
    owners_key = key_on_the_screen(table, ANN)
    table.press(ANN, "next", "ok")

    game = BobHasAPhone(table, json.loads(table.ask(f"/api/seats/{BOB}", key=key, name="Bob")[1])["token"])
    game.start()
    game.play_out()

    findings = json.loads(table.ask("/api/owner/system", owners_key)[1])
    findings += json.loads(table.ask("/api/owner", owners_key)[1])["parts"]
    assert {"Pi", "power", "reader of seat 1", "screen of seat 4", "revolver"} <= {
        each["part"] for each in findings
    }
    assert [each for each in findings if each["status"] == "fail"] == []
    backup = table.ask("/api/owner/backup", owners_key)[1]
    assert table.ask("/api/owner/orders", owners_key, do="arrange", seats=5)[0] == 200

    def seats():
        with suppress(OSError, HTTPException):
            return len(json.loads(table.ask("/api/seats", key)[1]).get("seats", ()))

    assert seats() == 5
    assert table.ask("/api/owner/restore", owners_key, backup)[0] == 200
    until("the backup's four seats", lambda: seats() == 4)
    assert (table.ask("/api/seat", game.token)[0], table.service("NRestarts")) == (200, "0")
    assert (table.service("WatchdogUSec"), key in table.log()) == ("20s", False)
