"""How the pages reach a browser, and what the scripts that all pages share do there."""

import gzip
import http.client
import json
import re
import socket
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse
from starlette.routing import Route

from benchmarks.first_load import MOST_BYTES, first_load
from firmware_host.web import server, translation
from firmware_host.web.feed import Feed
from firmware_host.web.ports import listen
from firmware_host.web.translation import STATIC, page
from tests.command import PATIENCE
from tests.web.hosting import Hosted, eventually
from tests.web.streams import ask

_EMPTY = '<!doctype html><html lang="en"><title>Empty</title><button>Touch</button>'
_NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"
_PLAYING = (
    "document.querySelector('video')?.paused === false && document.querySelector('video').currentTime > 0"
)
_HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def feed():
    return Feed()


@pytest.fixture
def url(stack, feed):
    routes = [
        Route("/", lambda _: HTMLResponse(_EMPTY)),
        Route("/stream", feed.follow),
        *(page(f"/{name}", f"{name}.html") for name in ("phone", "watch", "owner")),
    ]
    listener = stack.enter_context(listen(0, lan=False))
    stack.enter_context(server.serving(listener, routes, [feed]))
    return server.address(listener)


@pytest.fixture
def tab(browser):
    with closing(browser.new_context()) as context:
        yield context.new_page()


def line_to(stack, url):
    return stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, PATIENCE)))


def get(line, path, **headers):
    line.request("GET", path, headers=headers)
    return line.getresponse()


def holds(tab, condition):
    eventually(lambda: tab.evaluate(condition))


def test_what_is_public_is_compressed_but_no_stream_range_or_secret(stack, url):
    def asked(path, **headers):
        return get(line_to(stack, url), path, **headers, **{"accept-encoding": "gzip"})

    assert gzip.decompress(asked("/static/client.js").read()) == (STATIC / "client.js").read_bytes()
    assert json.loads(gzip.decompress(asked("/api/words?language=de").read()))["liars-deck|queen"] == "Dame"
    assert asked("/stream").readline() == b"retry: 2000\n"
    assert asked("/phone", authorization="Bearer token").read().startswith(b"<!doctype")
    assert (
        asked("/static/awake.mp4", range="bytes=0-999").read() == (STATIC / "awake.mp4").read_bytes()[:1000]
    )


@pytest.mark.linux
def test_a_connection_holds_no_answer_back_and_leaves_its_buffer_to_the_kernel(monkeypatch, stack, url):
    connections, made = [], server._Connection.connection_made
    monkeypatch.setattr(
        server._Connection, "connection_made", lambda *it: (made(*it), connections.append(it[1]))
    )
    get(line_to(stack, url), "/").read()
    line = connections[0].get_extra_info("socket")
    assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    assert line.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF) > 65_536  # or a download waits for each ACK


def test_a_connection_outlasts_a_turn_but_not_half_a_request(monkeypatch, stack, url):
    monkeypatch.setattr(server, "_TO_ASK", 0.2)
    answer = get(line := line_to(stack, url), "/")
    answer.read()
    time.sleep(5.5)  # uvicorn's own limit is 5
    assert get(line, "/").read() == _EMPTY.encode()
    line.sock.sendall(b"GET / HTTP/1.1\r\n")
    with suppress(ConnectionResetError):
        assert line.sock.recv(1) == b""


def test_a_full_server_makes_room_by_closing_the_longest_idle_connection(monkeypatch, stack, url):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 2)
    first, second, third = (line_to(stack, url) for _ in range(3))
    for line in (first, second, third, second):
        assert get(line, "/").read() == _EMPTY.encode()
    with pytest.raises(ConnectionError):
        get(first, "/")


def test_a_page_has_every_picture_under_an_id_of_its_own(monkeypatch, tmp_path):
    (tmp_path / "art.svg").write_bytes((STATIC / "art.svg").read_bytes())
    (tmp_path / "pictures.html").write_text("<body><!-- art -->")
    monkeypatch.setattr(translation, "STATIC", tmp_path)
    html = translation._assembled("pictures.html")
    ids = re.findall(r' id="([^"]+)"', html)
    assert {"back", "liars-deck-queen", "why-you-lying-rabbit"} <= set(ids)
    assert (len(ids), html.count("<svg")) == (len(set(ids)), 1)
    assert 'id="liars-dice-die-1" data-shape="square"' in html


@pytest.mark.parametrize("name", ["phone", "watch", "owner"])
def test_a_page_names_all_its_scripts_at_once(url, tab, name):
    fetched = set()
    tab.on("request", lambda request: fetched.add(urlsplit(request.url).path))
    tab.goto(url + name)
    named = set(re.findall(r'"(/static/\w+\.js)"', ask(url, f"/{name}")[1].decode()))
    assert {path for path in fetched if path.endswith(".js")} == named > {"/static/client.js"}
    assert "too old" not in tab.inner_text("body")


def test_a_phones_first_load_is_small(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, top='language = "de"')))
    assert 20_000 < first_load(browser, table.keys["address"]).size < MOST_BYTES


