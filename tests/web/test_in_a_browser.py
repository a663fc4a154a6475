"""Whole games by clicking and by keys, in Debian's Chromium."""

import json
from contextlib import closing
from datetime import date

from playwright.sync_api import expect

from tests.browser import opened, passing_through
from tests.command import Running, make_table
from tests.web.bad_wifi import BadWifi
from tests.web.phones import on_a_phone
from tests.web.streams import ask

DECK, EASY_ANIMALS = "Liar's Deck: Tap every play", "Why You Lying! Easy, key in every bid"
DICE = "Liar's Dice: Wild ones, spot on"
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
                expect(page.locator("main:visible")).to_contain_text(name)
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
    expect(page.locator(".place h3")).to_have_count(6)
    assert len(set(page.locator(".place h3").all_inner_texts())) == 6

    page.click("text=Past games")
    expect(page.locator(".games small").first).to_contain_text(str(date.today().year))
    page.click(".games a >> nth=1")
    expect(page.locator("#stepper")).to_be_visible()
    page.press("#step", "End")
    expect(page.locator("#middle .headline")).to_have_text("Ended")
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
