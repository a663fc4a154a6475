"""Which network the table is on, as routers come and go and the owner asks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host import Fault
from firmware_host.helper.requests import KnowNetworks, LookAtTheWifi, MakeOwnWifi
from firmware_host.model.wifi import Network, WifiChoices
from firmware_host.wifi.keeper import LONG_WAIT, LOOK_EVERY, STANDSTILL, TRIAL, TRY_AGAIN_AFTER, Keeper, Play
from tests.air import Air, snapshot

HOME, PASSWORD = "Home", "correct horse"


@pytest.fixture
def on_its_own(air, switch_on):
    air.routers[HOME] = PASSWORD
    (wifi := switch_on()).wait()
    return wifi


@pytest.fixture
def at_home(air, on_its_own):
    on_its_own.join(HOME, PASSWORD)
    on_its_own.wait()
    on_its_own.was_reached()
    air.visits.clear()
    return on_its_own


def play(wifi, seconds):
    """With a move every half minute."""
    for _ in range(seconds // 30):
        wifi.advance(snapshot(in_play=True, position=wifi.air.now))
        wifi.wait(30)


def end_the_game(wifi):
    wifi.advance(snapshot())


def test_a_new_table_makes_its_own_wifi_at_once_and_keeps_its_password(air, switch_on):
    (wifi := switch_on()).wait(1)
    first = air.own
    assert (wifi.status.state, wifi.status.name, wifi.own_network) == ("own", first.name, first)
    switch_on().wait(1)
    assert air.own == first


def test_it_moves_home_and_goes_there_by_itself_after_a_power_cut(air, at_home, switch_on):
    assert (at_home.status.state, at_home.status.name, at_home.own_network) == ("joined", HOME, None)
    switch_on().wait(600)
    assert air.visits == [HOME]


def test_a_wrong_password_brings_it_back_to_its_own_and_is_not_kept(air, on_its_own):
    on_its_own.join(HOME, "wrong horse")
    assert (on_its_own.status.state, on_its_own.status.name) == ("moving", HOME)
    on_its_own.wait()
    assert air.own
    assert "did not take the password" in on_its_own.status.trouble
    assert (air.known, on_its_own.choices.known) == ({}, ())


@pytest.mark.parametrize("name", [HOME, "Next door", "Nowhere"])
def test_a_failed_move_from_home_ends_at_home(air, at_home, name):
    air.routers["Next door"] = "their password"
    at_home.join(name, "wrong horse")
    at_home.wait(60)
    assert (air.on, air.known) == (HOME, {HOME: PASSWORD})
    assert name in at_home.status.trouble


def test_at_a_friends_house_it_makes_its_own_within_half_a_minute(air, at_home, switch_on):
    air.routers = {"A friend's": "their password"}
    switch_on().wait(25)
    assert air.own


def test_it_comes_back_when_home_vanishes_and_goes_home_once_nobody_is_on_its_own(air, at_home):
    del air.routers[HOME]
    at_home.wait(30)
    assert air.own
    air.routers[HOME], air.guests = PASSWORD, 1
    scans = air.asked.count(LookAtTheWifi(scan=True))
    at_home.wait(3600)
    assert air.own
    assert air.asked.count(LookAtTheWifi(scan=True)) == scans
    air.guests = 0
    at_home.wait(LOOK_EVERY + 20)
    assert air.on == HOME


def test_a_wrong_password_from_imager_leaves_it_in_reach_and_is_seldom_tried_again(air, switch_on):
    air.routers[HOME], air.imagers[HOME] = PASSWORD, "wrong horse"
    (wifi := switch_on()).wait(LONG_WAIT + 20)
    assert air.own
    assert "Give its password again" in wifi.status.trouble
    wifi.wait(TRY_AGAIN_AFTER - 60)
    assert air.visits == ["own"]
    wifi.join(HOME, PASSWORD)
    wifi.wait()
    assert (air.on, wifi.status.trouble) == (HOME, "")


def test_the_owner_sends_it_back_to_its_own_for_good_and_home_again_with_no_password(air, at_home, switch_on):
    at_home.use_own()
    at_home.wait(3600)
    assert air.visits == ["own"]
    (wifi := switch_on()).wait(600)
    assert air.own
    wifi.join(HOME)
    wifi.wait()
    assert air.on == HOME
    assert not wifi.choices.stays_on_own


def test_forgetting_home_brings_it_to_its_own(air, at_home):
    at_home.forget(HOME)
    at_home.wait(10)
    assert (air.visits, air.known) == (["own"], {})


def test_a_new_password_is_in_force_at_once_under_the_same_name(air, on_its_own, settings):
    old, new = air.own, on_its_own.new_password()
    on_its_own.wait()
    assert air.own == new == settings.wifi().own
    assert (new.name == old.name, new.password == old.password) == (True, False)


def test_a_cable_is_a_network(air, switch_on):
    air.cable = True
    (wifi := switch_on()).wait(600)
    assert (wifi.status.state, air.visits) == ("cable", [])
    air.cable = False
    wifi.wait(10)
    assert air.own
    air.cable = True
    wifi.wait(LOOK_EVERY + 10)
    assert (wifi.status.state, air.own) == ("cable", None)


@pytest.mark.parametrize(
    "order",
    [
        lambda wifi: wifi.join("Next door", PASSWORD),
        lambda wifi: wifi.use_own(),
        lambda wifi: wifi.forget(HOME),
        lambda wifi: wifi.set_country("DE"),
        lambda wifi: wifi.new_password(),
        lambda wifi: wifi.scan(),
    ],
)
@pytest.mark.posix
def test_no_order_is_taken_in_a_game(air, at_home, order):
    play(at_home, 30)
    with pytest.raises(Fault, match="in a game"):
        order(at_home)


def test_an_order_is_dropped_if_a_game_begins_before_it_is_carried_out(air, at_home):
    at_home.use_own()
    play(at_home, 30)
    end_the_game(at_home)
    at_home.wait()
    assert (air.on, air.visits) == (HOME, [])
    assert "A game began" in at_home.status.trouble


def test_a_double_press_is_one_move(on_its_own):
    on_its_own.join(HOME, PASSWORD)
    with pytest.raises(Fault, match="busy"):
        on_its_own.join(HOME, PASSWORD)


def test_a_game_at_the_panels_waits_for_a_router_that_has_vanished(air, at_home):
    play(at_home, 30)
    del air.routers[HOME]
    play(at_home, 3600)
    assert air.visits == []
    end_the_game(at_home)
    at_home.wait(5)
    assert air.own


def test_a_game_that_no_phone_can_reach_is_not_stuck_for_ever(air, at_home):
    play(at_home, 30)
    del air.routers[HOME]
    at_home.wait(STANDSTILL - 40)
    assert not air.own
    at_home.wait(20)
    assert air.own


def test_a_game_on_its_own_wifi_stays_there_through_a_power_cut_though_home_is_back(air, at_home, switch_on):
    del air.routers[HOME]
    at_home.wait()
    air.routers[HOME] = PASSWORD
    air.visits.clear()
    play(wifi := switch_on(in_a_game=True), 600)
    wifi.wait(3600)  # a break, in which the phones sleep
    assert air.visits == ["own"]


def test_a_game_at_home_waits_for_the_router_after_the_house_has_lost_power(air, at_home, switch_on):
    del air.routers[HOME]
    (wifi := switch_on(in_a_game=True)).wait(120)
    air.routers[HOME] = PASSWORD
    wifi.wait(600)
    assert air.visits == [HOME]


def test_it_leaves_a_network_on_which_no_phone_finds_it(air, on_its_own, switch_on):
    on_its_own.was_reached()
    on_its_own.join(HOME, PASSWORD)
    on_its_own.wait(TRIAL)
    assert air.on == HOME
    on_its_own.wait(60)
    assert "keep devices apart" in on_its_own.status.trouble
    switch_on().wait(3600)
    assert air.visits == ["own", HOME, "own", "own"]


def test_it_finds_a_radio_that_comes_late(air, switch_on):
    air.has_a_radio = False
    (wifi := switch_on()).wait(3)
    assert wifi.status.state == "no radio"
    air.has_a_radio = True
    wifi.wait(10)
    assert air.own


def test_it_makes_its_own_though_the_card_takes_no_network(air, switch_on):
    air.fails_at = KnowNetworks
    (wifi := switch_on()).wait(5)
    assert air.own
    assert "cannot be set" in wifi.status.trouble


@pytest.mark.parametrize("has_worked_before", [False, True])
def test_it_stays_at_home_if_its_own_cannot_be_made(air, at_home, switch_on, has_worked_before):
    air.fails_at = () if has_worked_before else MakeOwnWifi
    at_home.use_own()
    at_home.wait()
    assert bool(at_home.status.trouble) != has_worked_before
    air.fails_at = MakeOwnWifi
    air.asked.clear()
    switch_on().wait(3600)
    assert air.on == HOME
    assert sum(isinstance(each, MakeOwnWifi) for each in air.asked) == has_worked_before


def test_an_idle_table_leaves_the_helper_alone(air, at_home):
    asked = len(air.asked)
    at_home.wait(3600)
    assert len(air.asked) == asked


def test_it_waits_for_networkmanager_and_says_so_once(air, switch_on, caplog):
    air.is_broken = True
    (wifi := switch_on()).wait(60)
    assert "NetworkManager is not running" in wifi.status.trouble
    assert sum("cannot be set" in line for line in caplog.messages) == 1
    air.is_broken = False
    wifi.wait(70)
    assert (wifi.status.state, wifi.status.trouble) == ("own", "")


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("Ann's iPhone", "Ann\u2019s iPhone"),
        ("Ann\u2019s flat", "Ann's flat"),
        ("home ", HOME),
        ("Cafe\u0301", "Café"),
    ],
)
def test_a_name_is_taken_for_the_one_in_range_that_it_can_mean(air, on_its_own, typed, named):
    air.routers[named] = PASSWORD
    on_its_own.join(typed, PASSWORD)
    on_its_own.wait()
    assert on_its_own.choices.known == (Network(named, PASSWORD),)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("", PASSWORD, "1 to 32"),
        ("é" * 17, PASSWORD, "1 to 32"),
        (HOME, "s3cret", "8 to 63"),
        (HOME, "s3cret" * 11, "8 to 63"),
        (HOME, "s3cret\n[ipv4]", "one line"),
        ("\ud800", PASSWORD, "one line"),
    ],
)
def test_what_no_network_can_have_is_refused_without_being_quoted(on_its_own, name, password, cause):
    with pytest.raises(Fault, match=cause) as refusal:
        on_its_own.join(name, password)
    assert "s3cret" not in str(refusal.value)


def test_the_log_has_no_name_and_no_password(air, caplog, switch_on):
    caplog.set_level("INFO")
    air.routers[HOME] = PASSWORD
    (wifi := switch_on()).wait()
    for password in ("wrong horse", PASSWORD):
        wifi.join(HOME, password)
        wifi.wait()
    assert "has joined" in caplog.text
    assert not any(secret in caplog.text for secret in (HOME, "horse", wifi.choices.own.password))


_HAPPENINGS = ["router", "cable", "guests", "helper", "game", "right", "wrong", "own", "power cut"]


@given(st.lists(st.tuples(st.sampled_from(_HAPPENINGS), st.integers(0, 100)), min_size=5, max_size=30))
def test_whatever_happens_the_table_ends_up_in_reach(happenings):
    air = Air(None)

    def keeper_with(choices):
        return Keeper(choices, air.ask, air.links, lambda: air.now)

    def wait(steps):
        for _ in range(steps):
            keeper.step()
            air.tick()

    keeper = keeper_with(WifiChoices(Network("Table", "the table's")))
    for happening, steps in happenings:
        match happening:
            case "router":
                air.routers = {} if air.routers else {HOME: PASSWORD}
            case "cable":
                air.cable = not air.cable
            case "guests":
                air.guests = 1 - air.guests
            case "helper":
                air.is_broken = not air.is_broken
            case "game":
                keeper.play = Play(not keeper.play.in_a_game, air.now)
            case "right" | "wrong":
                network = Network(HOME, PASSWORD if happening == "right" else "wrong horse")
                keeper.step(lambda: keeper.join(network))  # noqa: B023, since it is called at once
            case "own":
                keeper.step(keeper.use_own)
            case "power cut":
                air.power_cut()
                keeper = keeper_with(keeper.choices)
        wait(steps)
    air.is_broken = False
    wait(200)
    assert air.own or air.on or air.cable
    assert keeper.status.state == ("own" if air.own else "joined" if air.on else "cable")
    assert "wrong horse" not in air.known.values()
