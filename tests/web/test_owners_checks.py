"""The doctor on the owner's page: the table lends its parts, serves its pages meanwhile, and plays again."""

import re
import socket
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from firmware_host.cli.serve import table_of_phones
from firmware_host.config.pulses import PULSES
from firmware_host.daemon import checkup
from firmware_host.doctor import CHECKS, checking, panel, revolver
from firmware_host.doctor.bus import seat_card
from firmware_host.outputs.oled import draw
from firmware_host.simulation.board import table_for
from firmware_host.storage import Unavailable
from firmware_host.storage.settings import Settings
from hardware.servo import HardwareServo
from tests.command import PATIENCE
from tests.web.hosting import Hosted, eventually
from tests.web.in_process import InProcess
from tests.web.test_owners_page import faults_for_a_screen_reader, page  # noqa: F401

KIT = table_for(2, kit=True)
WHY = "The owner is checking the table. Please wait"


@pytest.fixture
def switch_on(stack, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "PATIENCE", 10 * PATIENCE)
    for module in (revolver, panel):
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=lambda _: None))
    return lambda config=KIT: stack.enter_context(closing(InProcess(config, tmp_path / "state", monkeypatch)))


@pytest.fixture
def table(switch_on):
    return switch_on()


@pytest.fixture
def moves(monkeypatch):
    """Each pulse that the servo's driver is given."""
    pulses, move = [], HardwareServo.move
    monkeypatch.setattr(
        HardwareServo, "move", lambda servo, pulse: (pulses.append(pulse), move(servo, pulse))
    )
    return pulses


def begin(table, *parts, **how):
    status, said = table.owner("/checks", {"parts": parts, **how})
    assert status == 200, said


def look(table, for_what):
    return eventually(lambda: for_what(now := table.owner("/checks")[1]) and now)


def question(table):
    return look(table, lambda now: now["question"])["question"]


def answer(table, *keys):
    for key in keys:
        assert table.owner("/checks/answer", {"question": question(table)["number"], "answer": key})[0] == 200


def the_end(table):
    return look(table, lambda now: now["state"] not in ("running", "stopping"))


def joins_by_its_panel(table, seat):
    def press():
        for down in (True, False):
            table.board.push(seat, "ok", down)
            time.sleep(0.1)
        return seat in [place["seat"] for place in table.view["seats"]]

    return eventually(press) and eventually(lambda: table.board.is_lit(seat, "green"))


def as_a_builder_would(table, now):
    """By what the emulated parts do."""
    board, asked, request = table.board, now["question"], "".join(now["requests"][-1:])
    seat = int(found[1]) if (found := re.search(r"seat (\d)", asked["words"] if asked else request)) else 0
    if asked and "screen" in asked["words"]:
        card = seat_card(SimpleNamespace(config=KIT), seat)
        answer(table, str(seat) if board.screen(seat).tobytes() == draw(card).image.tobytes() else "d")
    elif asked and "light" in asked["words"]:
        answer(table, "".join(each[0] for each in ("green", "red") if board.is_lit(seat, each)) or "n")
    elif asked:
        answer(table, "y")
    elif request:
        for down in (True, False) if request.startswith("Press") else ():
            board.push(seat, request.split()[1].lower(), down)
        for pad in board.pads:
            board.lay(pad, "04A1B2C3D4E5F6", down=request.startswith("Lay") and pad == seat)
        look(table, lambda then: then["requests"] != now["requests"] or then["question"])


def test_the_whole_kit_is_checked_and_then_plays_as_before(table):
    phone, board = table.join(3, "Cleo"), table.board
    assert joins_by_its_panel(table, 1)
    seats, lobby = table.owner()[1]["seats"], table.view["seats"]

    begin(table)
    end = look(table, lambda now: now["state"] == "done" or as_a_builder_would(table, now))
    parts = (
        "base board",
        "buzzer",
        "servo",
        *(f"{part} of seat 2 (Bob)" for part in ("screen", "LIAR", "red LED", "reader")),
    )
    assert [each for each in end["findings"] if each["status"] != "ok"] == []
    assert set(parts) <= {each["part"] for each in end["findings"]}

    assert (table.owner()[1]["seats"], table.view["seats"]) == (seats, lobby)
    eventually(lambda: phone.view["notice"] == "")
    eventually(lambda: board.is_lit(1, "green") and board.screen(2).getbbox())
    assert joins_by_its_panel(table, 2)
    assert table.owner("/orders", {"do": "pick", "option": "identify"})[0] == 200
    before = table.owner()[1]["menu"]
    board.lay(1, "04A1B2C3D4E5F7", down=True)
    eventually(lambda: table.owner()[1]["menu"] != before)


