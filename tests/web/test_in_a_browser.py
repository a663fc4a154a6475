"""Whole games by clicking and by keys, in Debian's Chromium."""

import base64
import json
import re
from contextlib import closing
from datetime import date
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_host.outputs.oled import draw
from tests import example_game
from tests.browser import Guest, opened, passing_through, playing
from tests.command import Running, make_table
from tests.table import Table
from tests.web.bad_wifi import BadWifi
from tests.web.hosting import eventually
from tests.web.phones import on_a_phone
from tests.web.streams import ask

DECK, EASY_ANIMALS = "Liar's Deck: Tap every play", "Why You Lying! Easy, key in every bid"
DICE = "Liar's Dice: Wild ones, spot on"
_ANY_NAME_IS_CUT = (
    '[...document.querySelectorAll(".chart li > *")].some((n) => n.scrollWidth > n.clientWidth)'
)


@pytest.mark.parametrize(
    ("game", "size", "keyboard"),
    [(DECK, "desk", False), (EASY_ANIMALS, "phone", False), (DICE, "desk", True)],
)
@pytest.mark.campaign(sample=lambda game, **_: game == DICE)
def test_a_whole_game_is_played_and_then_stepped_through(browser, game, size, keyboard):
    with playing("--fast", "--seed", "1") as url, opened(browser, url, size) as page:
        guest = Guest(page, keyboard)
        guest.sit_down(game, "person", "shark")
        guest.play_until("over")
        result = page.inner_text("#middle .headline")
        assert result in ("Ann wins!", "Bob wins!")
        with opened(browser, url + "watch", "tv" if size == "desk" else size) as tv:
            expect(tv.locator(".winner")).to_contain_text("Winner")
            expect(tv.locator("#standings li").first).to_have_text(f"{result[:3]}1")
            tv.click("text=Stats")
            expect(tv.locator(".chart li").first).to_contain_text("100% · 1 of 1")
            tv.click("text=Past games")
            tv.click(f"text={result[:3]} won")
            expect(tv.locator("#which")).to_have_text("Game 1, cards open")
            for _ in range(2 if game == DICE else 4):
                tv.keyboard.press("ArrowRight")
                assert tv.locator(".card.back").count() == 0
            assert tv.locator("#places .card").count() > 0
            tv.press("#step", "End")
            expect(tv.locator("#middle .headline")).to_have_text(result)


def drawn_with(cards):
    """The file that the first card's picture is from, once the browser has drawn it."""
    picture = cards.locator("use").first
    cards.page.wait_for_function("(use) => use.getBBox().width > 0", arg=picture.element_handle())
    return picture.get_attribute("href").partition("#")[0]


