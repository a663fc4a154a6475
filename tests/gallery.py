"""Every screen that the table shows, reached by playing. `make screens` draws them into docs/screens."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageOps

from firmware_host.languages import LANGUAGES, language
from firmware_host.model.entries import FoundReader, Preferences, Tag
from firmware_host.model.inputs import Connection, PartsHealth, PortTapped, Reachable
from firmware_host.model.wifi import OWN_HOST, Network, WifiChoices
from firmware_host.outputs.at_rest import stopped_view
from firmware_host.outputs.lettering import column, row
from firmware_host.outputs.oled import draw
from firmware_host.outputs.words import in_language
from firmware_host.storage.repair import REPAIRED
from firmware_host.storage.settings import Keys
from firmware_host.web.invitations import for_a_screen
from firmware_host.web.reach import Reach
from tests.house import HouseTable, house_at_liars_deck
from tests.phone_table import PhoneTable
from tests.piles import present_piles
from tests.table import Table, liars_deck, liars_dice, why_you_lying

FOLDER = Path(__file__).parent.parent / "docs" / "screens"
SCALE, BORDER = 2, 6

HANDS = {
    1: ("mascot", "chicken", "chicken", "rabbit", "spider"),
    2: ("fish", "fish", "cricket", "spider", "rabbit"),
    3: ("mascot", "chicken", "fish", "spider", "spider"),
    4: ("rabbit", "rabbit", "fish", "chicken", "fish"),
}


def lobby():
    table = Table()
    yield "lobby-empty", table.views[1]
    table.ok(1)
    table.ok(2)
    yield "lobby-joined", table.views[1]
    table.press(1, "next")
    yield "lobby-next-game", table.views[3]
    table.hold_ok(1)
    yield "sitting-out", table.views[3]
    yield "lobby-too-few-cards", Table(enrolled=[]).views[1]
    table = Table()
    table.unplug(1)
    yield "lobby-reader-down", table.views[1]
    table = Table(table_rules={"liars-deck": {"plays": "spoken"}})
    yield "lobby-spoken", table.views[1]
    table.ok(1)
    yield "lobby-alone", table.views[1]
    table.liar(1)
    for option in ("plays", "redeal", "devil"):
        yield f"options-{option}", table.views[1]
        table.press(1, "next")
        table.press(1, "ok")
    yield "lobby-mixed", table.views[2]


def ids_in_another_form():
    deck = Table().box[:20]
    table = liars_deck(
        2, enrolled=[Tag(bytes.fromhex(t.uid)[::-1].hex().upper(), t.deck, t.card) for t in deck]
    )
    table.tap(1, deck[0])
    yield "ids-reversed", table.views[1]
    table.console("end")
    table.wait(5)
    yield "ids-lobby", table.views[1]
    table.menu(1)
    table.ok(1)
    yield "ids-offer", table.views[1]
    table.press(1, "next")
    yield "ids-each", table.views[1]


def cards_without_tags():
    table = Table(enrolled=[], pads=())
    table.ok(1)
    table.ok(2)
    table.hold_ok(1)
    yield "cards-question", table.views[1]
    table = Table(3).start_by_console("why-you-lying", cards="plain")
    table.press(1, "next")
    yield "plain-draw", table.views[1]
    table.console("show 1 cricket", "show 2 fish", "show 3 fish", "bid 1 5 fish 20 legs", "press 2 liar")
    for button in ("ok", "next", "ok", "ok", "next", "next"):
        table.press(1, button)
    yield "plain-reveal", table.views[1]
    for button in ("next", "ok", "ok", "next", "ok", "next", "ok", "next", "ok"):
        table.press(2, button)
    yield "plain-confirm", table.views[2]
    table = liars_deck(rules={"cards": "plain", "plays": "spoken"})
    table.liar(2)
    yield "plain-show", table.views[3]
    table.press(3, "ok")
    yield "plain-that-is-all", table.views[3]
    yield "dealt-turn", liars_deck(rules={"cards": "dealt"}, dealt=False).views[1]


def menus():
    table, deck = Table(enrolled=[]), Table().box[:20]
    table.menu(1)
    yield "menu", table.views[1]
    table.pick(1, "Enrol cards")
    yield "menu-which-deck", table.views[1]
    table.pick(1, "Liar's Deck:")
    yield "menu-sort", table.views[1]
    table.ok(1)
    table.present(1, *deck[:4])
    yield "menu-enrol", table.views[1]
    table.present(1, deck[0])
    yield "menu-enrolled-already", table.views[1]
    table.ok(1)
    yield "menu-too-few", table.views[1]
    table.press(1, "next")
    table.present(1, *deck[4:6])
    yield "menu-pile-done", table.views[1]
    table.present(1, deck[6])
    yield "menu-too-many", table.views[1]
    table.press(1, "next")
    present_piles(table, 1, deck)
    yield "menu-enrol-done", table.views[1]
    table.ok(1)
    table.pick(1, "What is")
    table.present(1, deck[7])
    yield "menu-identify", table.views[1]
    table.liar(1)
    table.pick(1, "Check")
    table.ok(1)
    table.present(1, *deck[2:6])
    yield "menu-check", table.views[1]
    table.present(1, deck[6])
    yield "menu-is-it-wrong", table.views[1]
    table.press(1, "next")
    table.watch()
    table.ok(1)
    present_piles(table, 1, deck[6:-1])
    table.ok(1)
    yield "menu-missing", table.views[1]
    table.ok(1)
    yield "menu-new-tag", table.views[1]
    table.liar(1)
    table.pick(1, "Replace")
    table.ok(1)
    table.pick(1, "King")
    table.present(1, deck[7])
    yield "menu-replace", table.views[1]
    table.liar(1)
    table.pick(1, "Forget a deck")
    table.ok(1)
    yield "menu-forget", table.views[1]
    table = Table(enrolled=Table().box[:48], readers={1: "id12"})
    table.menu(1)
    table.pick(1, "Enrol cards")
    table.ok(1)
    table.hear(1, "0A00000001")
    yield "menu-tap-again", table.views[1]
    table.liar(1)
    table.pick(1, "Check")
    table.pick(1, "Red")
    for _pile in range(6):
        table.hold_ok(1)
        table.watch()
    yield "menu-all-missing", table.views[1]
    table = Table(pads=[], seats_to_find=(1, 2, 3, 4))
    yield "lobby-no-readers", table.views[1]
    table.menu(1)
    yield "menu-end", table.views[1]
    table.ok(1)
    yield "menu-clear-the-pads", table.views[1]
    table.ok(1)
    table.handle(PortTapped(FoundReader("pn532", "a")))
    yield "menu-tap-here", table.views[2]
    yield "menu-tap-there", table.views[1]
    for reader in ("rdm6300", "parallax", "rdm6300"):
        table.handle(PortTapped(FoundReader(reader, str(len(table.played)))))
    yield "menu-seats-found", table.views[4]
    table.watch()
    table.ok(4)
    table.pick(4, "Shut down")
    yield "menu-shut-down", table.views[4]
    yield (
        "bad-config",
        stopped_view(
            'unknown key "raeder" in seat #2. Did you mean "reader"? The choices are: name', "check"
        ),
    )
    table = liars_deck()
    table.menu(2)
    table.pick(2, "End the game")
    yield "menu-second-seat", table.views[1]
    yield "menu-awaiting-second", table.views[2]


def deck():
    table = liars_deck(bullets=(2, 6, 6, 6), dealt=False)
    yield "deck-deal", table.views[1]
    table.ok(1)
    yield "deck-open", table.views[1]
    yield "deck-waiting", table.views[2]
    played = table.tap(1, "queen", "ace")
    yield "deck-counted", table.views[1]
    yield "deck-counted-others", table.views[2]
    table.press(4, "liar")
    yield "deck-forgot-ok", table.views[1]
    table.ok(1)
    table.wait(3)
    yield "deck-turn", table.views[4]
    yield "deck-claim", table.views[2]
    table.press(2, "liar")
    yield "deck-refused", table.views[2]
    table.tap(4, played[0])
    yield "deck-played-already", table.views[4]
    table.tap(4, "king", "king", "king", "king")
    yield "deck-too-many", table.views[4]
    table.press(4, "ok")
    yield "deck-refused-long", table.views[4]
    table.press(4, "liar")
    table.wait(1)
    yield "deck-turning", table.views[2]
    table.watch()
    yield "deck-lie", table.views[2]
    yield "deck-pull-first", table.views[1]
    table.press(1, "ok")
    yield "deck-suspense", table.views[2]
    table.wait(2.5)
    yield "deck-click", table.views[2]
    table.watch()
    for seat in (4, 3):
        table.play(seat, "king")
    table.unplug(2)
    yield "deck-reader-down", table.views[2]
    table.wait(3)
    yield "deck-borrowed-pad", table.views[2]
    table.play(2, "queen", "joker", "queen")
    table.liar(1)
    yield "deck-truth", table.views[2]
    yield "deck-pull", table.views[1]
    table.press(1, "ok")
    table.wait(2.5)
    yield "deck-bang", table.views[2]
    table.watch()
    yield "deck-dead", table.views[1]

    table = liars_deck(2, bullets=(6, 1), table_card="king")
    table.play(1, "king", "king", "king")
    table.play(2, "ace")
    table.play(1, "king", "joker")
    yield "deck-must-call", table.views[2]
    table.liar(2)
    table.ok(2)
    yield "over-winner", table.views[1]
    yield "over-others", table.views[2]
    yield "deck-deal-two-decks", liars_deck(5, dealt=False).views[1]
    table = liars_deck(6, table_card="ace", turn_timer=15)
    yield "deck-six-seats", table.views[2]
    table.wait(15)
    yield "deck-time-up", table.views[1]
    names = ("Maximiliana Wolkenstein", "Ярослава", "Ζωή", "Renée")
    table = liars_deck(names=names)
    table.play(1, "queen", "queen", "queen")
    yield "deck-long-name", table.views[1]
    yield "deck-long-name-others", table.views[4]


def spoken_plays():
    table = liars_deck(rules={"plays": "spoken"})
    yield "spoken-play", table.views[2]
    yield "spoken-six-seats", liars_deck(6, rules={"plays": "spoken"}).views[1]
    table.place(1, "king")
    table.push(4, "liar", down=True)
    yield "spoken-called", table.views[1]
    table.push(4, "liar", down=False)
    table.watch()
    yield "spoken-lay-there", table.views[1]
    table.lift(1)
    table.wait(3.5)
    yield "spoken-show", table.views[1]
    yield "spoken-caller", table.views[4]
    table.tap(1, "queen", "joker")
    yield "spoken-shown", table.views[1]
    yield "spoken-witness", table.views[4]
    yield "spoken-others", table.views[2]
    table = liars_deck(rules={"plays": "spoken"})
    table.liar(4)
    table.show(1, "queen", "ace")
    yield "spoken-drum-roll", table.views[1]
    table.tap(1, "king")
    table.wait(1)
    yield "spoken-doubt", table.views[1]


def animals():
    table = Table()
    table.ok(2)
    for _ in range(4):
        table.press(1, "next")
    yield "lobby-why-you-lying", table.views[1]
    table.start_by_console("why-you-lying")
    yield "why-draw", table.views[1]
    table.tap(1, "spider")
    yield "why-drawn", table.views[1]
    table.tap(2, "spider", "fish")
    yield "why-draw-two-cards", table.views[2]
    table.watch()
    table.press(2, "next")
    for seat, card in ((2, "spider"), (3, "fish"), (4, "mascot")):
        table.tap(seat, card)
    yield "why-tie", table.views[1]
    table.tap(1, "cricket")
    table.tap(2, "rabbit")
    yield "why-opener", table.views[2]
    table.watch()
    yield "why-open", table.views[1]
    yield "why-waiting", table.views[2]
    table.bid(1, "5 chicken 14 wings")
    yield "why-standing-bid", table.views[3]
    yield "why-count", table.views[2]
    table.press(2, "next")
    for field in ("animal", "tens", "units"):
        table.press(2, "ok")
        yield f"why-{field}", table.views[2]
    table.press(2, "next")
    table.press(2, "ok")
    table.press(2, "next")
    yield "why-you-lying", table.views[2]
    table.press(4, "liar")
    yield "why-liar", table.views[3]
    table.watch()
    yield "why-which", table.views[4]
    table.ok(4)
    yield "why-reveal-empty", table.views[1]
    table.tap(1, *HANDS[1][:3])
    yield "why-reveal", table.views[1]
    table.tap(1, *HANDS[1][3:])
    table.tap(2, *HANDS[2], "mascot")
    yield "why-six-cards", table.views[2]
    yield "why-six-cards-others", table.views[1]
    table.press(2, "next")
    table.tap(3, Tag("04FFFFFFFFFFFF", "", ""))
    yield "why-unknown-tag", table.views[3]
    for seat in (2, 3, 4):
        table.tap(seat, *HANDS[seat])
    yield "why-drum-roll", table.views[2]
    table.watch()
    yield "why-pay", table.views[1]
    table.ok(1)
    table.bid(1, "5 cricket 60 legs why")
    table.liar(2)
    for seat, hand in HANDS.items():
        table.tap(seat, *hand)
    table.watch()
    yield "why-pay-count", table.views[3]


def animal_variants():
    table = why_you_lying(rules={"bidding": "spoken"})
    yield "why-spoken", table.views[2]
    table.liar(2)
    yield "why-spoken-whose", table.views[2]
    yield "why-spoken-others", table.views[3]
    table.press(2, "ok")
    yield "why-spoken-bid", table.views[2]
    for button in ("ok", "next"):
        table.press(2, button)
    yield "why-spoken-animal", table.views[2]
    yield "why-spoken-bidder", table.views[1]
    table.hold_ok(2)
    yield "why-spoken-reveal", table.views[1]
    table = why_you_lying(rules={"easy": True})
    table.bid(1, "6 rabbit")
    yield "why-easy", table.views[2]
    table = why_you_lying(6)
    table.bid(1, "30 cricket 238 legs")
    yield "why-six-seats", table.views[2]
    table.bid(2, "30 cricket 240 legs")
    yield "why-no-raise", table.views[3]
    table = about_to_take()
    yield "why-take", table.views[table.asked_to("take")[0]]
    yield "why-take-others", table.views[1]


def about_to_take():
    """Seat 1 has paid away every fish and every mascot, and loses a bid on fish once more."""
    moves = [{"do": "start", "opener": 1}]
    for round_ in range(11):
        moves.append({"do": "bid", "seat": 1, "count": 20, "animal": "fish", "kind": "wings", "total": 0})
        moves.append({"do": "challenge", "seat": 2 + round_ % 3})
        moves += ({"do": "reveal", "seat": seat, "cards": ["rabbit"] * 5} for seat in (1, 2, 3, 4))
    return Table().rigged("why-you-lying", *moves)


def names_and_honours():
    table = Table(6)
    table.ok(2)
    table.spell(2, "Bea")
    table.spell(3, "Cy")
    yield "menu-name", table.ask_for(2).views[2]
    table.pick(2, "Your name")
    yield "menu-regulars", table.views[2]
    table.pick(2, "Spell")
    for button in ("next", "next", "next", "ok", "next"):
        table.press(2, button)
    yield "menu-spell", table.views[2]
    table.persistence.settings.save_preferences(Preferences(night={"Bob": 2, "Cleo": 1, "Ann": 2}))
    table.rigged("liars-deck", {"do": "start", "opener": 1, "bullets": [6, 1, 6, 6, 6, 6]})
    table.console("leave 3", "leave 4", "leave 5", "leave 6")
    yield "deck-left", table.views[1]
    table.ok(1)
    true = table.sight(None).table_card
    table.play(1, *sorted({"queen", "king", "ace"} - {true}), "joker")
    table.play(2, min({"queen", "king", "ace"} - {true}))
    table.play(1, true)
    table.liar(2)
    table.ok(2)
    for name in ("over-standings", "over-best-bluff"):
        table.wait(5)
        yield name, table.views[2]


def mishaps():
    table = liars_deck(bullets=(1, 6, 6, 6))
    table.play(1, "queen", "ace")
    yield "menu-game", table.ask_for(1).views[1]
    table.pick(1, "Take back")
    yield "menu-take-back", table.views[2]
    table.ok(2)
    yield "deck-taken-back", table.views[1]
    table.wait(30)
    yield "deck-chirp", table.views[1]
    table.ask_for(1, "A card will").play(1, "queen")
    table.power_cut(play_on=False)
    yield "power-back", table.views[1]
    table.console("press 4 liar")
    yield "deck-show", table.views[1]
    yield "deck-show-others", table.views[2]
    table.tap(1, *["king"] * 6)
    yield "deck-show-cannot-be", table.views[1]
    table.press(1, "next")
    table.tap(1, "queen")
    yield "menu-name-a-card", table.ask_for(1, "A card will").views[1]
    table.pick(1, "King")
    yield "deck-shown", table.views[1]
    table.ok(1)
    yield "deck-last-verdict", table.ask_for(2, "Last verdict").views[2]
    table.make_the_card_read_only()
    table.ok(1)
    yield "not-saved", table.views[1]
    table.make_the_card_read_only(False)
    table.persistence.settings.save_preferences(Preferences(family=True))
    table.power_cut()
    table.press(1, "ok")
    table.wait(2.5)
    yield "deck-family", table.views[2]
    table = why_you_lying()
    table.bid(1, "5 chicken 14 wings")
    table.liar(2)
    table.reveal(HANDS)
    yield "why-last-verdict", table.ask_for(3, "Last verdict").views[3]
    table.ok(3)
    table.console("undo")
    table.wait(3)
    yield "why-lift", table.views[1]
    table.console("leave 2")
    table.push(3, "next", down=True)
    table.wait(11)
    yield "why-left", table.views[2]
    yield "button-stuck", table.views[3]
    table = Table()
    table.persistence.settings.save_news(REPAIRED)
    table.power_cut(play_on=False)
    yield "data-damaged", table.views[1]
    table.make_the_card_read_only()
    table.power_cut(play_on=False)
    yield "cannot-save", table.views[1]
    table.ok(1)
    table.wait(5)
    yield "lobby-unsaved", table.views[1]
    table = Table()
    table.handle(PartsHealth(buttons=False))
    yield "lobby-no-buttons", table.views[1]
    table.handle(PartsHealth(shorted=frozenset([3])))
    yield "screen-shorted", table.views[1]


def devil():
    table = Table(enrolled=Table().box[:20]).ask_for(1, "Enrol cards", "Devil")
    yield "menu-devil", table.views[1]
    table = liars_deck(rules={"devil": True}, dealt=False)
    yield "deck-devil-in", table.views[1]
    table.ok(1)
    table.play(1, "devil")
    table.liar(4)
    yield "deck-devil", table.views[1]
    table.console("press 4 ok", "press 3 ok", "press 2 ok")
    yield "deck-devil-again", table.views[1]


def dice():
    cups = ("13556", "22456", "11345", "34566")
    table = liars_dice(*cups)
    yield "dice-open", table.views[1]
    yield "dice-waiting", table.views[2]
    table.bid(1, "5 5")
    table.push(4, "ok", down=True)
    table.wait(1)
    yield "dice-peek", table.views[4]
    table.push(4, "ok", down=False)
    table.press(4, "next")
    table.press(4, "ok")
    yield "dice-compose", table.views[4]
    yield "dice-standing-bid", table.views[2]
    table.liar(4)
    yield "dice-truth", table.views[2]
    table.press(4, "ok")
    yield "dice-drinking", table.views[2]
    table.wait(2.5)
    yield "dice-click", table.views[2]
    table = liars_dice(*cups, "12236", "44456", rules={"wild_ones": True, "spot_on": True})
    table.bid(1, "10 5")
    yield "dice-raise-or-spot-on", table.views[6]
    table.press(6, "next")
    yield "dice-spot-on", table.views[6]
    table.ok(6)
    yield "dice-six-seats", table.views[5]


def the_house():
    table = HouseTable()
    table.ask_for(1, "House players")
    yield "house-seats", table.views[1]
    table.ok(1)
    yield "house-strengths", table.views[1]
    table.ok(1)
    yield "house-lobby", table.views[2]
    yield "menu-are-you-sure", house_at_liars_deck().ask_for(1, "End the game").views[1]
    table = house_at_liars_deck(opener=2)
    table.tap(2, "queen", "king")
    yield "house-hand", table.views[1]
    table.tap(2, "queen", "ace", "devil")
    yield "house-stray-card", table.views[1]
    table.press(1, "next")
    table.tap(2, "queen", "queen", "king", "ace", "ace")
    yield "house-thinking", table.views[2]
    table = HouseTable(3).seat_the_house({3: "regular"}).rigged("why-you-lying", {"do": "start", "opener": 1})
    table.bid(1, "14 spider 100 legs")
    table.until("reveal").reveal({1: HANDS[1], 2: HANDS[2]})
    yield "house-paid", table.views[1]
    table.ask_for(2, "The house takes over", "Bob", "Shark")
    yield "house-takes-over", table.views[1]


def phones():
    table = PhoneTable(3, panels=(1, 2)).sit_down(1, 2, 3).begin("liars-dice")
    table.ask_for_seat(1, "Eva")
    yield "seat-wanted", table.views[1]
    table.wait(16)
    table.ok(2)
    yield "seat-has-a-new-phone", table.views[2]
    while (bidder := table.asked_to("bid")[0]) != 3:
        table.bid(bidder, f"{len(table.sight(None).bids) + 1} 2")
    table.bid(3, "15 6")
    table.liar(2)
    table.lose(3)
    table.wait(20)
    yield "seat-away", table.views[2]
    table = PhoneTable(3, panels=(1,)).sit_down(1, 2, 3).begin("liars-deck")
    table.lose(2, 3)
    table.ok(1)
    if table.step(1) == "play":
        table.play(1, "king")
    table.wait(80)
    yield "seat-gone", table.views[1]
    table.ask_for(1, "Go on without")
    yield "seat-going-on-without", table.views[1]
    table.ask_for_seat(2, "Eva")
    yield "seat-wanted-for-another", table.views[1]


def joining():
    table = Table(2, phones=True, enrolled=[])
    table.handle(Reachable(Connection("soon"), awaits_its_owner=True))
    yield "lobby-new-table", table.views[1]
    table.menu(1)
    yield "menu-new-table", table.views[1]
    table.ok(1)
    yield "join-no-network-yet", table.views[1]
    table.handle(Reachable(Connection("own wifi")))
    for name in ("wifi", "owner"):
        yield f"join-{name}", table.views[1]
        table.wait(1)
        table.press(1, "next")
        yield f"join-{name}-in-words", table.views[1]
        table.wait(1)
        table.ok(1)
    table.ask_for(2, "Join by phone").ok(2)
    yield "join-seat", table.views[2]
    table.press(2, "next")
    yield "join-tv-in-words", table.views[2]
    for name, network in {
        "home-wifi": Connection("wifi", "Smiths"),
        "cable": Connection("cable"),
        "no-network": Connection("none"),
    }.items():
        table.handle(Reachable(network))
        yield f"join-{name}", table.views[2]


def contents_of(view):
    """Of its code, on a table's own Wi-Fi."""
    wifi = SimpleNamespace(choices=WifiChoices(Network("Liars Table 4821", "k7mq2xhw9tfa")))
    lookout = SimpleNamespace(wifi=wifi, reach=Reach(OWN_HOST))
    keys = Keys("p3vnd8rc5e", "g6ybs2ujz4hm9wka")
    return for_a_screen(keys, lookout, view.code, view.in_words) if view.code else ""


