"""Phones as seats, at the referee. Their routes and their page are in tests/web."""

import json
import random
from itertools import product

import pytest

from engine.why_you_lying.animals import ANIMALS
from firmware_host.languages import language
from firmware_host.model.inputs import (
    OWNER,
    Filled,
    Gesture,
    GivenUp,
    Named,
    Offered,
    Picked,
    SeatWanted,
    Touch,
    TypedBid,
)
from firmware_host.outputs.oled import draw
from firmware_host.web.seat_view import seat_view
from rig.glass import scanned
from tests.properties import cases
from tests.table import Table, liars_deck, liars_dice, why_you_lying

OWNERS_ONLY = "From a phone, that needs the owner's page"


def view(table, seat):
    return json.loads(language().json(seat_view(table.referee, seat, table.referee.onlookers())))


def touch(table, seat, what, seen=None, after=0.35):
    """Returns why it was refused, if it was. A string is a button."""
    table.wait(after)
    if isinstance(what, str):
        what = Gesture(seat, what.removeprefix("hold "), held=what.startswith("hold"))
    before = len(table.events("refused"))
    table.handle(Touch(seat, what, seen))
    return next((event["reason"] for event in table.events("refused")[before:]), None)


def phones(table):
    return dict(table.referee.table().phones)


def test_a_free_seat_is_taken_in_the_lobby_and_kept_through_a_power_cut():
    table = Table(3, phones=True)
    for seat in (1, 3):
        table.handle(SeatWanted(seat, f"phone {seat}", "Zoë"))
    table.power_cut()
    assert phones(table) == {1: "phone 1", 3: "phone 3"}
    assert list(table.referee.table().names.values()) == ["Zoë", "Bob", "Zoë 2"]
    assert [touch(table, 3, Named("Bob")), touch(table, 1, GivenUp())] == [None, None]
    assert (phones(table), table.referee.table().names) == ({3: "phone 3"}, {1: "Ann", 2: "Bob", 3: "Bob 2"})


def test_a_phone_stands_in_for_a_broken_panel_in_mid_game():
    table = liars_dice("11345", "22266", phones=True)
    table.handle(SeatWanted(1, "phone", "Somebody else"))
    assert phones(table) == {}
    table.wait(0.35)
    table.wait(15)
    table.ok(2)
    assert (len(view(table, 1)["dice"]), view(table, 1)["table"]["seats"][0]["name"]) == (5, "Ann")
    assert touch(table, 1, TypedBid(1, ("2", "3"))) is None
    assert touch(table, 1, GivenUp()) == "That can be done only between games"
    assert table.last("bid") == {"event": "bid", "seat": 1, "count": 2, "face": 3}


@pytest.mark.parametrize("bullet", [1, 2])
def test_asking_for_a_seat_does_not_tell_whether_the_last_pull_is_fatal(bullet):
    table = liars_deck(2, bullets=[bullet, 6], phones=True)
    table.play(1, "king")
    table.liar(2)
    table.press(1, "ok")
    table.handle(SeatWanted(2, "phone"))
    assert (phones(table), table.referee.table().phones_waiting, table.events("refused")) == (
        {},
        {"phone"},
        [],
    )
    assert touch(table, 2, Named("Zed")) == "Wait a moment"


def test_a_touch_counts_only_for_what_was_on_show():
    table = liars_dice("11345", "22266", "33344", phones=True)
    table.bid(1, "2 3")
    seen = view(table, 3)["seen"]
    table.console("undo", "bid 1 2 4")
    assert "moved on" in touch(table, 3, "liar", seen)
    table.console("undo")
    table.handle(TypedBid(1, ("2", "5")))
    assert "moved on" in touch(table, 3, "liar", after=0.1)
    assert (touch(table, 3, "liar", view(table, 3)["seen"]), table.last("verdict")["challenger"]) == (None, 3)


def test_a_touch_that_arrives_twice_counts_once_and_an_ok_is_for_the_cards_that_were_on_show():
    table = Table(2, phones=True)
    seen = view(table, 1)["seen"]
    assert [bool(touch(table, 1, "ok", seen)) for _ in range(2)] == [False, True]
    table = liars_deck(2, phones=True)
    table.tap(1, "king")
    seen = view(table, 1)["seen"]
    table.tap(1, "ace")
    assert "moved on" in touch(table, 1, "ok", seen)


