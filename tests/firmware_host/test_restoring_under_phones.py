"""A restore changes the past, and leaves the people who are seated now as they are."""

from io import BytesIO

import pytest
from msgspec.structs import replace

from firmware_host.config import OwnersChoices
from firmware_host.model.entries import HousePlayer, Preferences, Seated
from firmware_host.storage.backups import write_backup
from firmware_host.storage.folder import open_state
from firmware_host.storage.restoring import restore
from firmware_host.storage.settings import Settings
from tests.table import Table

SHARK = HousePlayer("shark", "Shark")


@pytest.fixture
def restored(tmp_path, stack):
    def restored(then, now, phones, lines=(), seats=0):
        with open_state(tmp_path / "then") as database:
            Settings(database).save_preferences(then)
            Table(4, database=database).console(*lines)
        write_backup(tmp_path / "then", tmp_path / "backup")
        with open_state(tmp_path / "now") as database:
            (settings := Settings(database)).save_preferences(now)
            settings.save_owners_choices(OwnersChoices(seats))
            for seat in phones:
                settings.save_phone(Seated(seat, f"phone {seat}"))
        restore(tmp_path / "now", BytesIO((tmp_path / "backup").read_bytes()), "it")
        return Table(4, database=stack.enter_context(open_state(tmp_path / "now")), phones=True)

    return restored


def test_the_next_game_is_credited_to_those_who_hold_the_phones(restored):
    then = Preferences(names={1: "Ann", 2: "Bob", 3: "eve", 4: "Dee"}, mute=True)
    table = restored(then, Preferences(names={1: "Eve", 4: "Gone"}), phones=(1, 2))
    assert table.referee.table().lobby.joined == {1, 2}
    table.console("start liars-dice")
    own = table.setup.names
    assert table.referee.night.match.names == {1: "Eve", 2: own[2], 3: own[3], 4: "Dee"}
    assert table.referee.night.preferences.mute


def test_the_house_gets_no_seat_that_a_phone_has(restored):
    table = restored(Preferences(house={1: SHARK, 2: SHARK}), Preferences(names={1: "Eve"}), phones=(1,))
    assert Settings(table.database).preferences().house == {2: SHARK}
    assert (table.referee.night.names[1], list(table.referee.night.phones)) == ("Eve", [1])


def test_a_phone_gets_no_seat_of_somebody_elses_game(restored):
    then = Preferences(names={1: "Ann", 2: "Bob"}, house={3: SHARK})
    table = restored(then, Preferences(names={1: "Ann", 2: "Eve"}), (1, 2, 3), ["start liars-dice"])
    night = table.referee.night
    assert (list(night.phones), night.names, night.match.over) == ([1], night.match.names, False)


def test_phones_stay_switched_on_and_keep_the_seats_that_were_added_for_them(restored):
    settings = Settings(restored(Preferences(), Preferences(phones=True), phones=(5,), seats=6).database)
    assert (settings.preferences().phones, settings.owners_choices().seats) == (True, 5)


def test_a_seat_that_is_stored_as_both_is_the_phones():
    settings = Settings((table := Table(2, phones=True)).database)
    settings.save_phone(Seated(1, "phone"))
    settings.save_preferences(replace(settings.preferences(), house={1: SHARK}))
    table.power_cut()
    assert (table.referee.night.house, list(table.referee.night.phones)) == ({}, [1])
