import json

from tests.table import Table, liars_deck


def test_seats_join_and_leave_and_a_hold_starts_the_game():
    table = Table()
    for seat in (1, 2, 4, 2):
        table.press(seat, "ok")
    assert [table.views[seat].green for seat in (1, 2, 4)] == ["on", "off", "on"]
    table.hold_ok(4)
    assert json.loads(table.record.splitlines()[0])["seats"] == [1, 4]
    assert [step for step, _ in table.prompts.values()] == ["deal", "wait", "wait", "deal"]


def test_nobody_starts_alone():
    table = Table()
    table.hold_ok(1)
    assert "Another player must join" in table.screen(1)
    assert table.journal.games_begun() == 0


def test_the_lobby_counts_the_enrolled_cards_and_the_console_does_not():
    table = Table(6, enrolled=Table(4).box)
    for seat in range(1, 7):
        table.press(seat, "ok")
    table.hold_ok(1)
    assert "6 players need 40; 20 enrolled" in table.screen(2)
    assert table.step(1) == "lobby"
    assert table.start_by_console("liars-deck").step(1) == "deal"


def test_next_steps_through_the_variants_beginning_with_the_house_rules():
    table, offers = Table(house_rules={"liars-deck": {"after_survival": "redeal-next-opens"}}), []
    for _ in range(8):
        offers.append(table.views[2].details[0][0])
        table.press(1, "next")
    assert offers[0] == offers[7] == "Redeal; next seat opens"
    assert len(set(offers)) == 7


def test_after_a_game_the_lobby_offers_it_again_to_the_same_players():
    table = liars_deck(2, bullets=(1, 1), rules={"after_survival": "redeal-loser-opens"})
    table.play(1, "ace")
    table.liar(2)
    table.ok(1)
    table.power_cut()
    assert table.asked_to("over") == [1, 2]
    table.ok(1)
    table.hold_ok(2)
    assert (table.journal.games_begun(), table.asked_to("deal")) == (2, [1, 2])
    assert "redeal-loser-opens" in table.record
    assert len(table.events("round")) == 2


def test_a_press_that_comes_just_after_a_change_is_dropped():
    table = liars_deck()
    table.tap(1, "ace")
    table.press(1, "ok")
    table.press(4, "liar")
    assert not table.events("challenged") + table.events("refused")
    table.watch()
    table.press(4, "liar")
    assert table.events("verdict")


def test_a_press_belongs_to_the_step_at_which_the_button_went_down():
    table = liars_deck(dealt=False)
    table.push(1, "ok", down=True)
    table.press(2, "ok")
    table.tap(1, "ace")
    table.wait(0.4)
    table.push(1, "ok", down=False)
    assert table.prompts[1] == ("play", 1)


def test_ok_acts_on_release_and_not_after_a_hold_or_a_chord():
    table = liars_deck(dealt=False)
    table.hold_ok(1)
    for down in (True, False):
        table.push(1, "ok", down)
        table.push(1, "next", down)
    table.push(1, "ok", down=True)
    assert table.step(1) == "deal"
    table.push(1, "ok", down=False)
    assert table.step(1) == "play"


def test_a_card_game_does_not_start_without_a_reader():
    table = Table(pads=[])
    table.press(1, "ok")
    table.hold_ok(2)
    assert (table.step(1), "No reader is working" in table.screen(1)) == ("lobby", True)
