"""The installed wheel, on Windows' Python. The browser and the emulated readers are on Linux."""

import json
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pypdfium2
import pytest
from playwright.sync_api import expect

from firmware_host.cards.card_list import write_card_list
from hardware.emulated.readers import EMULATORS, wire_to
from tests.browser import SharedScreen, opened, play_until
from tests.web.hosting import BOX, eventually
from tests.web.phones import PhonePlayers, on_a_phone

DECK, ANIMALS, DICE = "Liar's Deck", "Why You Lying!", "Liar's Dice"
NAMES = ("Zoë", "张伟")


@pytest.fixture
def state(request):
    return f"C:\\Zoë's games\\{request.node.originalname} {id(request.node)}"


def seated(stack, browser, table):
    """By the address that the code holds."""
    phones = [stack.enter_context(on_a_phone(browser, table.keys["address"])) for _ in NAMES]
    return [phone.sit_down(seat, NAMES[seat - 1]) for seat, phone in enumerate(phones, 1)]


def played(windows, state):
    return json.loads(windows.liars_table("history", "--json", "--state", state)[0])["games"]


@pytest.mark.parametrize("game", [(DECK, "Tap every play"), (ANIMALS, "Key in each"), (DICE,)], ids=min)
def test_phones_play_each_game_with_a_reader_on_a_com_port(windows, table_on, state, browser, stack, game):
    reader = EMULATORS["pn532"]()
    windows.plug_in("COM12", stack.enter_context(closing(wire_to(reader))).path)
    windows.liars_table("cards", "import", "-", "--state", state, stdin=write_card_list(BOX))
    with table_on("host", "--fast", "--port", "COM12", state=state) as table:
        table.reader, phones = reader, seated(stack, browser, table)
        eventually(lambda: table.owner()[1]["parts"][0]["fact"] == "PN532, answers")
        phones[0].start(*game)
        winner = NAMES[PhonePlayers(table, phones).play_out() - 1]
    assert [game["winner"]["name"] for game in played(windows, state)] == [winner]
    record = windows.liars_table("export", 1, "--state", state)[0]
    assert f"{winner} wins the game" in windows.liars_table("replay", "-", stdin=record)[0]


@pytest.mark.parametrize("game", [(DECK,), (ANIMALS, "Easy")], ids=max)
def test_play_deals_the_cards_against_the_house(table_on, state, browser, game):
    with table_on("play", "--fast", "--seed", 1, state=state) as table, opened(browser, table.url) as page:
        guest = SharedScreen(page)
        for seat in (2, 3):
            for control in ("#house", f'[data-option="seat-{seat}"]', '[data-option="off"]'):
                guest.touch(control)
        guest.start(*game)
        play_until(table, {1: guest})
        expect(page.locator("#stage .middle .headline")).to_contain_text("wins!")


def test_a_game_outlives_a_kill_in_the_usual_folder(windows, table_on, browser, stack):
    with table_on("host", "--fast") as table:
        assert "AppData\\Local\\liars-table" in "".join(windows.liars_table("host", status=1))  # a second one
        phones = seated(stack, browser, table)
        phones[0].start(DICE)
        eventually(lambda: any(phone.state["awaited"] == "true" for phone in phones))
        next(phone for phone in phones if phone.state["awaited"] == "true").touch("#main")
        before = eventually(lambda: (view := table.view)["middle"]["bid"] and view)
        table.kill()
    with table_on("host", "--fast") as table:
        assert (table.view["middle"], table.view["moves"]) == (before["middle"], before["moves"])
        for phone in phones:
            phone.touch('#menu .go:has-text("play on")')
        assert PhonePlayers(table, phones).play_out() in (1, 2)