def test_a_phone_works_when_the_screens_have_gone_blank():
    table = Table(2, phones=True)
    table.wait(700)
    assert (table.views[1].brightness, view(table, 1)["table"]["title"]) == ("blank", "Liar's Deck")
    assert (touch(table, 1, "ok", view(table, 1)["seen"]), view(table, 1)["lobby"]["joined"]) == (None, True)


def test_a_phone_needs_a_second_seat_as_a_panel_does():
    table = liars_dice("11345", "22266", phones=True)
    assert touch(table, 1, Picked("end")) is None
    assert (touch(table, 1, "ok"), table.events("ended")) == ("No need for OK here", [])
    touch(table, 2, "ok")
    assert table.referee.onlookers().middle.details[0] == "The last game was ended, with no winner"


def test_no_run_of_touches_harms_the_owner():
    table, rng = Table(3, phones="menu"), random.Random(0)
    table.ask_for(1, "Phones").menu(1)
    cards, ids = (
        dict(table.register.tags()),
        [each.id for each in table.ask_for(1).referee.seat(1).page.options],
    )
    table.menu(1)
    for _ in range(cases(1500, sample=400)):
        seat, page = rng.choice((1, 1, 2)), table.referee.seat(1).page
        picks = [Picked(each.id) for each in page.options] if page and page.options else map(Picked, ids)
        touch(table, seat, rng.choice(["next", "ok", "hold ok", "liar", "menu", *picks]))
        if table.referee.table().in_play:
            table.console("end")
        assert table.referee.seat(seat).view.code != "owner"
    assert (table.register.tags(), table.loop.shut_down, hasattr(table, "found")) == (cards, False, False)
    assert table.referee.table().takes_phones
    assert sum(event["reason"] == OWNERS_ONLY for event in table.events("refused")) > cases(20, sample=2)


@pytest.mark.parametrize("entries", [["Shut down"], ["Forget a deck", "Deck 1"]])
def test_a_phone_cannot_finish_what_its_panel_began_for_the_owner(entries):
    table = Table(2, phones=True).ask_for(1, *entries)
    assert touch(table, 1, "hold ok") == OWNERS_ONLY


def test_a_guest_enrols_cards_and_can_undo_only_their_own():
    first, second = Table(2).box[:2]
    table = Table(2, phones=True, enrolled=[first], pads=[1], without_a_panel=frozenset({1, 2}))
    assert [touch(table, 2, Picked(id)) for id in ("enrol", first.deck)] == [None, None]
    table.present(2, second)
    assert (len(table.register.tags()), view(table, 2)["menu"]["notice"]) == (2, "")
    assert [touch(table, 2, "next") for _ in range(2)] == [None, OWNERS_ONLY]
    assert list(table.register.tags()) == [first.uid]


def test_the_owner_forgets_a_deck_with_no_seat_and_no_second():
    table = Table(2, phones=True)
    assert [touch(table, OWNER, each) for each in (Picked("forget-a-deck"), Picked("red"), "hold ok")] == [
        None
    ] * 3
    assert "red" not in {tag.deck for tag in table.register.tags().values()}
    assert (touch(table, OWNER, "ok") is not None, table.referee.table().lobby.joined) == (True, set())


def test_the_lobby_offers_only_what_there_is():
    table = Table(2, phones=True)
    assert touch(table, 1, Offered("liars-dice", {"wild_ones": 1})) is None
    assert table.referee.table().lobby.offer.rules.wild_ones is True
    for wanted in (
        Offered("chess"),
        Offered("liars-dice", {"devil": True}),
        Offered("liars-deck", {"plays": "x"}),
    ):
        assert touch(table, 1, wanted) == "The lobby offers no such game"


def test_an_empty_seat_is_not_dealt_in_again():
    table = Table(3, phones=True, without_a_panel=frozenset({2, 3}))
    table.handle(SeatWanted(2, "phone"))
    table.console("start liars-dice", "end")
    assert table.referee.table().lobby.joined == {1, 2}
    touch(table, 2, GivenUp())
    assert table.referee.table().lobby.joined == {1}


def test_a_phones_seat_is_not_dealt_in_once_phones_are_off():
    table = Table(3, phones="menu", without_a_panel=frozenset({3})).ask_for(1, "Phones")
    table.handle(SeatWanted(3, "phone"))
    table.pick(1, "Phones")
    table.menu(1)
    table.ok(2)
    table.hold_ok(1)
    assert table.sight(None).seats == (1, 2)


def choose(table, seat, choice):
    assert touch(table, seat, Filled(choice["values"], choice["makes"]), view(table, seat)["seen"]) is None


