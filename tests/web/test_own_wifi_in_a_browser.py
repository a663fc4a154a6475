"""The pages of a table that has a Wi-Fi of its own, in Chromium."""

from contextlib import closing
from io import BytesIO

import pypdfium2
import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser import opened
from tests.web.appliance import HOME, HOMES_PASSWORD, appliance, codes_in
from tests.web.hosting import Hosted

STRANGERS = "<img src=x onerror=alert(1)>WWWW"


@pytest.fixture
def table(tmp_path):
    with appliance(tmp_path) as table:
        table.air.routers[STRANGERS] = "whatever it is"
        table.wait()
        yield table


@pytest.fixture
def owners(browser, table):
    with opened(browser, table.address("owner", "127.0.0.1"), "small phone") as page:
        page.on("dialog", lambda question: question.accept())
        expect(page.locator("#wifi-now")).to_contain_text(table.air.own.name)
        yield page


def on_show(page):
    return Image.open(BytesIO(page.screenshot()))


def carried_out(table, page, words):
    expect(page.locator("#outcome .working")).to_be_visible()
    table.wait()
    expect(page.locator("#outcome")).to_contain_text(words)


def test_a_tv_shows_both_codes_with_the_table_between_them_until_it_moves(browser, table):
    with opened(browser, f"{table.url}watch#key={table.keys['key']}", "tv") as page:
        expect(page.locator("#wifi-step")).to_contain_text([table.air.own.password])
        expect(page.locator("#wifi-step .stay")).to_be_in_viewport(ratio=1)
        expect(page.locator("#seat-step")).to_have_text("2. Scan to take a seat")
        found = {code.text: code.position for code in zxingcpp.read_barcodes(on_show(page))}
        first, second = found[table.air.own.code], found[table.address("join")]
        assert second.top_left.x - first.top_right.x > 3 * (first.top_right.x - first.top_left.x)

        table.go_home()
        expect(page.locator("#code")).to_contain_text(f"On the Wi-Fi “{HOME}”")
        assert codes_in(on_show(page)) == [table.address("join", "192.168.1.23")]


def test_a_seated_phone_shows_one_code_at_a_time(browser, table):
    with opened(browser, table.address("join", "127.0.0.1"), "small phone", scale=2) as page:
        page.fill("#name", "Ana")
        page.click("#seats button >> nth=0")
        page.click("#invite")
        expect(page.locator("#other-step")).to_be_in_viewport(ratio=1)
        assert codes_in(on_show(page)) == [table.air.own.code]
        page.click("#other-step")
        assert codes_in(on_show(page)) == [table.address("join")]


def test_the_owner_is_warned_mistypes_the_password_and_then_moves_the_table_home_and_back(table, owners):
    owners.click("#scan")
    carried_out(table, owners, "up to date")
    expect(owners.locator("#networks bdi")).to_have_text([HOME, STRANGERS])

    owners.click(f"#networks >> text={HOME}")
    way_back = table.owner()[1]["wifi"]["by_name"]
    expect(owners.locator("#before-joining a")).to_have_attribute("href", way_back)
    assert Axe().run(owners, context="#wifi").response["violations"] == []
    owners.fill("#network-password", "not the one")
    owners.evaluate("for (const _ of [1, 2]) document.getElementById('joining').requestSubmit()")
    expect(owners.locator("#outcome a")).to_have_text(way_back)
    carried_out(table, owners, "did not take the password")
    assert (table.air.on, owners.input_value("#network-password")) == (None, "")

    owners.click(f"#networks >> text={HOME}")
    owners.fill("#network-password", HOMES_PASSWORD)
    owners.keyboard.press("Enter")
    carried_out(table, owners, f"The table is on “{HOME}”")

    owners.click("#use-own")
    expect(owners.locator("#outcome")).to_contain_text(table.address("owner"))
    expect(owners.locator("#outcome")).to_contain_text(table.wifi.choices.own.password)
    assert not table.wifi.is_busy
    owners.click("#outcome >> text=Move the table")
    carried_out(table, owners, "stays on its own Wi-Fi")
    owners.click("#networks >> text=Forget")
    carried_out(table, owners, "has forgotten")
    assert (table.air.visits, table.air.known) == (["own", "own", HOME, "own"], {})


def test_the_owner_sets_the_browsers_country_and_is_shown_a_new_password(table, owners):
    expect(owners.locator("#country")).to_have_value("US")
    owners.click("#save-country")
    carried_out(table, owners, "is saved")
    expect(owners.locator("#no-country")).to_be_hidden()
    old = table.air.own.password
    owners.click("#own-password")
    expect(owners.locator("#outcome")).to_contain_text("has a new password")
    shown = owners.locator("#outcome").inner_text()
    table.wait()
    assert (table.air.country, table.air.own.password in shown, old in shown) == ("US", True, False)


def test_the_owners_page_prints_a_sheet_for_each_network(table, owners):
    def sheets():
        pages = pypdfium2.PdfDocument(owners.pdf())
        return [set(codes_in(page.render(scale=2).to_pil())) for page in pages]

    away = {table.air.own.code, table.address("join")}
    assert sheets() == [away]
    expect(owners.locator("#for-a-tv")).to_have_text(
        f"http://10.42.0.1:{table.port}/#key={table.keys['key']}"
    )
    table.go_home()
    expect(owners.locator("#two-sheets")).to_be_visible()
    assert sheets() == [away, {table.address("join", "192.168.1.23")}]


def test_any_other_table_has_no_wifi_section(browser, tmp_path):
    with (
        closing(Hosted(tmp_path, seats=2, tags=())) as table,
        opened(browser, table.keys["owner_address"]) as page,
    ):
        expect(page.locator("#overview")).to_be_visible()
        expect(page.locator("#wifi")).to_be_hidden()
        assert table.owner("/wifi", {"do": "scan"})[0] == 404