@pytest.mark.parametrize(
    ("path", "lacking", "words"),
    [
        ("watch?language=de", "String.prototype.replaceAll", "Dieser Browser ist zu alt"),
        ("phone", "window.BigInt64Array", "This browser is too old"),
        ("owner?language=de", "Promise.any", "This browser is too old"),
    ],
)
def test_an_old_browser_is_told_so_and_nothing_else(url, tab, path, lacking, words):
    tab.add_init_script(f"delete {lacking}")
    tab.goto(url + path)
    expect(tab.locator("body > *")).to_have_text([re.compile(f"^{words}")])
    expect(tab.get_by_role("alert")).to_be_visible()


def test_a_stream_is_read_on_while_a_view_is_drawn_and_no_view_is_lost(url, tab, feed):
    feed.publish(0)
    tab.goto(url)
    tab.evaluate("""async () => {
        const { follow } = await import("/static/client.js");
        const drawing = new Promise((resolve) => (window.finish = resolve));
        [window.shown, window.heard] = [[], 0];
        follow("/stream", (view) => shown.push(view) && drawing, { onHeard: () => heard++ });
    }""")
    holds(tab, "shown.length")
    for view in (1, "四", 3):
        before = tab.evaluate("heard")
        feed.publish(view)
        holds(tab, f"heard > {before}")
    assert tab.evaluate("shown") == [0]
    tab.evaluate("finish()")
    assert tab.evaluate("shown") == [0, 1, "四", 3]


def test_the_players_key_stays_in_the_address_until_it_is_forgotten_and_the_owners_does_not(url, tab):
    def call(what):
        return tab.evaluate(f'import("/static/client.js").then((client) => [client.{what}, location.hash])')

    tab.goto(f"{url}#abc")
    assert call('keyFor("key")') == ["abc", "#abc"]
    assert call("forgetTheAddressKey()") == [None, ""]
    tab.goto(f"{url}#xyz")
    assert [call('keyFor("owner-key")'), call('keyFor("key")')] == [["xyz", ""], ["abc", ""]]


def stay_awake(tab, wanted):
    tab.evaluate('(wanted) => import("/static/awake.js").then(({ stayAwake }) => stayAwake(wanted))', wanted)


def test_with_no_wake_lock_a_video_that_fills_the_page_plays_while_it_is_wanted_and_seen(url, tab):
    tab.add_init_script(_NO_WAKE_LOCK)
    tab.goto(url)
    stay_awake(tab, True)
    holds(tab, _PLAYING)
    video = tab.locator("video")
    assert video.bounding_box() == {"x": 0, "y": 0, **tab.viewport_size}
    tab.click("button")
    for hidden in (True, False):
        tab.evaluate(_HIDE, hidden)
        expect(video).to_have_js_property("paused", hidden)
    stay_awake(tab, False)
    tab.click("button")
    expect(video).to_have_js_property("paused", True)


def test_an_iphone_plays_the_video_unmuted_from_the_first_touch_and_rewinds_it(url, tab):
    tab.add_init_script(f"""{_NO_WAKE_LOCK};
        Object.defineProperty(navigator, "vendor", {{ value: "Apple Computer, Inc." }});
        navigator.audioSession = {{ type: "auto" }};
        const {{ play }} = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = function () {{
            return window.event?.type === "click" ? play.call(this) : Promise.reject();
        }};""")
    tab.goto(url)
    stay_awake(tab, True)
    video = tab.locator("video")
    expect(video).to_have_js_property("paused", True)
    tab.click("button")
    holds(tab, _PLAYING)
    first = "(video) => new Promise((end) => (video.onseeked = video.onpause = ({ type }) => end(type)))"
    assert video.evaluate(first) == "seeked"
    assert video.evaluate("(video) => [video.muted, video.loop, navigator.audioSession.type]") == [
        False,
        False,
        "ambient",
    ]


def test_a_wake_lock_is_asked_for_again_after_a_refusal_or_a_loss_and_is_given_back(url, tab):
    tab.add_init_script("""window.locks = [];
        navigator.wakeLock.request = async () => {
            if (!window.allowed) throw new DOMException("", "NotAllowedError");
            const lock = { held: true, release: () => [(lock.held = false), lock.onrelease()] };
            return locks.push(lock) && lock;
        };""")
    tab.goto(url)
    stay_awake(tab, True)
    for happening in ("allowed = true", "", "locks[0].release()"):
        tab.evaluate(happening)
        tab.click("button")
    assert tab.evaluate("locks.map(({ held }) => held)") == [False, True]
    stay_awake(tab, False)
    assert tab.evaluate("[locks.map(({ held }) => held), document.querySelector('video')]") == [
        [False, False],
        None,
    ]


def test_the_voice_plays_through_the_silent_switch_only_while_it_is_switched_on(url, tab):
    tab.add_init_script('navigator.audioSession = { type: "auto" }')
    tab.goto(url)
    tab.evaluate("""async () => {
        document.body.innerHTML = `<div id="sound" hidden><p id="sound-why"></p>
            <button id="sound-on">On</button><button id="sound-off" hidden>Off</button></div>`;
        (await import("/static/sound.js")).wake();
        (await import("/static/voice.js")).offerSound(true);
    }""")
    types = [tab.evaluate("navigator.audioSession.type")]
    for button in ("#sound-on", "#sound-off"):
        tab.click(button)
        types.append(tab.evaluate("navigator.audioSession.type"))
    assert types == ["auto", "playback", "ambient"]
