"""The docs' pictures of the pages, taken during real games. `make photos` takes them again."""

import shutil
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import Guest, opened, playing
from tests.web.hosting import Hosted
from tests.web.phones import SimulatedPlayers, on_a_phone

FOLDER = Path(__file__).parent.parent / "docs" / "pages"


def photo(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)
    Image.open(BytesIO(page.screenshot())).save(FOLDER / f"{name}.webp", quality=85)


def main(browser):
    with playing("--fast", "--seed", "3") as url, opened(browser, url) as desk:
        guest = Guest(desk)
        guest.sit_down("Liar's Deck: Tap every play", "person", "tipsy", "regular", "shark")
        guest.play_until("play")
        photo(desk, "play")
        guest.play_until("over")
        guest.use("#ok")
        guest.sit_down("Why You Lying! Key in every bid", "person", "tipsy", "regular", "shark")
        guest.play_until("bid")
        for _ in range(3):
            guest.answer(guest.asked())
            guest.play_until("pay")
        with opened(browser, url + "watch", "phone", scale=2) as phone:
            photo(phone, "watch-phone")
        with opened(browser, url + "watch", "tv") as tv:
            photo(tv, "watch")
            tv.click("text=Stats")
            photo(tv, "stats")
            tv.click("text=Past games")
            tv.click(".games a")
            for _ in range(4):
                tv.click("#forward")
            photo(tv, "past-game")


def phones(browser, stack):
    table = stack.enter_context(closing(Hosted(Path(stack.enter_context(TemporaryDirectory())), 4)))
    seats = [stack.enter_context(on_a_phone(browser, table.keys["address"])) for _ in range(4)]
    for seat, (phone, name) in enumerate(zip(seats, ("Ann", "Bob", "Cleo", "Dev"), strict=True), 1):
        phone.sit_down(seat, name)
    photo(seats[0].page, "seat-lobby")
    seats[0].start("Why You Lying!")

    def before_each(phone, step):
        if step == "bid" and phone.state["may_call"] and phone is seats[1]:
            phone.touch("#tabs button >> nth=1")
            photo(phone.page, "seat-bid")
        elif step == "pay":
            photo(phone.page, "seat-verdict")
            raise StopIteration

    with suppress(StopIteration):
        SimulatedPlayers(table, seats, before_each).play_out()


if __name__ == "__main__":
    with sync_playwright() as playwright, ExitStack() as stack:
        main(browser := playwright.chromium.launch(executable_path=shutil.which("chromium")))
        phones(browser, stack)
