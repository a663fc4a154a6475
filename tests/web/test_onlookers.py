"""The pages of the real daemon."""

import asyncio
import json
import select
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import quote

import pytest
from starlette.responses import Response
from starlette.routing import Route

from benchmarks.box import box_of
from firmware_host.web import network, server
from firmware_host.web.feed import MOST_FOLLOWERS, Feed
from firmware_host.web.lookout import Lookout
from firmware_host.web.ports import listen
from firmware_host.web.request_guard import RequestGuard
from tests.command import COMMAND, PATIENCE, ROOT, Running, complaint, liars_table, make_table
from tests.web.networks import on
from tests.web.streams import Follower, ask, connect

BOX = box_of("why-you-lying", 2)


def view(table):
    return json.loads(ask(table.pages, "/api/view")[1])


def a_round(table):
    """Seat 1 opens or follows, and loses."""
    for count in range(3, 10):
        table.send(f"bid {table.asked_to('bid')[0]} {count} fish")
    if table.asked_to("bid") == [1]:
        table.send("bid 1 10 fish")
    rabbits = [(1 + at // 30, tag.uid) for at, tag in enumerate(BOX) if tag.card == "rabbit"]
    table.send("press 2 liar", *(f"tap {seat} {uid}" for seat, uid in rabbits))


def test_of_50_onlookers_the_one_that_never_reads_is_dropped_and_49_see_the_whole_game(stack, tmp_path):
    with Running([*make_table(tmp_path, BOX), "--web", 0]) as table:
        deaf = stack.enter_context(connect(table.pages, "/api/stream", buffer=1024))
        others = [Follower(table.pages, "/api/stream") for _ in range(49)]
        table.send("start why-you-lying easy=true", f"tap 1 {BOX[5].uid}", f"tap 2 {BOX[30].uid}")
        while not table.asked_to("over"):
            table.send(*["press 1 ok"] * bool(table.asked_to("pay")))
            a_round(table)
        watch = select.poll()
        watch.register(deaf, select.POLLRDHUP)
        assert watch.poll(1000 * PATIENCE), "the server has not hung up"
        last = view(table)
        table.write("quit")
        table.process.wait()
    seen = others[0].views()
    assert all(other.views() == seen for other in others)
    assert (seen[0]["phase"], seen[-1], last["winner"], last["standings"][0]["wins"]) == ("lobby", last, 2, 1)
    assert sum(
        " fish" in each["middle"]["headline"] and len(each["middle"]["details"]) == 1 for each in seen
    ) == len(table.told("bid"))
    assert {"found": "0 fish", "bid": 9, "holds": False}.items() <= last["middle"]["sums"][0].items()
    assert sum("stopped reading" in line for line in table.log) == 1


def test_a_real_table_has_no_controls_and_answers_to_its_own_name_alone(tmp_path):
    with Running([*make_table(tmp_path), "--web", 0]) as table:
        url, before = table.pages, view(table)
        assert (url.startswith("http://127.0.0.1:"), ask(url, "/")[0]) == (True, 200)
        assert [ask(url, path)[0] for path in ("/api/table", "/api/games/1", "/static/../door.py")] == [
            404
        ] * 3
        assert [ask(url, path, "POST", "{}")[0] for path in ("/api/orders", "/api/view", "/")] == [
            404,
            405,
            405,
        ]
        for headers in ({"Host": "table.example"}, {"Origin": "http://table.example"}, {"Origin": "null"}):
            assert ask(url, "/api/view", **headers)[0] == 403
        assert ask(url, "/api/view", Origin=url.rstrip("/"))[0] == 200
        assert view(table) == before


@pytest.mark.parametrize(
    ("lan", "client", "host", "status"),
    [
        (True, "192.168.1.7", "192.168.1.2:8080", 200),
        (True, "192.168.1.7", "pi.local:8080", 200),
        (True, "192.168.1.7", "pi.example.com", 403),
        (True, "192.168.1.7", "192.168.1.3", 403),
        (True, "1.2.3.4", "192.168.1.2", 403),
        (True, "192.168.1.7", "table.example:8080", 200),
        (True, "100.72.0.9", "192.168.1.2", 200),
        (True, "131.159.20.7", "192.168.1.2", 200),
        (True, "131.159.24.7", "192.168.1.2", 403),
        (False, "127.0.0.1", "pi.local", 403),
    ],
)
def test_on_the_local_network_it_answers_to_its_address_and_its_name(monkeypatch, lan, client, host, status):
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi")
    monkeypatch.setattr(network, "look", lambda: on("eth0 192.168.1.2/24", "wlan0 131.159.21.5/22 default"))
    scope = {"type": "http", "client": (client, 1), "server": ("192.168.1.2", 8080)}
    scope |= {"path": "/", "raw_path": b"/", "query_string": b""}
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(
        RequestGuard(Response(), lan, Lookout(8080, lan, "table.example" if lan else None))(
            {**scope, "headers": [(b"host", host.encode())]}, None, send
        )
    )
    assert sent[0]["status"] == status


def test_the_host_is_not_warned_of_a_client_that_hung_up_at_once(caplog):
    scope = {"type": "http", "client": None, "server": None, "path": "/join", "headers": []}
    sent = asyncio.Queue()
    asyncio.run(RequestGuard(Response(), True, Lookout(8080, True))(scope, None, sent.put))
    assert (sent.get_nowait()["status"], caplog.messages) == (403, [])


def test_followers_and_connections_are_capped(stack, tmp_path):
    with Running([*make_table(tmp_path), "--web", 0]) as table:
        for _ in range(MOST_FOLLOWERS):
            Follower(table.pages, "/api/stream")
        assert ask(table.pages, "/api/stream")[0] == 503
        lines = [stack.enter_context(connect(table.pages)) for _ in range(server.MOST_CONNECTIONS)]
        with suppress(ConnectionResetError):
            assert lines[-1].recv(1) == b""
        assert table.send("start liars-deck")[0]["event"] == "round"


def test_a_burst_of_followers_gets_no_more_places_than_there_are_and_a_leaver_frees_one(stack):
    listener, feed = stack.enter_context(listen(0, lan=False)), Feed()
    url = server.address(listener)
    # They all wait in the socket's backlog, and reach the server at one moment.
    burst = [stack.enter_context(connect(url, "/stream")) for _ in range(190)]
    stack.enter_context(server.serving(listener, [Route("/stream", feed.follow)], [feed]))
    assert Counter(map(status_on, burst)) == {200: 100, 503: 90}
    for line in burst:
        line.close()
    deadline = time.monotonic() + PATIENCE
    while status_on(stack.enter_context(connect(url, "/stream"))) != 200:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def status_on(line):
    return int(line.recv(12).split()[1])


def test_a_request_is_held_to_its_limits_and_no_number_in_it_is_too_big(tmp_path):
    huge = "9" * 4400
    with Running([*make_table(tmp_path), "--web", 0]) as table:
        table.send("start liars-dice", "leave 1")

        def status(path="/api/view", *more, **headers):
            return ask(table.pages, path, *more, **headers)[0]

        assert (status(Cookie="x" * 16_000), status(Cookie="x" * 16_384)) in [(200, 431), (200, 400)]
        assert {status(Cookie="x" * 60_000), status("/?" + "x" * 60_000)} <= {400, 431}
        assert [status("/api/view", "GET", "x" * size) for size in (1024, 1025)] == [200, 413]
        numbers = ("1", "2", "0", "-1", "\N{SUPERSCRIPT TWO}", "9" * 18, "9" * 19, huge)
        assert [status(f"/api/games/{quote(number)}") for number in numbers] == [200] + [404] * 7
        assert (status(f"/static/{huge}"), status(**{"Content-Length": huge})) == (404, 400)
        assert status("/", Range=f"bytes={huge}-") in (200, 400, 416)


def test_a_client_that_never_finishes_asking_is_dropped(stack, monkeypatch):
    monkeypatch.setattr(server, "_TO_ASK", 0.05)
    listener = stack.enter_context(listen(0, lan=False))
    stack.enter_context(server.serving(listener, [], []))
    with connect(server.address(listener)) as line, suppress(ConnectionResetError):
        line.sendall(b"GET / HTTP/1.1\r\n")
        assert line.recv(1) == b""


def test_the_config_turns_the_pages_on_and_a_port_in_use_gets_one_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        arguments = make_table(tmp_path, top=f"web = {port}")
        for command in (arguments, ["play", "--no-browser", "--port", port]):
            assert f"port {port}: it is in use" in complaint(liars_table(*command))
    with Running(arguments):
        assert ask(f"http://127.0.0.1:{port}", "/")[0] == 200
    assert liars_table(*make_table(tmp_path), "--lan").returncode == 2
    assert "web = 8080" in complaint(liars_table(*make_table(tmp_path, top="lan = true")))


def test_without_pages_their_libraries_are_not_loaded(tmp_path):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); " + COMMAND[2]
    command = [sys.executable, "-c", script, *map(str, make_table(tmp_path))]
    loaded = subprocess.check_output(command, cwd=ROOT, stdin=subprocess.DEVNULL, text=True).split()
    assert {"starlette", "uvicorn", "firmware_host.daemon.daemon"} & {*loaded} == {
        "firmware_host.daemon.daemon"
    }
