"""Phones and a TV in real browsers, against a table with one reader and no other part."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from firmware_host.cards.card_list import write_card_list
from tests.browser import passing_through
from tests.web.bad_wifi import BadWifi
from tests.web.hosting import BOX, Hosted
from tests.web.phones import PhonePlayers, on_a_phone

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eva", "<img src=x>")
FOLLOWED = {"Liar's Deck": ("Tap every play", "Loser starts"), "Why You Lying!": ("Key in each",)}


def seated(stack, browser, table, url, players):
    address = table.keys["address"].replace(table.url, url)
    phones = [stack.enter_context(on_a_phone(browser, address, (390, 320)[n % 2])) for n in range(players)]
    return [phone.sit_down(seat, NAMES[seat - 1]) for seat, phone in enumerate(phones, 1)]


@pytest.mark.parametrize(
    ("game", "players"), [("Liar's Deck", 6), ("Why You Lying!", 6), ("Liar's Dice", 6), ("Liar's Dice", 2)]
)
@pytest.mark.campaign(sample=lambda game, players: players == 2)
def test_phones_and_a_tv_play_to_the_end_on_bad_wifi(browser, stack, tmp_path, game, players):
    table = stack.enter_context(closing(Hosted(tmp_path)))
    wifi = stack.enter_context(closing(BadWifi(table.url)))
    phones, tv = (
        seated(stack, browser, table, wifi.url, players),
        stack.enter_context(on_a_phone(browser, wifi.url)).page,
    )
    tv.set_viewport_size({"width": 1280, "height": 720})
    phones[0].start(game, *FOLLOWED.get(game, ()))
    wifi.delay, wifi.cuts, wifi.silences = 0.08, 0.02, 0.003
    winner = PhonePlayers(table, phones).play_out()
    wifi.cuts = wifi.silences = 0
    expect(tv.locator("#stage .middle .headline")).to_have_text(f"{NAMES[winner - 1]} wins!")
    table.daemon.send()
    assert (table.daemon.told("won"), wifi.harm["cut"] > 0) == ([{"event": "won", "seat": winner}], True)
    assert [phone.page.locator("img").count() for phone in phones] == [0] * players


def test_the_page_survives_slips_and_says_when_it_is_out_of_touch(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2)))
    wifi = stack.enter_context(closing(BadWifi(table.url)))
    phones = seated(stack, browser, table, wifi.url, 2)
    assert "#" not in phones[0].page.url
    phones[0].start("Liar's Dice")
    table.daemon.send()
    opener, other = phones if table.daemon.asked_to("bid") == [1] else phones[::-1]

    opener.count(7)
    expect(opener.page.locator("#main")).to_contain_text("Bid 7")
    opener.page.reload()
    wifi.delay = 0.9
    opener.touch('#main:has-text("Bid 7")')
    opener.page.mouse.click(100, 620)
    expect(other.page.locator("#liar")).to_be_visible()
    wifi.delay = 0
    with passing_through(other.page, "#complaint", "keep your finger"):
        other.touch("#liar")

    with passing_through(other.page, "#offline:not([hidden])"):
        wifi.silence_every_connection()
    expect(other.page.locator("#offline")).to_be_hidden()
    table.daemon.send()
    assert (len(table.daemon.told("bid")), table.daemon.told("verdict")) == (1, [])

    table.pull_the_plug()
    expect(other.page.locator("#offline")).to_be_visible()
    table.switch_on()
    other.touch('#menu .go:has-text("play on")')
    other.hold("#liar")
    expect(other.page.locator("#ring .sums")).to_contain_text("7")


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_the_dice_are_in_sight_only_while_their_button_is_held(browser, stack, tmp_path, pointer):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=(), plugged_in=False)))
    token = table.join(1).token
    table.daemon.send("start liars-dice")
    dice = table.ask("/api/seat", token)[1]["dice"]
    phone = stack.enter_context(on_a_phone(browser, table.url + "join", 320))
    phone.page.evaluate("(token) => localStorage.setItem('token', token)", token)
    phone.page.reload()
    for let_go in ("up", "slide off"):
        phone.expect_in_sight([])
        with phone.holding("#peek", pointer) as slide_off:
            phone.expect_in_sight(dice)
            if let_go == "slide off":
                slide_off()
                phone.expect_in_sight([])


def test_a_seat_changes_hands_on_the_page(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2)))
    old, second = seated(stack, browser, table, table.url, 2)
    old.start("Liar's Dice")
    new = stack.enter_context(on_a_phone(browser, table.url + "join"))
    new.page.fill("#key", table.keys["key"])
    new.page.press("#key", "Enter")
    new.page.fill("#name", "Ann")
    new.touch('[data-seat="1"]')
    expect(new.page.locator("#join-news")).to_contain_text("That seat is being asked")
    old.touch("#menu .go")
    expect(new.page.locator("#peek")).to_be_visible()
    second.page.wait_for_event("request", lambda request: request.method == "HEAD")  # or it would go away
    expect(old.page.locator("#join-news")).to_have_text("This phone has no seat now.")


def test_a_deck_is_enrolled_from_a_phone_and_the_owner_keeps_house(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=())))
    (phone,) = seated(stack, browser, table, table.url, 1)
    for control in (
        '[data-cards="tagged"]',
        "#shortage button",
        "#menu [data-option]",
        "#menu .go:has-text('begin')",
    ):
        phone.touch(control)
    for number, tag in enumerate(BOX[:20]):
        expect(phone.page.locator("progress")).to_have_attribute("value", str(number))
        table.reader.lift()
        if number in (6, 12, 18):
            phone.touch("#menu .go:has-text('next pile')")
            expect(phone.page.locator("#menu .headline")).to_contain_text(": 0 of")
        table.reader.place(tag.uid)
    phone.touch("#menu .go:has-text('finish')")

    owner = stack.enter_context(on_a_phone(browser, table.keys["owner_address"], 320)).page
    owner.on("dialog", lambda question: question.accept())
    expect(owner.locator("#decks")).to_have_text("Liar's Deck: 20 cards; whole")
    expect(owner.locator("#parts")).to_contain_text("PN532, answers")
    with owner.expect_download() as backup:
        owner.click("#back-up")
    backup.value.save_as(tmp_path / "backup")
    cards = write_card_list(BOX[40:70]).encode()
    owner.set_input_files("#list-file", {"name": "cards.csv", "mimeType": "text/csv", "buffer": cards})
    expect(owner.locator("#decks li")).to_have_count(2)
    owner.set_input_files("#backup-file", tmp_path / "backup")
    owner.get_by_role("button", name="Restore it").click()
    expect(owner.locator("#outcome")).to_contain_text("The backup is restored")
    expect(owner.locator("#decks li")).to_have_count(1)

    owner.click('#house-rules button:text-is("With the Devil")')
    owner.select_option("#seat-count", "3")
    owner.click("#arrangement .go")
    expect(owner.locator("#owners-seats li")).to_have_count(3)
    expect(phone.page.locator('#settings button:text-is("With the Devil")')).to_have_attribute(
        "aria-pressed", "true"
    )
    owner.click("text=Free it")
    expect(phone.page.locator("#join")).to_be_visible()


def test_a_phone_seats_the_house_and_plays_against_it(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=(), plugged_in=False)))
    (phone,) = seated(stack, browser, table, table.url, 1)
    for control in ("#house", "#menu [data-option='seat-2']", "#menu [data-option='shark']"):
        phone.touch(control)
    phone.start("Liar's Dice")
    assert table.ask("/api/seats/2", body={"key": table.keys["key"], "name": "Spy"})[0] == 409
    assert PhonePlayers(table, [phone]).play_out() in (1, 2)
    assert [player.get("house") for player in table.ask("/api/games")[1]["games"][0]["players"]] == [
        None,
        "shark",
    ]
