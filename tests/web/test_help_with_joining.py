"""What the table shows to those who want to join: on its page, and on a panel."""

import time
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import tests.command
from firmware_host.cli.open_wires import open_wires
from firmware_host.cli.pages import Pages, for_phones
from firmware_host.config import Config, Seat
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.inputs import Gesture
from firmware_host.storage.folder import open_state
from firmware_host.web import lookout, network
from rig import glass
from tests.browser import opened
from tests.web.hosting import eventually, hosting
from tests.web.networks import HOME, on

_LAPTOP = """
from firmware_host.web import lookout, network
from tests.web.networks import on
network.look = lambda: on("eth0 10.1.0.5/24 default", "wlan0 192.168.1.23/24", "tun0 10.8.0.6/24 tunnel")
lookout.PATIENCE = 0
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    *python, script = tests.command.COMMAND
    monkeypatch.setattr(tests.command, "COMMAND", [*python, _LAPTOP + script])
    with hosting(tmp_path) as table:
        yield table


def scanned(page, where):
    return zxingcpp.read_barcode(Image.open(BytesIO(page.locator(f"{where} .code").screenshot()))).text


def test_the_page_offers_the_other_addresses_and_the_causes_until_somebody_plays(browser, table):
    with opened(browser, table.url) as page:
        expect(page.locator("#code .notice")).to_have_text("No phone has reached the table yet.")
        expect(page.locator("#code li")).to_contain_text(["same Wi-Fi", "firewall", "Guest", "VPN"])
        expect(page.locator("#code .addresses button")).to_have_text(["192.168.1.23", "10.1.0.5", "10.8.0.6"])
        expect(page.locator("#invitation .play-here")).to_be_in_viewport(ratio=1)
        assert scanned(page, "#code").startswith("http://192.168.1.23:")
        page.click("#code >> text=10.1.0.5")
        assert scanned(page, "#code") == table.keys["address"].replace("127.0.0.1", "10.1.0.5")

        page.click("#invitation .play-here")
        page.fill("#name", "Ana")
        page.keyboard.press("Enter")
        expect(page.locator("#code-by-the-seats .addresses button")).to_have_count(2)
        page.click("#added")
        expect(page.locator("#code-by-the-seats .notice")).to_be_hidden()
        expect(page.locator("#code-by-the-seats li")).to_have_count(0)
        page.click("#code-by-the-seats >> text=A phone cannot join?")
        expect(page.locator("#code-by-the-seats li").last).to_be_in_viewport(ratio=1)


def test_a_panels_code_follows_a_change_of_address(stack, tmp_path, monkeypatch):
    monkeypatch.setattr(lookout, "LOOK_EVERY", 0.02)
    monkeypatch.setattr(network, "look", lambda: HOME)
    config = Config("simulated", (Seat(), Seat()), phones=True)
    wires, board = stack.enter_context(open_wires(config))
    database = stack.enter_context(open_state(tmp_path, as_daemon=True))
    daemon = stack.enter_context(closing(Daemon(config, wires, database, Random(1), time.monotonic, True)))
    pages = stack.enter_context(closing(Pages(daemon, for_phones(0, None), board, lambda *_: None)))
    daemon.open()
    pages.open()
    daemon.loop.handle(Gesture(1, "menu"))
    while (page := daemon.referee.seat(1).page).options[page.chosen].label != "Join by phone":
        daemon.loop.handle(Gesture(1, "next"))
    daemon.loop.handle(Gesture(1, "ok"))

    def shows(host):
        pages.advance()
        daemon.loop.turn(0)
        code = glass.scanned(board.screen(1))
        return code and code.startswith(f"http://{host}:") if host else not code

    eventually(lambda: shows("192.168.1.23"))
    monkeypatch.setattr(network, "look", on)
    eventually(lambda: shows(None) and daemon.referee.seat(1).view.fact == "No network")
    monkeypatch.setattr(network, "look", lambda: on("wlan0 172.20.10.2/28"))
    eventually(lambda: shows("172.20.10.2"))
