"""The docs' pictures of the pages, taken during real games. `make photos` takes them again."""

import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import Guest, opened, playing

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
        with opened(browser, url, "phone", scale=2) as phone:
            photo(phone, "play-phone")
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


if __name__ == "__main__":
    with sync_playwright() as playwright:
        main(playwright.chromium.launch(executable_path=shutil.which("chromium")))
