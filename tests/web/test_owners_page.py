"""The owner's page in Chromium: what it says of each request, and where."""

from contextlib import closing

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from firmware_host.printing import things
from tests.command import PATIENCE
from tests.web.hosting import Hosted, eventually

_IS_IN_SIGHT = """(node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const corners = [left + 6, right - 6].flatMap((x) => [top + 6, bottom - 6].map((y) => [x, y]));
    return corners.every((at) => node.contains(document.elementFromPoint(...at)));
}"""
_NOTE_ANY_LOSS_OF_TOUCH = """() => {
    const offline = document.getElementById("offline");
    new MutationObserver(() => (window.lostTouch ||= !offline.hidden)).observe(offline, { attributes: true });
}"""

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture
def table(stack, tmp_path):
    return stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=())))


@pytest.fixture
def page(browser, table):
    """On a small phone. It agrees to every question, and must raise no error and fit the phone."""
    with closing(browser.new_context(viewport={"width": 320, "height": 568})) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda question: question.accept())
        page.goto(table.keys["owner_address"])
        expect(page.locator("#overview")).to_be_visible()
        yield page
        assert (errors, page.evaluate("document.documentElement.scrollWidth")) == ([], 320)


def told(page, control, words):
    """The outcome, which is wholly in sight and near its control."""
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text(words)
    expect(page.get_by_role("status").last).to_contain_text(words)
    eventually(lambda: outcome.locator("p").first.evaluate(_IS_IN_SIGHT))
    assert 0 < outcome.bounding_box()["y"] - page.locator(control).bounding_box()["y"] < 200
    return outcome


def upload(page, control, contents, name="cards.csv"):
    with page.expect_file_chooser() as chooser:
        page.click(control)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": contents})


def faults_for_a_screen_reader(page):
    return [(each["id"], each["nodes"][0]["html"]) for each in Axe().run(page).response["violations"]]


def test_a_restore_and_a_shutdown_are_not_taken_for_a_loss_of_touch(table, page):
    page.clock.install()
    page.evaluate(_NOTE_ANY_LOSS_OF_TOUCH)
    page.evaluate("void Object.defineProperty(window, 'isSecureContext', { value: false })")
    with page.expect_download() as backup:
        page.click("#back-up")
    told(page, "#back-up", "choose “Keep”")
    upload(page, "#restore", backup.value.path().read_bytes())
    told(page, "#restore", "Go back to this backup?").get_by_text("Restore it").click()
    outcome = told(page, "#restore", "The backup is restored")
    page.clock.fast_forward(7000)
    expect(outcome).to_be_hidden()

    with page.expect_event("requestfailed"):
        page.click("#shut-down")
    expect(page.locator("#off")).to_be_visible()
    table.pull_the_plug()
    table.switch_on()
    expect(page.locator("#overview")).to_be_visible()
    assert not page.evaluate("window.lostTouch")
    table.pull_the_plug()
    expect(page.locator("#offline")).to_be_in_viewport()


def test_the_form_shows_what_the_table_has_after_going_back(table, page):
    def values():
        inputs = page.locator("#arrangement input, #arrangement select").evaluate_all(
            "all => all.map(each => each.value)"
        )
        return inputs, page.locator('#arrangement [aria-pressed="true"]').all_inner_texts()

    def change_everything():
        for figure in page.locator(".figures input").all():
            figure.fill("7")
        page.click('#house-rules button:text-is("With the Devil")')
        page.fill("#wait", "3.25")
        page.select_option("#language", "de")
        page.select_option("#seat-count", "4")
        expect(page.locator("#changed")).to_be_visible()

    at_first = values()
    for saves in (False, True):
        change_everything()
        changed = values()
        if saves:
            page.click("#save")
            told(page, "#save", "Saved")
            expect(page.locator("#owners-seats li")).to_have_count(4)
            assert values() == changed != at_first
        page.click("#as-configured")
        eventually(lambda: values() == at_first)
        expect(page.locator("#changed")).to_be_hidden()


def test_a_new_key_is_shown_and_a_wrong_one_is_asked_for_again(table, page):
    page.click("#new-key")
    told(page, "#new-key", "players' new key")
    table.keys["key"] = page.inner_text("#made-key")
    table.join(1)
    page.click("#new-owner-key")
    address = told(page, "#new-owner-key", "owner's new key").locator(".address").inner_text()
    key = page.inner_text("#made-key")
    assert (table.owner()[0], table.ask("/api/owner", key)[0], key in address) == (403, 200, True)
    assert faults_for_a_screen_reader(page) == []

    page.goto(table.keys["owner_address"])
    assert "`" not in told(page, "#use-key", "not the owner's key").inner_text()
    assert faults_for_a_screen_reader(page) == []
    for given, then in (("钥匙", "#outcome"), (address, "#overview")):
        page.click("#outcome button")
        page.fill("#key", given)
        page.press("#key", "Enter")
        expect(page.locator(then)).to_be_visible()


def test_a_file_that_is_wrong_is_explained_with_no_word_of_requests_or_commands(page):
    cut_short = b"uid,deck,card\n88041122,red,queen\n"
    decimal = b"uid,deck,card\n0012345678,blue,ace\n0012345679,blue,ace\n"
    for control, contents, words in (
        ("#import", bytes(3 << 20), "cards.csv is too large to be a card list"),
        ("#import", b"uid,deck,card\n123456789012345,red,ace\n", "Line 2: the id"),
        ("#import", b"PK\3\4\x14\0\6\0", "save or export the card list as CSV"),
        ("#import", cut_short, "tap one of its cards under"),
        ("#import", decimal, "Only such a reader will report it"),
        ("#restore", cut_short, "It is some other file, or was cut short"),
    ):
        upload(page, control, contents)
        said = told(page, control, words).inner_text()
        assert not [each for each in ("`", "liars-table", "--", "request") if each in said], said


def test_the_keyboard_keeps_its_place(table, page):
    def press(control):
        page.locator(control).focus()
        page.keyboard.press("Enter")

    for control in ('#house-rules button:text-is("Easy")', '#preferences button:text-is("30 s")'):
        press(control)
        expect(page.locator(control)).to_have_attribute("aria-pressed", "true")
        expect(page.locator(control)).to_be_focused()

    page.fill("#name-2", "Bob")
    table.join(1, "Ann")
    expect(page.locator("#name-1")).to_have_value("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#renamed-2")).to_be_in_viewport()
    assert [seat["name"] for seat in table.owner()[1]["seats"]] == ["Ann", "Bob"]

    press('[data-task="enrol"]')
    expect(page.locator("#task")).to_be_focused()
    assert faults_for_a_screen_reader(page) == []
    press('#menu [data-command="press liar"]')
    expect(page.locator('[data-task="enrol"]')).to_be_focused()


def test_each_thing_to_print_is_a_pdf_on_the_chosen_paper_but_none_is_made_in_a_game(table, page):
    page.select_option("#paper", "letter")
    buttons = {each.get_attribute("data-print"): each for each in page.locator("[data-print]").all()}
    assert buttons.keys() == things.makers(None, dict).keys()
    for what, button in buttons.items():
        with page.expect_download() as pdf:
            button.click()
        assert pdf.value.suggested_filename == f"{what}-letter.pdf"
        assert sorted(pypdfium2.PdfDocument(pdf.value.path().read_bytes())[0].get_size()) == [612, 792]
    assert table.owner("/print/join/a4")[0] == table.owner("/print/mats/a0")[0] == 404
    (ann := table.join(1)).post("/offer", game="liars-dice")
    table.join(2)
    ann.does("hold ok")
    assert table.owner("/print/mats/a4")[0] == 409