def test_the_manuals_game_is_played_with_its_own_art(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.browser.ROOT", example_game.add_to_a_copy(tmp_path))
    with playing("--fast", "--seed", "1") as url, opened(browser, url) as page:
        guest = Guest(page)
        guest.use("#help")
        expect(page.locator("#rules")).to_contain_text("Half of the cards are queens")
        guest.use("#rules button")
        guest.sit_down("All Queens", "person", "tipsy", "shark")
        guest.play_until("play")
        expect(page.locator("#hand .card")).to_have_count(3)
        for card in ("queen", "jack"):
            assert drawn_with(page.locator("#hand .card", has_text=card)) == "/games/all-queens/art.svg"
        guest.play_until("over")
        result = page.inner_text("#middle .headline")
        with opened(browser, url + "watch", "tv") as tv:
            tv.click("text=Past games")
            tv.click(f"text=All Queens · {result.removesuffix(' wins!')} won")
            expect(tv.locator("#which")).to_have_text("Game 1, cards open")
            assert drawn_with(tv.locator("#middle .card", has_text="queen")) == "/games/all-queens/art.svg"
            tv.press("#step", "End")
            expect(tv.locator("#middle .headline")).to_have_text(result)

        guest.use("#ok")
        guest.sit_down(DECK, "person", "shark")
        guest.play_until("deal")
        assert drawn_with(page.locator("#hand .card")) == "/games/liars-deck/art.svg"


def pixels_of(canvas):
    png = canvas.evaluate("(canvas) => canvas.toDataURL()").partition(",")[2]
    return Image.open(BytesIO(base64.b64decode(png))).getchannel("A").convert("1")


def test_the_page_shows_the_screens_own_pixels_and_the_hammer_follows_the_servo(browser):
    with playing("--seed", "1") as url, opened(browser, url) as page:
        expect(page.locator("#console canvas")).to_have_attribute("aria-label", re.compile("join"))
        table = Table(6)
        for seat in (2, 3, 4):
            table.ok(seat)
        wanted = draw(table.views[1]).image
        expect(page.locator("#others .green.lit")).to_have_count(3)
        eventually(lambda: pixels_of(page.locator("#console canvas")) == wanted)

        guest = Guest(page)
        guest.sit_down(DECK, "person", "person")
        while (step := guest.asked()) != "pull":
            if step == "play" and page.locator("#hand .back").count():
                assert page.locator("#hand .card:not(.back)").count() == 0
                guest.look_at_the_hand()
            guest.answer(step)
        assert page.locator("#hand .card:not(.back)").count() == 0
        with (
            passing_through(page, "#middle .headline", "click|BANG"),
            passing_through(page, '.revolver[aria-label="The revolver: cocked"]'),
        ):
            guest.use("#ok")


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


def test_at_a_shared_screen_no_slip_shows_the_next_players_hand_and_whoever_must_agree_is_turned_to(browser):
    with playing("--fast", "--seed", "1") as url, opened(browser, url) as page:
        guest, covered = Guest(page), page.locator("#hand .card.back")
        guest.sit_down(DECK, "person", "person")
        guest.play_until("play")
        first = page.inner_text("#console b")
        guest.look_at_the_hand()
        guest.answer("play")
        # With the page's clock stopped, the slip comes at once after the change, however slow the machine is.
        page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
        guest.answer(guest.asked())
        expect(page.locator("#console b")).not_to_have_text(first)
        page.keyboard.press("p")
        guest.use("#hide")
        expect(covered).to_have_count(5)
        for control in ("#menu", "#next", "#ok"):
            guest.asked()
            guest.use(control)
        expect(page.locator("body")).to_have_attribute("data-step", "agree")
        expect(page.locator("#console b")).to_have_text(first)


def test_at_a_showdown_the_seat_on_show_has_its_dice_uncovered(browser):
    with playing("--fast", "--seed", "1") as url, opened(browser, url) as page:
        guest = Guest(page)
        guest.sit_down(DICE, "person", "person")
        guest.asked()
        expect(page.locator("#hand .card.back")).to_have_count(5)
        guest.play_until("drink")
        expect(page.locator("#hand .card:not(.back)")).to_have_count(5)


def test_holding_ok_means_the_form_that_is_on_show(browser):
    with playing("--fast", "--seed", "1") as url, opened(browser, url) as page:
        guest = Guest(page)
        page.select_option("#offer", label="Why You Lying! Easy, just say your bids")
        page.select_option("#players", "2")
        guest.use("#hold")
        expect(page.locator("#what")).to_contain_text("Easy, just say your bids")
        while (step := guest.asked()) != "say":
            guest.answer(step)
        page.select_option("#bid [name=count]", "7")
        page.select_option("#bid [name=animal]", "spider")
        page.click("#ok", delay=900)
        expect(page.locator("#console .said")).to_have_text("7 spiders")
        expect(page.locator("#console .said")).to_be_visible()


@pytest.mark.parametrize("size", ["phone", "small phone"])
@pytest.mark.campaign(sample=lambda size: size == "small phone")
def test_with_six_seats_on_a_phone_liar_is_in_sight_and_no_seat_covers_another(browser, size):
    with playing("--fast", "--seed", "1") as url, opened(browser, url, size) as page:
        guest = Guest(page)
        guest.sit_down("Why You Lying! Key in every bid", "person", *["regular"] * 5)
        guest.play_until("bid")
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("#liar")).to_be_in_viewport(ratio=1)
        boxes = [each.bounding_box() for each in page.locator("#others .unit, #others .cards").all()]
        for one, other in combinations(boxes, 2):
            apart = (
                max(one[at], other[at]) >= min(one[at] + one[size], other[at] + other[size]) - 1
                for at, size in (("x", "width"), ("y", "height"))
            )
            assert any(apart)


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