def test_a_backup_is_restored_by_the_command_and_by_the_owners_page(windows, table_on, state):
    def enrolled():
        return windows.liars_table("cards", "export", "--state", state)[0].splitlines()

    def forget():
        windows.liars_table("cards", "forget", BOX[0].uid, "--state", state)
        assert enrolled() != whole

    windows.liars_table("cards", "import", "-", "--state", state, stdin=write_card_list(BOX))
    whole = enrolled()
    with table_on("host", state=state) as table:
        for _ in range(2):  # the second is written over the first
            windows.liars_table("backup", "C:\\Zoë's backup", "--state", state)
        status, downloaded = table.owner("/backup")
        forget()
        assert (status, table.owner("/restore", downloaded)[0]) == (200, 200)
        eventually(lambda: enrolled() == whole)
    forget()
    windows.liars_table("restore", "C:\\Zoë's backup", "--state", state)
    assert enrolled() == whole
    assert not list(windows.prefix.glob("drive_c/Zoë's games/**/.unfinished*"))


def test_a_damaged_copy_is_repaired(windows, table_on):
    windows.liars_table("cards", "import", "-", "--state", "C:\\worn", stdin=write_card_list(BOX))
    whole = windows.liars_table("cards", "export", "--state", "C:\\worn")[0]
    for name in ("table.sqlite3", "mirror.sqlite3"):
        (windows.prefix / "drive_c/worn" / name).write_bytes(b"worn out" * 1000)
        assert windows.liars_table("cards", "export", "--state", "C:\\worn")[0] == whole
    assert len(list(windows.prefix.glob("drive_c/worn/damaged-*"))) == 2


def test_the_console_plays_with_emulated_readers(windows, state):
    seats = '[[seat]]\r\nreader = "pn532"\r\n' * 2
    (windows.folder / "table.toml").write_text(f'\ufeffboard = "simulated"\r\n{seats}', "utf-8")
    table = ("--config", "table.toml", "--state", state)
    uid = windows.liars_table("cards", "sample", *table)[0].splitlines()[1].split(",")[0]
    commands = f"start liars-deck\r\npress 1 ok\r\ntap 1 {uid}\r\ntap 2 {uid}\r\npress 1 ok\r\npress 2 ok\r\n"
    told = windows.liars_table("run", *table, "--console", "--fast", stdin=commands)[0]
    assert "played" in [json.loads(line)["event"] for line in told.splitlines()]
    assert "wins the game" in windows.liars_table("simulate", "liars-deck", "--players", 2, "--seed", 1)[0]


@pytest.mark.parametrize(("kind", "uid"), [("pn532", "04A1B2C3D4E5F6"), ("rdm6300", "0A0012D687")])
def test_a_reader_is_read_on_a_com_port(windows, stack, kind, uid):
    (reader := EMULATORS[kind]()).place(uid)
    windows.plug_in("COM5", stack.enter_context(closing(wire_to(reader))).path)
    assert windows.liars_table("read", "--reader", kind, "--port", "COM5", "--seconds", 2)[0] == f"{uid}\n"
    assert "does not exist" in windows.liars_table("read", "--reader", kind, "--port", "COM99", status=1)[1]


def test_it_prints(windows):
    windows.liars_table("print", "liars-deck", "mats", "players-phones", "--paper", "a4")
    assert [len(pypdfium2.PdfDocument(file)) > 0 for file in windows.folder.glob("*.pdf")] == [True] * 3


def test_what_needs_linux_says_so(windows):
    for words in (("install",), ("read", "--reader", "keyboard", "--port", "COM3")):
        assert "needs Linux" in windows.liars_table(*words, status=1)[1]


def test_pipx_starts_a_game_night_from_a_wheels_url(windows, table_on, state, stack):
    files = partial(SimpleHTTPRequestHandler, directory=windows.folder)
    Thread(target=(server := ThreadingHTTPServer(("127.0.0.1", 0), files)).serve_forever).start()
    stack.callback(server.shutdown)
    url = f"http://127.0.0.1:{server.server_port}/{windows.wheel.name}"
    windows.run(windows.python, "-m", "pip", "install", "--target", "C:\\pipx", "pipx==1.7.1")
    pipx = (windows.python, "-c", "import sys; sys.path.append('C:/pipx'); from pipx.main import cli; cli()")
    with table_on("host", state=state, command=(*pipx, "run", "--spec", url, "liars-table")) as table:
        assert table.join(1, "Zoë").view["step"] == "lobby"