def teaching():
    table = why_you_lying().ask_for(2, "How to play")
    table.press(2, "next")
    yield "rules-page", table.views[2]
    table.ok(2)
    table.bid(1, "5 chicken 14 wings")
    table.ask_for(2, "Cheat sheet")
    for name in ("crib-order", "crib-low", "crib-high", "crib-raise"):
        yield name, table.views[2]
        table.press(2, "next")
    yield "crib-deck", liars_deck().ask_for(2, "Cheat sheet").views[2]


@cache
def views():
    stories = (
        lobby,
        ids_in_another_form,
        menus,
        deck,
        spoken_plays,
        animals,
        animal_variants,
        cards_without_tags,
        names_and_honours,
        mishaps,
        devil,
        dice,
        the_house,
        phones,
        joining,
        teaching,
    )
    return {name: view for story in stories for name, view in story()}


def screens():
    return {name: draw(view, contents_of(view)).image for name, view in views().items()}


def in_every_language():
    """One picture, with a column for each language."""
    table = liars_deck(names=("Nguyễn", "张伟", "فاطمة", "Андрей"))
    table.play(1, "queen", "ace")
    every = views()
    shown = [table.views[4], table.views[2], every["why-pay"], every["dice-compose"]]
    rows = [[framed(draw(in_language(view, language(code))).image) for code in LANGUAGES] for view in shown]
    ruled = [[ImageOps.expand(screen, 1, fill=255) for screen in each] for each in rows]
    return column([row(each, 0) for each in ruled], 0)


def framed(pixels):
    enlarged = pixels.resize((pixels.width * SCALE, pixels.height * SCALE), Image.Resampling.NEAREST)
    return ImageOps.expand(enlarged, BORDER, fill=0)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for name, pixels in screens().items():
        framed(pixels).save(FOLDER / f"{name}.png", optimize=True)
    in_every_language().save(FOLDER.parent / "languages.png", optimize=True)
