from firmware_host.model.entries import Tag
from firmware_host.model.inputs import Glimpse, Look
from tests.table import liars_deck


def test_a_round_from_the_deal_to_the_click():
    table = liars_deck(dealt=False)
    assert table.asked_to("deal") == [1, 2, 3, 4]
    assert "QUEENS" in table.screen(3)
    table.ok(3)
    table.play(1, "queen", "ace")
    assert table.last("played") == {"event": "played", "seat": 1, "count": 2}
    table.liar(4)
    assert "LIE! <queen> <ace>" in table.screen(2)
    assert ("1 in 6" in table.screen(1), table.views[1].red, table.views[1].green) == (True, "blinking", "on")
    table.ok(1)
    assert (table.hammers, table.last("shot")["dead"], table.asked_to("play")) == (
        ["cock", "click"],
        False,
        [4],
    )


def test_a_card_counts_once_and_stays_counted_when_lifted():
    table = liars_deck()
    (queen,) = table.place(1, "queen")
    table.wait(1)
    table.lift(1)
    table.tap(1, queen, "king")
    assert (table.prompts[1], table.tunes.count("card")) == (("play", 2), 2)


def test_next_clears_the_count_and_cards_left_on_the_pad_count_again():
    table = liars_deck()
    table.tap(1, "king")
    table.place(1, "queen")
    table.press(1, "next")
    assert table.prompts[1] == ("play", 1)


def test_a_look_that_began_before_the_clearing_is_thrown_away():
    table = liars_deck()
    (king,), began = table.tap(1, "king"), table.now
    table.press(1, "next")
    table.handle(Look(1, (king.uid,), began))
    assert table.prompts[1] == ("play", 0)


def test_a_card_is_counted_before_its_look_has_ended_and_not_again_when_it_has():
    table = liars_deck()
    king, began = table.card("king"), table.now
    table.handle(Glimpse(1, (king.uid,), began))
    assert table.prompts[1] == ("play", 1)
    table.handle(Look(1, (king.uid,), began))
    assert (table.prompts[1], table.tunes.count("card")) == (("play", 1), 1)


def test_a_card_that_does_not_count_keeps_its_hint_when_it_is_fanned_with_one_that_does():
    table = liars_deck()
    uids, began = ("04FFFFFFFFFFFF", table.card("king").uid), table.now
    for uid in uids:
        table.handle(Glimpse(1, (uid,), began))
    table.handle(Look(1, uids, began))
    assert "Tag not enrolled" in table.screen(1)


def test_cards__that_earlier_strays_have_made_impossible_lead_to_a_misdeal():
    table = liars_deck()
    table.play(1, "joker", "joker")
    table.console("unreadable 4", "press 4 ok", "press 3 liar")
    table.play(4, "joker")
    assert "pick Misdeal" in table.screen(4)
    table.ask_for(4, "Misdeal", second=1)
    assert table.step(4) == "deal"


def test_too_many_cards_are_refused_until_cleared():
    table = liars_deck()
    table.play(1, "king", "king", "king", "king")
    assert (table.prompts[1], len(table.events("refused"))) == (("play", 4), 1)
    table.press(1, "next")
    table.play(1, "king")
    assert table.last("played")["count"] == 1


def test_only_the_pad_on_turn_is_listened_to_and_none_at_the_deal():
    table = liars_deck(dealt=False)
    assert table.reaction.listen_to == set()
    table.ok(1)
    table.handle(Look(2, (table.card("ace").uid,), table.now))
    assert (table.reaction.listen_to, table.prompts[2], table.prompts[1]) == ({1}, ("wait", 0), ("play", 0))


def test_a_played_card_is_not_counted_again_until_the_next_deal():
    table = liars_deck(2, rules={"after_survival": "redeal-loser-opens"})
    played = table.play(1, "ace")
    table.power_cut()
    table.tap(2, *played)
    assert (table.prompts[2], "Played already" in table.screen(2)) == (("play", 0), True)
    table.liar(2)
    table.ok(1)
    table.ok(1)
    table.tap(1, *played)
    assert table.prompts[1] == ("play", 1)


def test_strange_tags_get_a_hint_that_goes_away():
    table = liars_deck()
    table.tap(1, "rabbit")
    assert "Another game's card" in table.screen(1)
    table.place(1, Tag("04FFFFFFFFFFFF", "", ""))
    assert "not enrolled" in table.screen(1)
    table.wait(4)
    assert (table.views[1].notice, table.prompts[1]) == ("", ("play", 0))


def test_a_refusal_buzzes_gives_its_reason_and_stores_nothing():
    table = liars_deck()
    table.play(1, "ace")
    record = table.record
    table.press(2, "liar")
    assert ("Only Dev may call" in table.screen(2), table.tunes[-1], table.record) == (
        True,
        "refusal",
        record,
    )


def test_an_impossible_play_is_refused_without_naming_the_card():
    jokers = [Tag(f"04AAAAAAAAAA0{number}", "two boxes", "joker") for number in range(3)]
    table = liars_deck(enrolled=jokers)
    table.play(1, *jokers)
    assert table.last("refused")["reason"] == "Lift the cards, press NEXT, and tap again"
    assert "joker" not in str(table.played)


def test_the_outcome_is_told_only_after_the_hammer_has_fallen():
    table = liars_deck(bullets=(1, 6, 6, 6))
    table.play(1, "ace")
    table.liar(4)
    table.press(1, "ok")
    assert '"pull"' in table.record
    table.wait(1.8)
    assert (table.hammers, table.events("shot")) == (["cock"], [])
    table.wait(0.2)
    assert (table.hammers, table.events("shot")) == (["cock", "bang"], [])
    table.watch()
    assert (table.last("shot")["dead"], table.views[1].red, table.asked_to("deal")) == (True, "on", [2, 3, 4])


def test_a_power_cut_in_the_suspense_keeps_the_pull_and_never_fires_again():
    table = liars_deck()
    table.play(1, "ace")
    table.liar(4)
    table.press(1, "ok")
    table.power_cut()
    assert (table.hammers, table.sight(None).pulls[1], table.asked_to("play")) == (["cock"], 1, [4])


def test_after_a_power_cut_counted_cards_are_asked_for_again_but_not_the_deal():
    table = liars_deck()
    table.tap(1, "ace")
    table.power_cut()
    assert table.prompts[1] == ("play", 0)
    assert [event["event"] for event in table.events()[-7:]] == ["ready", "round", *["prompt"] * 4, "recap"]


def test_a_second_deal_within_a_round_brings_no_round():
    table = liars_deck(2)
    table.play(1, "ace", "ace", "ace")
    table.play(2, "king")
    table.play(1, "queen", "queen")
    assert (table.step(2), table.reaction.listen_to) == ("play", set())
    table.liar(2)
    table.ok(2)
    assert (table.asked_to("deal"), len(table.events("round"))) == ([1, 2], 1)


def test_a_seat_borrows_the_nearest_pad_and_keeps_its_count():
    table = liars_deck(pads=(1, 3, 4))
    table.tap(1, "ace")
    table.unplug(1)
    assert (table.reaction.listen_to, "Use Dev's pad" in table.screen(1)) == ({4}, True)
    table.tap(1, "ace")
    table.plug_in(1)
    assert (table.reaction.expected, table.prompts[1]) == ({1}, ("play", 2))


def test_a_table_without_a_servo_plays():
    table = liars_deck(servo=False)
    table.play(1, "ace")
    table.liar(4)
    table.ok(1)
    assert (table.hammers, table.tunes[-2:]) == ([], ["cock", "click"])
