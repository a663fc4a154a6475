"""The docs' pictures of the pages, taken during real games. `make photos` takes them again."""

import shutil
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from firmware_host.model.inputs import Lay
from firmware_host.web.seat_view import seat_view
from tests.browser import SharedScreen, opened, play_until
from tests.phone_table import PhoneTable
from tests.web.every_step import replaying
from tests.web.hosting import Hosted, hosting, playing
from tests.web.phones import PhonePlayers, on_a_phone

FOLDER = Path(__file__).parent.parent / "docs" / "pages"
_FRAME = 0.1  # seconds
_ONE_FRAME_ON = """(milliseconds) => document.getAnimations().forEach((each) => {
    each.currentTime = each.playState === "paused" ? each.currentTime + milliseconds : 0;
    each.pause();
})"""


def photo(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(3200)  # until a reveal is counted, and the frame has stopped flashing
    Image.open(BytesIO(page.screenshot())).save(FOLDER / f"{name}.webp", quality=85)


def main(browser):
    with playing("--seed", "3") as table, opened(browser, url := table.url) as desk:
        guest = SharedScreen(desk)
        guest.start("Liar's Deck")
        play_until(table, {1: guest}, "play").touch("#hand .card")
        photo(desk, "play")
        guest.click("#open-panels")
        photo(desk, "panels")
        guest.click("#open-panels", "#hand .card")
        play_until(table, {1: guest}).touch("#main")
        guest.start("Why You Lying!")
        for _ in range(2):
            play_until(table, {1: guest}, "pay").touch("#main")
            expect(desk.locator("body")).not_to_have_attribute("data-step", "pay")
        play_until(table, {1: guest}, "pay")
        with opened(browser, url + "watch", "tv") as tv:
            photo(tv, "watch")
            tv.click("text=Stats")
            photo(tv, "stats")
            tv.click("text=Past games")
            tv.click(".games a")
            for _ in range(4):
                tv.click("#forward")
            photo(tv, "past-game")


def with_no_reader(browser, stack):
    table = stack.enter_context(hosting(Path(stack.enter_context(TemporaryDirectory()))))
    screen = SharedScreen(stack.enter_context(opened(browser, table.url))).add("Ann", "Bob", "Cleo")
    phone = stack.enter_context(on_a_phone(browser, table.keys["address"])).sit_down(4, "Dev")
    screen.start("Why You Lying!", "Plain cards", "Key in each")
    play_until(table, {1: screen, 2: screen, 3: screen, 4: phone}, "reveal")
    for device in (screen, phone):
        device.touch(*(f"#pictures .card >> nth={at}" for at in (1, 3, 3)))
    photo(phone.page, "seat-plain-cards")
    for control in ("#open-menu", '[data-option="end"]'):
        phone.touch(control)
    screen.touch("#menu .go")
    screen.start("No cards")
    play_until(table, {1: screen, 2: screen, 3: screen, 4: phone}, "bid").touch("#main")
    photo(screen.page, "shared-screen")


def phones(browser, stack):
    table = stack.enter_context(closing(Hosted(Path(stack.enter_context(TemporaryDirectory())), 4)))
    seats = [stack.enter_context(on_a_phone(browser, table.keys["address"])) for _ in range(4)]
    for seat, (phone, name) in enumerate(zip(seats, ("Ann", "Bob", "Cleo", "Dev"), strict=True), 1):
        phone.sit_down(seat, name)
    photo(seats[0].page, "seat-lobby")
    seats[0].start("Why You Lying!", "Key in each")

    def before_each(phone, step):
        if step == "bid" and phone.state["may_call"] and phone is seats[1]:
            photo(phone.page, "seat-bid")
        elif step == "pay":
            photo(phone.page, "seat-verdict")
            raise StopIteration

    with suppress(StopIteration):
        PhonePlayers(table, seats, before_each).play_out()


def a_round(browser):
    """The README's animation: Ann's phone beside the TV, as she bluffs, is called, and pulls."""
    table = PhoneTable(4, cards="dealt").sit_down(1, 2, 3, 4)
    start, card = {"do": "start", "opener": 1, "bullets": [1, 6, 6, 6]}, {"do": "table-card", "card": "king"}
    table.rigged("liars-deck", start, card, cards="dealt").watch()
    others = {2: "queen queen king ace joker", 3: "queen king king ace ace", 4: "queen king king ace joker"}
    table.deal({seat: hand.split() for seat, hand in {1: "queen queen king ace ace", **others}.items()})
    table.power_cut(play_on=True)

    def view():
        return seat_view(table.referee, 1, table.referee.onlookers())

    frames, motion = [], {"reduced_motion": "no-preference"}
    with (
        replaying(browser, view(), (390, 720), **motion) as (seat, phone),
        replaying(browser, view(), (1120, 720), path="watch", **motion) as (tables, tv),
    ):

        def film(seconds):
            for _ in range(round(seconds / _FRAME)):
                seat.show(phone, view())
                tables.show(tv, view())
                frame = Image.new("RGB", (1530, 720), "#333")
                for page, left in ((phone, 0), (tv, 410)):
                    page.evaluate(_ONE_FRAME_ON, 1000 * _FRAME)
                    frame.paste(Image.open(BytesIO(page.screenshot())), (left, 0))
                frames.append(frame.resize((1020, 480), Image.LANCZOS))
                table.wait(_FRAME)

        tv.evaluate("what.style.visibility = 'hidden'")  # it has the number of the view
        film(1.2)
        for at in (2, 3):
            phone.click(f"#hand .card >> nth={at}")
            film(0.6)
        table.handle(Lay(1, ("king", "ace"), face_up=False))
        film(1.6)
        table.touch(4, "liar")
        film(6.6)
        table.touch(1, "ok")
        film(4.6)
    frames[0].save(
        FOLDER / "round.webp",
        save_all=True,
        append_images=frames[1:],
        duration=round(1000 * _FRAME),
        quality=75,
    )


if __name__ == "__main__":
    with sync_playwright() as playwright, ExitStack() as stack:
        main(browser := playwright.chromium.launch(executable_path=shutil.which("chromium")))
        phones(browser, stack)
        with_no_reader(browser, stack)
        a_round(browser)
