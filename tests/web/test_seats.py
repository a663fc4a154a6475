"""The phones' routes and the owner's, on a running table."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from firmware_host.cards.card_list import write_card_list
from firmware_host.storage.settings import Keys
from firmware_host.web.admission import Admission
from firmware_host.web.answers import Refuse
from hardware.emulated.readers import EMULATORS
from tests.command import Command, Running, Socket, complaint, liars_table, make_table, tap_until
from tests.web.hosting import BOX, Client, Hosted, eventually
from tests.web.streams import Follower, ask

OWNERS_ROUTES = [("", None), ("/system", None), ("/cards", None), ("/backup", None)]
OWNERS_ROUTES += [("/orders", {"do": "stop", "what": "table"}), ("/cards", b"x"), ("/restore", b"x")]


@pytest.fixture
def hosted(stack, tmp_path):
    def hosted(name="table", **how):
        (tmp_path / name).mkdir()
        return stack.enter_context(closing(Hosted(tmp_path / name, **{"seats": 3, **how})))

    return hosted


def test_two_phones_play_by_the_routes_through_a_power_cut(hosted):
    table = hosted()
    assert table.ask("/api/seats/1", body={"key": "guess", "name": "Ann"})[0] == 403
    assert [table.ask("/api/seat", token)[0] for token in (None, "guess", table.keys["key"])] == [401] * 3
    phones = {seat: table.join(seat, name) for seat, name in ((1, "Ann"), (2, "Bob"))}
    assert (phones[2].view["seat"], phones[2].view["step"], "dice" in phones[2].view) == (2, "lobby", False)
    phones[1].post("/offer", game="liars-dice")
    phones[1].does("hold ok")
    opener, other = sorted(phones.values(), key=lambda phone: phone.view["step"])
    assert other.post(command="bid 3 4")[0] == 409
    opener.does("BID 3 4")
    dice = [phone.view["dice"] for phone in phones.values()]

    table.pull_the_plug()
    table.switch_on()
    assert [phone.view["dice"] for phone in phones.values()] == dice
    other.does("press liar")
    table.daemon.send()
    (verdict,) = table.daemon.told("verdict")
    assert [sorted(cup["dice"]) for cup in verdict["cups"]] == dice


def test_a_phone_is_not_the_console_and_acts_for_no_other_seat(hosted):
    table = hosted()
    phones = [table.join(seat) for seat in (1, 2, 3)]
    table.daemon.send("start liars-dice")
    on_turn, waiting, _ = sorted(phones, key=lambda phone: phone.view["step"])
    seat, before = on_turn.view["seat"], table.ask("/api/view")
    lines = ("end", "undo", "quit", "misdeal", "start liars-deck", "leave 1", "tap 04A1B2C3", "unsaved", "")
    for line in (
        *lines,
        f"press {seat} ok",
        f"bid {seat} 3 4",
        f"menu {seat}",
        f"press ok\nbid {seat} 3 4",
        "bid 3 4",
    ):
        status, said = table.ask("/api/seat", waiting.token, {"command": line, "seat": seat})
        assert (status, bool(said["reason"])) == (409, True), line
    assert waiting.post("/form", values={"seat": seat, "count": 3, "face": 4}, made=True)[0] == 409
    for credential in (None, table.keys["key"], table.keys["owner_key"]):
        for path in ("", "/pick", "/form", "/offer", "/name"):
            assert table.ask(f"/api/seat{path}", credential, {"command": "bid 3 4"})[0] == 401
    assert table.owner("/orders", {"do": "press", "command": "bid 3 4"})[0] == 409
    assert table.ask("/api/view") == before


def test_with_spoken_bidding_the_caller_types_the_bid_of_the_player_before(hosted):
    table = hosted()
    caller = table.join(1)
    table.daemon.send("start why-you-lying bidding=spoken")
    for seat, colour in enumerate(("red", "blue", "green"), 1):
        table.reader.place([tag for tag in BOX if tag.deck == colour][seat].uid)
        table.daemon.until(lambda seat=seat: len(table.daemon.told("drew")) == seat)
        table.reader.lift()
    caller.does("press liar")
    caller.does("bid 5 fish 20 legs")
    table.daemon.send()
    assert [(each["seat"], each["accused"]) for each in table.daemon.told("challenged")] == [(1, 3)]


def test_odd_requests_get_a_reason(hosted):
    table = hosted()
    token, key = table.join(1).token, table.keys["key"]
    for body in (
        b"{",
        b"[" * 1000,
        b'{"command": "\xff"}',
        b'{"command": "\\ud800"}',
        b'{"command": 1}',
        b"",
    ):
        assert table.ask("/api/seat", token, body)[0] == 400
    assert [table.ask(f"/api/seats/{n}", body={"key": key})[0] for n in ("0", "4", "x", "9" * 5000)] == [
        409
    ] * 4
    assert [table.ask("/api/seats/2", body={"key": key, "name": n})[0] for n in ("\x1b[2J", "n" * 65)] == [
        400
    ] * 2
    assert table.ask("/api/seat", token, b" " * 1025)[0] == 413
    assert table.ask("/api/seat", token, {"command": "bid " + "9" * 900 + " 4"})[0] == 409
    assert table.ask("/api/seats/2", body={"key": f" {key.upper()} ", "name": " Zoë  K "})[0] == 200
    assert table.ask("/api/seats", key)[1]["seats"][1]["name"] == "Zoë K"


def test_a_phone_that_loses_its_seat_hears_nothing_more(hosted):
    table = hosted()
    old, second = table.join(1), table.join(2)
    stream = Follower(table.url, "/api/seat/stream", old.token)
    new = table.join(1)
    assert (new.view, old.view["menu"]["id"], second.view["menu"]) == (None, "own-seat", None)
    assert table.ask("/api/seats/1", body={"key": table.keys["key"]})[0] == 409
    old.does("press ok")
    table.daemon.send("start liars-dice")
    assert (old.view, old.post(command="menu")[0], len(new.view["dice"])) == (None, 401, 5)
    assert not any("dice" in view for view in stream.views())


def test_only_a_free_seat_between_games_is_answered_with_200(hosted):
    table = hosted(seats=4)

    def asks_for(seat):
        status, said = table.ask(f"/api/seats/{seat}", body={"key": table.keys["key"], "name": "Zed"})
        return status, table.ask("/api/seat", said["token"])[0]

    ann, _bob = table.join(1, "Ann"), table.join(2, "Bob")
    table.daemon.send("press 3 ok")
    assert asks_for(3) == (202, 401)
    table.daemon.send("press 3 liar")
    ann.post("/offer", game="liars-dice")
    ann.does("hold ok")
    assert [asks_for(4), asks_for(2)] == [(202, 200), (202, 401)]


def test_a_device_that_shows_an_earlier_token_is_known_again(hosted):
    table = hosted()
    first, other = table.join(1), table.join(2)
    second = Client(table, table.ask("/api/seats/3", first.token, {"key": table.keys["key"]})[1]["token"])
    table.daemon.send("start liars-dice")
    assert first.post("/pick", option="misdeal")[0] == 200
    assert (second.view["menu"], other.view["menu"]["id"]) == (None, "agree")


def test_no_key_or_token_is_in_a_log_an_event_or_an_onlookers_page(hosted):
    table = hosted()
    tokens = [table.join(seat).token for seat in (1, 2, 2)]
    table.daemon.send("press 1 ok", "start liars-dice", "leave 2", "leave 3")
    pages = [
        table.ask(path)
        for path in (
            "/",
            "/api/view",
            "/api/games",
            "/api/games/1",
            "/api/games/1/costliest",
            "/api/stats",
            "/join",
        )
    ]
    views = [table.ask("/api/seat", token) for token in tokens]
    table.pull_the_plug()
    public = repr((table.daemon.log, table.daemon.events, pages, views))
    assert [each for each in (*tokens, table.keys["key"], table.keys["owner_key"]) if each in public] == []
    stored = b"".join(file.read_bytes() for file in table.state.glob("*.sqlite3*"))
    assert [token for token in tokens if token.encode() in stored] == []


def test_the_code_is_given_only_to_the_tables_own_machine_or_for_the_key(hosted):
    table = hosted()
    token = table.join(1).token

    def invited(credential=""):
        status, said = ask(
            table.url, "/api/invitation", source="127.0.0.2", authorization=f"Bearer {credential}"
        )
        return status, table.keys["key"].encode() in said

    assert table.ask("/api/invitation")[1]["address"] == table.keys["address"]
    assert [invited(), invited("guess")] == [(200, False), (403, False)]
    assert [invited(table.keys["key"]), invited(token)] == [(200, True)] * 2


def test_guessing_is_limited_for_the_guesser_alone():
    now = [0.0]
    admission = Admission(Keys("right", "owner"), lambda: now[0])

    def status(key, host="10.0.0.2", code="join"):
        try:
            admission.require(code, key, SimpleNamespace(client=SimpleNamespace(host=host)))
        except Refuse as refusal:
            return refusal.status
        return 200

    assert [status("wrong") for _ in range(12)] == [403] * 10 + [429] * 2
    assert [status("right"), status("owner", code="owner"), status("right", "10.0.0.3")] == [429, 429, 200]
    now[0] += 1
    assert [status("right"), status("wrong"), status("wrong")] == [200, 403, 429]
    guesses = [status("wrong", f"10.1.{n // 256}.{n % 256}") for n in range(5000)]
    assert guesses.count(403) <= 256 + 10


@pytest.mark.parametrize("credential", ["none", "key", "token"])
def test_the_owners_routes_need_the_owners_key(hosted, credential):
    table = hosted()
    given = {"none": None, "key": table.keys["key"], "token": table.join(1).token}[credential]
    assert {table.ask(f"/api/owner{path}", given, body)[0] for path, body in OWNERS_ROUTES} == {403}


def test_nothing_secret_reaches_the_owner_during_a_game(hosted):
    table = hosted()
    table.join(1)
    table.daemon.send("start liars-dice")
    orders = (
        {"do": "free", "seat": 1},
        {"do": "pick", "option": "identify"},
        {"do": "new-key", "code": "join"},
    )
    for path, body in (*OWNERS_ROUTES[2:], *(("/orders", order) for order in orders)):
        assert table.owner(path, body)[0] == 409, path
    assert table.owner("/orders", {"do": "stop", "what": "game"})[0] == 200
    assert table.owner("/backup")[0] == 200


def test_the_owner_imports_backs_up_and_restores_and_no_phone_is_locked_out(hosted):
    table, cards = hosted(tags=()), write_card_list(BOX)
    assert table.owner("/cards", b"uid,deck,card\n04A1B2C3,red,dragon\n")[0] == 400
    assert table.owner("/cards", cards.encode("utf-16"))[1]["news"] == f"Enrolled {len(BOX)} cards."
    assert table.owner("/cards")[1].decode() == cards
    backup, phone = table.owner("/backup")[1], table.join(1)
    table.daemon.send("start liars-dice", "leave 1", "leave 2")
    owner_key = table.keys["owner_key"] = table.owner("/orders", {"do": "new-key", "code": "owner"})[1]["key"]
    assert "not a whole backup" in table.owner("/restore", backup[:-1])[1]["reason"]
    assert table.owner("/restore", backup)[0] == 200
    table.daemon.until(lambda: len(table.daemon.told("ready")) == 2)
    assert eventually(lambda: table.ask("/api/owner", owner_key)[1].get("restore"))["ok"]
    assert (table.ask("/api/games")[1], phone.view["step"]) == ({"games": []}, "lobby")
    assert not list(table.state.glob(".unfinished*"))


def test_the_owner_adds_seats_and_sets_house_rules_with_no_edit_of_the_config(hosted):
    table = hosted()
    table.daemon.send("start liars-dice", "end")
    for rules in ({"chess": {}}, {"liars-dice": {"spot_on": "yes"}}):
        assert table.owner("/orders", {"do": "arrange", "rules": rules})[0] == 400
    assert (
        table.owner("/orders", {"do": "arrange", "seats": 5, "rules": {"liars-dice": {"spot_on": True}}})[0]
        == 200
    )
    table.pull_the_plug()
    table.switch_on()
    assert table.join(5).view["table"]["variant"] == "Spot on"
    assert table.owner("/orders", {"do": "arrange"})[0] == 200
    assert len(table.owner()[1]["seats"]) == 3


def test_a_new_key_sends_every_phone_away(hosted):
    table = hosted()
    phone = table.join(1)
    key = table.owner("/orders", {"do": "new-key", "code": "join"})[1]["key"]
    assert [table.ask("/api/seats/1", body={"key": each})[0] for each in (table.keys["key"], key)] == [
        403,
        200,
    ]
    assert phone.view is None


def test_the_owner_is_told_of_a_lost_reader(hosted):
    table = hosted()
    table.socket.close()
    (fault,) = eventually(lambda: [each for each in table.owner()[1]["parts"] if each["status"] == "fail"])
    assert (fault["part"], fault["fact"], "plug" in fault["next_step"].lower()) == ("reader", "is down", True)
    table.socket.plug_in()


@pytest.mark.parametrize("kind", ["pn532", "rdm6300", "keyboard"])
def test_host_needs_no_config_and_finds_a_reader_whenever_and_wherever_it_comes(
    stack, tmp_path, monkeypatch, kind
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    ending = "-event-kbd" if kind == "keyboard" else ""
    sockets, reader = [tmp_path / f"usb-{number}{ending}" for number in (0, 1)], EMULATORS[kind]()
    ports = [word for socket in sockets for word in ("--port", socket)]
    host = stack.enter_context(closing(Command("host", "--web", 0, "--no-browser", *ports)))
    host.expect("Ctrl-C")
    keys = json.loads(liars_table("address", "--json").stdout)
    assert (
        keys["address"].encode() in host.shown,
        (tmp_path / "liars-table" / "table.sqlite3").exists(),
    ) == (True, True)

    def the_reader():
        return json.loads(ask(keys["pages"], "/api/owner", authorization=f"Bearer {keys['owner_key']}")[1])[
            "parts"
        ][0]

    assert the_reader()["fault"] == "none"
    for socket in sockets:
        with closing(Socket(socket, reader)):
            tap_until(reader, lambda socket=socket: the_reader()["where"] == str(socket))
        eventually(lambda: the_reader().get("fault") == "none")
    if kind == "keyboard":  # back in its socket it needs no tap, which would be typed in the open
        with closing(Socket(socket, reader)):
            eventually(lambda: the_reader()["where"] == str(socket))


def test_the_menu_switches_phones_on_and_off(stack, tmp_path):
    arguments = make_table(tmp_path, top='phones = "menu"')
    keys = json.loads(liars_table("address", *arguments[1:5], "--json").stdout)
    assert "Phones are off" in liars_table("address", *arguments[1:5]).stdout
    table = stack.enter_context(Running([*arguments, "--web", 0]))

    def joins():
        try:
            return ask(table.pages, "/api/seats/1", "POST", json.dumps({"key": keys["key"]}))[0]
        except OSError:
            return None

    assert joins() == 404
    table.send("menu 2")
    while "Phones" not in table.told("menu")[-1]["page"]:
        table.send("press 2 next")
    for status in (200, 404):
        table.send("press 2 ok")
        eventually(lambda status=status: joins() == status)


def test_address_says_why_there_is_none(tmp_path):
    arguments = make_table(tmp_path)
    assert "phones = true" in complaint(liars_table("address", *arguments[1:5]))
