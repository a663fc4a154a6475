"""Whole games by clicking and by keys, in Debian's Chromium."""

import json
import random
import re
from collections import Counter
from contextlib import closing
from datetime import date

from playwright.sync_api import expect

from firmware_host.storage.folder import open_state
from tests.browser import opened, passing_through
from tests.command import Running, make_table
from tests.table import Table
from tests.web.bad_wifi import BadWifi
from tests.web.every_step import LONG_NAMES
from tests.web.hosting import Hosted
from tests.web.phones import on_a_phone
from tests.web.sight import out_of_sight, serious_for_axe
from tests.web.streams import ask

_ANY_NAME_IS_CUT = (
    '[...document.querySelectorAll(".chart li > *")].some((n) => n.scrollWidth > n.clientWidth)'
)


def test_a_name_stays_text(browser, tmp_path):
    name, arguments = "<img src=x onerror=alert(1)>", make_table(tmp_path)
    arguments[2].write_text(arguments[2].read_text().replace("[[seat]]", f'[[seat]]\nname = "{name}"', 1))
    with Running([*arguments, "--web", 0]) as table:
        table.send("start liars-deck", "leave 2")
        with opened(browser, table.pages, "tv") as page:
            for part in ("Live", "Past games", "Stats"):
                page.click(f"nav >> text={part}")
                expect(page.locator("main:visible")).to_contain_text("<img")
                assert page.locator("img").count() == 0


def test_the_tv_tells_long_names_apart_leaves_nobody_out_and_outlives_an_outage(browser, stack, tmp_path):
    arguments, names = make_table(tmp_path, ports=[None] * 6), []
    plain = arguments[2].read_text()
    for evening in range(3):
        names += (f"Alexandr{'a' * evening} of the house of {seat}" for seat in range(1, 7))
        arguments[2].write_text(plain.replace("[[seat]]", '[[seat]]\nname = "{}"').format(*names[-6:]))
        with Running(arguments) as table:
            table.send("start liars-dice", "end")
    table = stack.enter_context(Running([*arguments, "--web", 0]))
    table.send("start liars-dice", *(f"leave {seat}" for seat in range(2, 7)))
    wifi = stack.enter_context(closing(BadWifi(table.pages)))
    page = stack.enter_context(on_a_phone(browser, wifi.url)).page
    expect(page.locator("#stage .place b")).to_have_count(6)
    assert len(set(page.locator("#stage .place b").all_inner_texts())) == 6

    page.click("text=Past games")
    expect(page.locator(".games small").first).to_contain_text(str(date.today().year))
    page.click(".games a >> nth=1")
    expect(page.locator("#stepper")).to_be_visible()
    page.press("#step", "End")
    expect(page.locator("#stage .middle .headline")).to_have_text("Ended")
    place = page.locator("#forward").bounding_box()
    page.press("#step", "Home")
    assert page.locator("#forward").bounding_box() == place

    wifi.is_down = True
    page.click("text=Stats")
    expect(page.locator("#past")).to_contain_text("not answering")
    wifi.is_down = False
    players = json.loads(ask(table.pages, "/api/stats")[1])["players"]
    expect(page.locator(".chart").first.locator("li")).to_have_count(len(players))
    assert (len(players), page.evaluate(_ANY_NAME_IS_CUT)) == (18, False)
    # The page's clock races, or the test would wait 20 s for it to miss the table's heartbeat.
    with passing_through(page, "#offline:not([hidden])"):
        wifi.silence_every_connection()
        page.evaluate("{ const now = Date.now; let ahead = 0; Date.now = () => now() + (ahead += 2000); }")


def test_on_a_tv_a_past_game_and_the_lobby_leave_nothing_out_of_sight(browser, stack, tmp_path):
    with open_state(tmp_path / "state") as database:
        played = Table(6, names=LONG_NAMES, database=database)
        played.start_by_console("liars-dice").play_out(random.Random(1))
        for winner in range(1, 7):
            played.start_by_console("liars-dice").console(*(f"leave {s}" for s in range(1, 7) if s != winner))
    table = stack.enter_context(closing(Hosted(tmp_path, tags=(), plugged_in=False)))
    table.daemon.send("press 1 ok")
    tv = stack.enter_context(opened(browser, table.url + "watch", "desk"))
    expect(tv.locator("#standings li")).to_have_count(6)
    expect(tv.locator("#code svg")).to_be_visible()
    assert out_of_sight(tv, scrolls="#past") + serious_for_axe(tv) == []

    for link, shown in (("#stats", ".chart"), ("#games", ".games"), ("#games/1", "#stepper")):
        tv.click(f'[href="{link}"]')
        expect(tv.locator(shown).first).to_be_visible()
        assert serious_for_axe(tv) == []
    tv.click("#forward")
    tv.click("#backward")
    expect(tv.locator("#step")).to_have_value("0")
    expect(tv.locator("#costliest")).to_have_attribute("aria-busy", "false")
    costliest = tv.locator("#costliest button").all()
    assert len(costliest) > 3
    for move in costliest:
        move.click()
        expect(tv.locator("#stage .details p").last).to_contain_text("The shark would")
        assert out_of_sight(tv, scrolls="#past") == []
        assert tv.locator("#moves li:visible").count() > 1


def test_no_picture_has_the_id_of_a_part_of_a_page(stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, tags=(), plugged_in=False)))
    for path in ("/", "/join", "/owner"):
        ids = Counter(re.findall(rb'\sid="([^"]+)"', ask(table.url, path)[1]))
        assert (ids[b"liars-deck-queen"], [name for name, times in ids.items() if times > 1]) == (1, [])
