"""The seat's page in Firefox, which Playwright can drive only in a build of its own."""

import shutil
import socket
import time
from contextlib import closing

import pytest

from tests.command import PATIENCE
from tests.web.hosting import BOX, Hosted, eventually

marionette = pytest.importorskip(
    "marionette_driver.marionette", reason="needs marionette-driver: make .venv/clients"
)


@pytest.fixture
def firefox(request, tmp_path):
    if request.config.getoption("--quick"):
        pytest.skip("starts a process")
    path = (
        shutil.which("firefox-esr")
        or shutil.which("firefox")
        or pytest.skip("needs Firefox: apt install firefox-esr")
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    firefox = marionette.Marionette(
        bin=path, port=port, headless=True, gecko_log=str(tmp_path / "firefox.log")
    )
    firefox.start_session()
    firefox.timeout.implicit = PATIENCE
    yield firefox
    firefox.cleanup()


def test_firefox_plays_a_game_of_spoken_plays(firefox, stack, tmp_path):
    def touch(control, milliseconds=50):
        found = eventually(
            lambda: (each := firefox.find_element("css selector", control)).is_displayed() and each
        )
        time.sleep(0.4)
        firefox.actions.sequence("pointer", "finger").pointer_move(0, 0, origin=found).pointer_down().pause(
            milliseconds
        ).pointer_up().perform()

    def shown():
        return firefox.find_element("css selector", "#now").text

    table = stack.enter_context(closing(Hosted(tmp_path, seats=2)))
    other = table.join(2, "Bob")
    firefox.navigate(table.keys["address"])
    eventually(firefox.find_element("css selector", '[data-seat="1"]').is_displayed)
    firefox.find_element("css selector", "#name").send_keys("Ann")
    touch('[data-seat="1"]')
    firefox.find_element("css selector", "#start")
    touch('[data-setting="plays"] button:last-child')
    eventually(lambda: other.view["lobby"]["settings"][1]["values"][1]["chosen"])
    touch("#start")
    unseen = [tag for tag in BOX if tag.deck == "deck 1"]
    while "You win!" not in shown():
        eventually(lambda: other.view["table"]["phase"] == "playing")
        true = (*other.view["table"]["middle"]["cards"], "joker")
        unseen.remove(false := next(tag for tag in unseen if tag.card not in true))
        touch("#liar", 650)
        eventually(lambda: other.view["step"] == "show")
        table.reader.place(false.uid)
        eventually(lambda: "Bob must pull" in shown())
        table.reader.lift()
        other.does("press ok")
        eventually(lambda: "pull" not in shown())
    assert other.view["table"]["winner"] == 1