def fill_in(table, seat, **wanted):
    """Each field in the order of the page, with one touch."""
    for name in [field["name"] for field in view(table, seat)["form"]["fields"]]:
        (field,) = (each for each in view(table, seat)["form"]["fields"] if each["name"] == name)
        choose(table, seat, next(each for each in field["choices"] if each["values"][name] == wanted[name]))


@pytest.mark.parametrize(("seats", "bidding"), list(product((2, 6), ("tracked", "spoken"))))
def test_any_bid_takes_one_touch_for_each_of_its_parts(seats, bidding):
    table, rng = (
        why_you_lying(seats, rules={"bidding": bidding}, phones=True),
        random.Random(seats),
    )
    assert bidding == "tracked" or touch(table, 1, "liar") is None
    for _ in range(6):
        table.watch(1.1)
        count, animal, why, legs = (
            rng.randint(seats + 1, 5 * seats),
            rng.choice(ANIMALS),
            *rng.choices((0, 1), k=2),
        )
        total, bidder = 2 * rng.randint(0, seats * (20 if legs else 10)), rng.randint(2, seats)
        for answer in view(table, 1)["form"]["answers"]:
            choose(table, 1, answer) if answer["words"] == table.setup.names[bidder] else None
        if bidding == "spoken" and seats > 2:
            assert view(table, 1)["prompt"]["words"] == f"What did {table.setup.names[bidder]} bid?"
        fill_in(
            table, 1, count=count, why=bool(why), animal=animal, kind=("wings", "legs")[legs], total=total
        )
        choose(table, 1, view(table, 1)["form"]["main"])
        assert table.last("bid") == {
            "event": "bid",
            "seat": bidder if bidding == "spoken" else 1,
            **{"count": count, "animal": animal, "kind": ("wings", "legs")[legs], "total": total},
            "why_you_lying": bool(why),
        }
        table.console("undo")


def test_an_animal_or_a_face_that_is_too_low_raises_the_count():
    animals, dice = why_you_lying(2, phones=True), liars_dice("11345", "22266", phones=True)
    animals.bid(1, "4 spider 10 legs")
    dice.bid(1, "3 5")
    for table in (animals, dice):
        (pictures,) = (each for each in view(table, 2)["form"]["fields"] if each["kind"] == "pictures")
        choose(table, 2, pictures["choices"][1])
    bids = [view(table, 2)["form"]["main"]["words"] for table in (animals, dice)]
    assert bids == ["Bid 5 rabbits, 10 legs", "Bid 4 twos"]
    dice.bid(2, "10 4")
    faces = view(dice, 1)["form"]["fields"][1]["choices"]
    assert [each["allowed"] for each in faces] == [False] * 4 + [True] * 2


def test_a_form_takes_only_its_own_values_and_the_panel_goes_on_from_them():
    table = liars_dice("11345", "22266", phones=True)
    assert touch(table, 1, Filled({"count": 11, "face": 2}, made=True)) == "That is not allowed now"
    assert touch(table, 2, Filled({"count": 1, "face": 2}, made=True)) == "Nothing is asked of you now"
    touch(table, 1, Filled({"count": 3, "face": True, "colour": "red"}))
    table.ok(1)
    table.power_cut()
    assert table.record.splitlines()[-1].replace(" ", "") == '{"do":"bid","seat":1,"count":3,"face":1}'


def test_a_phone_cannot_key_a_called_bid_again_once_it_has_seen_cards():
    table = why_you_lying(2, rules={"bidding": "spoken"}, phones=True)
    table.console("press 2 liar", "bid 1 3 fish 10 legs")
    assert (
        touch(table, 1, TypedBid(1, ("3", "spider", "0", "legs"))) == "Take the bid back first, from the menu"
    )


def test_a_phones_peek_shows_nothing_on_the_panel():
    table = liars_dice("11345", "22266", phones=True)
    before = table.screen(1)
    assert (touch(table, 1, "hold ok"), table.screen(1), table.events("bid")) == (None, before, [])


@pytest.mark.parametrize("entry", ["Join by phone", "Owner's page"])
def test_the_code_on_an_oled_can_be_read_at_its_longest(entry):
    table, address = Table(2, phones="menu"), "http://192.168.100.100:65535/owner#" + "k" * 16
    assert entry not in [each.label for each in table.ask_for(1).referee.seat(1).page.options]
    table.pick(1, "Phones")
    table.pick(1, entry)
    glass = draw(table.views[1], address).image.convert("L")
    assert scanned(glass) == address
    assert "owners-page" not in json.dumps(view(table, 1))
