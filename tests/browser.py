"""The pages in Chromium, worked as a player does."""

import re
import subprocess
from contextlib import contextmanager
from itertools import takewhile

from playwright.sync_api import expect

from tests.command import COMMAND, PATIENCE, ROOT

SIZES = {"desk": (1366, 768), "phone": (390, 780), "small phone": (320, 568), "tv": (1920, 1080)}
_KEYS = {"#ok": "o", "#liar": "x", "#next": "n", "#hold": "h", "#menu": "m", "#all": "a", "#peek": "p"}
_WATCH_FOR = """([selector, words]) => {
    const seen = {};
    const watcher = new MutationObserver(() => {
        if (!document.querySelector(selector)?.textContent.match(words)) return;
        seen.it = true;
        watcher.disconnect();
    });
    watcher.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
    return seen;
}"""

expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def playing(*options, and_for_phones=False):
    """Yields the address that `liars-table play` prints, as it is on loopback."""
    command = [*COMMAND, "play", "--no-browser", *options]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bar:
        try:
            lines = takewhile(lambda line: "Ctrl-C" not in line, bar.stdout)
            found = [re.sub("//[^:]+", "//127.0.0.1", line.split()[-1]) for line in lines if "http" in line]
            yield (found[0], found[-1]) if and_for_phones else found[0]
        finally:
            bar.terminate()
            try:
                assert (bar.communicate(timeout=PATIENCE)[1], bar.returncode) == ("", 0)
            finally:
                bar.kill()  # or a hang would hold up every test after it


@contextmanager
def opened(browser, url, size="desk", scale=1):
    """The page must log no error, ask no other site, and be no wider than its screen."""
    width, height = SIZES[size]
    phone = "phone" in size
    viewport = {"width": width, "height": height}
    context = browser.new_context(
        viewport=viewport, has_touch=phone, is_mobile=phone, device_scale_factor=scale
    )
    page, trouble = context.new_page(), []
    page.set_default_timeout(1000 * PATIENCE)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on(
        "request", lambda asked: asked.url.split("/")[2] == url.split("/")[2] or trouble.append(asked.url)
    )
    try:
        page.goto(url)
        yield page
        assert (trouble, page.evaluate("document.documentElement.scrollWidth")) == ([], width)
    finally:
        context.close()


@contextmanager
def passing_through(page, selector, words=""):
    """For what is on show only for a moment, which a test that looks late would miss."""
    seen = page.evaluate_handle(_WATCH_FOR, [selector, words])
    yield
    page.wait_for_function("(seen) => seen.it", arg=seen)


class Guest:
    def __init__(self, page, keyboard=False):
        self.page, self._keyboard = page, keyboard

    def sit_down(self, game, *company):
        expect(self.page.locator("#setup")).to_be_visible()
        self.page.select_option("#offer", label=game)
        self.page.select_option("#players", str(len(company)))
        for seat, sitter in enumerate(company):
            self.page.locator("#company select").nth(seat).select_option(sitter)
        self.use("#sit")
        expect(self.page.locator("#setup")).to_be_hidden()

    def use(self, control):
        if not self._keyboard:
            self.page.click(control)
        elif control in _KEYS:
            self.page.keyboard.press(_KEYS[control])
        else:
            while not self.page.locator(control).evaluate("(node) => node === document.activeElement"):
                self.page.keyboard.press("Tab")
            self.page.keyboard.press("Enter")

    def look_at_the_hand(self):
        self.page.wait_for_timeout(1100)  # just after a change of seats, the page takes it for a slip
        self.use("#peek")

    def put_down(self, card):
        if self._keyboard:
            self.page.keyboard.press(str(card))
        else:
            self.page.locator("#hand .card").nth(card - 1).click()

    def asked(self):
        """Waits to be asked something, and looks at it for long enough that a press counts."""
        while True:
            step = self.page.wait_for_selector(
                'body[data-busy="false"]:not([data-step="wait"], [data-step="watch"], [data-step="lobby"])'
            ).get_attribute("data-step")
            self.page.wait_for_timeout(350)
            if self.page.locator(f'body[data-busy="false"][data-step="{step}"]').count():
                return step

    def answer(self, step):
        """It calls whatever it can, and otherwise does the least."""
        advice = self.page.inner_text("#advice")
        if "press LIAR" in advice or "Press LIAR" in advice:
            self.use("#liar")
        elif (step == "play" and "NEXT takes" not in advice) or step == "draw":
            self.put_down(1)
        elif self.page.is_visible("#bid button"):
            self.use("#bid button")
        elif step != "reveal":
            self.use("#ok")
        elif self.page.is_visible("#all"):
            self.use("#all")
        self.page.wait_for_timeout(100)

    def play_until(self, wanted="over"):
        for _ in range(500):
            if (step := self.asked()) == wanted:
                return
            self.answer(step)
        raise AssertionError(f"it never came to {wanted}")