@pytest.mark.linux
def test_meanwhile_no_game_begins_and_phones_are_told_why_and_the_watchdog_is_fed(
    processes, switch_on, stack, monkeypatch, tmp_path
):
    systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(str(tmp_path / "notify"))
    systemd.settimeout(PATIENCE)
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    monkeypatch.setenv("WATCHDOG_USEC", "100000")
    table = switch_on()
    phone = table.join(3)
    begin(table, "buttons")
    look(table, lambda now: now["requests"] == ["Press NEXT at seat 1 (Ann)."])

    assert (phone.view["notice"], table.view["announcement"]) == (WHY, WHY)
    assert phone.post(command="hold ok") == phone.post(command="menu") == (409, {"reason": WHY})
    assert table.join(4).view["step"] == "lobby"
    for path, body in (
        ("/checks", {}),
        ("/orders", {"do": "arrange"}),
        ("/orders", {"do": "pick", "option": "enrol"}),
        ("/voice", {"voice": None}),
        ("/may-restore", {"size": 1}),
    ):
        status, said = table.owner(path, body)
        assert (status, "check" in said["reason"]) == (409, True)
    for _ in range(30):  # more than had come before the check
        eventually(lambda: systemd.recv(1000) == b"WATCHDOG=1")

    table.owner("/checks/stop", {})
    assert the_end(table)["state"] == "stopped"
    phone.does("press ok")


def test_a_finger_that_stays_on_the_last_button_is_not_taken_for_a_fault(table, caplog):
    caplog.set_level("INFO", "firmware_host")
    begin(table, "buttons")
    look(table, lambda now: "LIAR at seat 2" in str(now["requests"]) or as_a_builder_would(table, now))
    table.board.push(2, "liar", down=True)
    look(table, lambda now: now["findings"][-1]["part"].startswith("LIAR of seat 2"))
    time.sleep(0.3)
    table.board.push(2, "liar", down=False)
    the_end(table)
    assert (joins_by_its_panel(table, 1), "stuck" in caplog.text) == (True, False)


def test_nothing_is_checked_during_a_game_nor_a_part_that_the_table_lacks(table):
    assert table.owner("/checks")[0] == table.owner("/checks/stop", {})[0] == 404
    status, said = table.owner("/checks", {"parts": ["voice"]})
    assert (status, "revolver" in said["reason"]) == (400, True)
    one, _ = table.join(3), table.join(4)
    assert one.post("/offer", game="liars-dice")[0] == 200
    one.does("hold ok")
    assert table.owner("/checks", {}) == (409, {"reason": "A game is in play. Finish it or end it first"})


def test_an_answer_that_comes_twice_answers_one_question(table):
    begin(table, "revolver")
    yes = {"question": question(table)["number"], "answer": "y"}
    assert table.owner("/checks/answer", {**yes, "answer": "++"})[0] == 400
    assert [table.owner("/checks/answer", yes)[0] for _ in range(2)] == [200, 409]
    assert question(table)["words"] == "Is the revolver put together?"


def test_the_revolvers_positions_are_in_force_at_once_and_after_a_restart(switch_on, moves):
    table = switch_on()
    begin(table, "revolver")
    answer(table, "y", "+", "+")
    rest = PULSES["rest"] + 50
    eventually(lambda: table.board.pwm.pulse_us == rest)
    answer(table, "y", "r", "s", "y", "y", "--", "y")
    question(table)
    moves.clear()
    answer(table, "y")
    (found,) = the_end(table)["findings"]
    cock, bang = 2 * rest - PULSES["cock"] - 50, 2 * rest - PULSES["bang"] - 50 + 100
    assert (
        found["fact"]
        == f"clicks and bangs. Saved: rest = {rest}, cock = {cock}, click = {rest}, bang = {bang}"
    )
    assert eventually(lambda: moves) == [rest]
    table.close()
    moves.clear()
    switch_on()
    assert eventually(lambda: moves) == [rest]


def test_positions_that_cannot_be_saved_are_said_not_to_be(table, monkeypatch):
    def refuse(*_):
        raise Unavailable.because(OSError(28, "No space left on device"))

    monkeypatch.setattr(Settings, "save_pulses", refuse)
    begin(table, "revolver")
    answer(table, "y", "+", "n")
    assert [each["fault"] for each in the_end(table)["findings"]] == ["not-saved"]


@pytest.mark.parametrize("ending", ["stopped", "unanswered", "SIGTERM"])
def test_a_servo_that_is_held_at_the_bang_comes_to_rest_however_the_check_ends(
    table, moves, monkeypatch, ending
):
    begin(table, "revolver")
    answer(table, "y", "y", "s", "y", "y")
    assert (question(table)["words"][:4], table.board.pwm.pulse_us) == ("bang", PULSES["bang"])
    if ending == "SIGTERM":
        table.close()
        assert (moves[-1], table.pulse_at_the_end) == (PULSES["rest"], None)
        return
    if ending == "stopped":
        table.owner("/checks/stop", {})
    else:
        monkeypatch.setattr(checkup, "TO_ANSWER", 0)
        answer(table, "+")
    assert the_end(table)["state"] == ending
    eventually(lambda: table.board.pwm.pulse_us is None)
    assert (moves[-1], joins_by_its_panel(table, 1)) == (PULSES["rest"], True)


@pytest.mark.parametrize("fault", ["hangs", "has a bug"])
def test_the_table_plays_again_after_a_check_that(table, monkeypatch, stack, fault):
    def check(_):
        yield (hung.wait() if fault == "hangs" else {}["a secret"])

    stack.callback((hung := threading.Event()).set)
    monkeypatch.setitem(CHECKS, "buzzer", check)
    monkeypatch.setattr(checkup, "TO_STOP", 0)
    begin(table, "buzzer")
    if fault == "hangs":
        table.owner("/checks/stop", {})
    causes = [each["cause"][:23] for each in the_end(table)["findings"]]
    assert causes == ["This is a bug: KeyError"] * (fault != "hangs")
    assert joins_by_its_panel(table, 1)


def test_the_speed_is_timed_and_a_seat_that_is_pulled_out_afterwards_is_noticed(table):
    begin(table, "speed", questions=False)
    assert "speed of the screens" in [each["part"] for each in the_end(table)["findings"]]
    table.board.plug(2, is_in=False)
    eventually(lambda: not table.owner()[1]["seats"][1]["panel"])


def test_a_table_of_phones_with_no_reader_has_no_fault(switch_on):
    table = switch_on(table_of_phones("en"))
    assert table.owner()[1]["checks"] == {"readers": "Readers"}
    begin(table)
    assert [each["status"] for each in the_end(table)["findings"]] in (["untested"], ["warning"])


@pytest.mark.posix
def test_a_daemon_lets_go_of_its_readers_port_and_obeys_sigterm_while_a_card_is_awaited(stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=())))
    begin(table, "readers")
    look(table, lambda now: "Lay a card" in str(now["requests"]))
    assert table.daemon.send("start liars-dice")[0]["reason"] == WHY
    table.daemon.process.terminate()
    assert (table.daemon.process.wait(PATIENCE), "hangs" in "".join(table.daemon.log)) == (0, False)


def test_on_a_phone_a_check_outlasts_a_reload_and_the_nudges_stay_under_the_thumb(table, page):  # noqa: F811
    def press(words):
        page.wait_for_timeout(450)  # or it is a double press
        page.get_by_role("button", name=words, exact=True).click()

    press("Set up the revolver")
    expect(page.locator("#asked")).to_contain_text("Did the servo move?")
    page.reload()
    expect(page.locator("#asked")).to_contain_text("Did the servo move?")
    assert faults_for_a_screen_reader(page) == []
    page.evaluate("performance.now = () => 1e9")  # so both presses come at one moment
    page.click("[data-answer=y]")
    expect(page.locator("#asked")).to_contain_text("put together")
    page.click("[data-answer=y]")
    page.evaluate("delete performance.now")
    assert question(table)["words"] == "Is the revolver put together?"
    page.reload()
    press("Yes, try it")
    press("No, set each position")
    places = set()
    for position in ("rest", "cock", "bang"):
        expect(page.locator("#asked")).to_contain_text(f"{position}, {PULSES[position]} µs")
        nudge = page.get_by_role("button", name="A little forward")
        expect(nudge).to_be_in_viewport(ratio=1)
        places.add(str(nudge.bounding_box()))
        nudge.click()
        expect(page.locator("#asked")).to_contain_text(f"{PULSES[position] + 25} µs")
        press("Yes")
    assert len(places) == 1
    expect(page.locator("#asked")).to_contain_text("twice")
    press("Yes")
    expect(page.locator("#found")).to_contain_text("Saved: rest = 1525")
    press("Done")
    press("Show the last check")
    expect(page.locator("#asked")).to_contain_text("1 in order")
