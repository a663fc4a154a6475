"""The owner is told what a restore changes, before and after, and chooses whose identity the table has."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from firmware_host.config import OwnersChoices
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from tests.firmware_host.test_identity import ANNS, BOBS, FRESH, backup_of, make
from tests.web.hosting import Hosted
from tests.web.test_owners_page import faults_for_a_screen_reader, page, told, upload  # noqa: F401


@pytest.fixture
def table(request, stack, tmp_path):
    make(tmp_path / "state", request.param, in_use=request.param is BOBS)
    with open_state(tmp_path / "state") as database:
        Settings(database).save_owners_choices(OwnersChoices())
        Settings(database).save_readers({})
    return stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=())))


@pytest.fixture
def anns(tmp_path):
    return backup_of(make(tmp_path / "ann", replace(ANNS, voice=None, broker=None, readers={}))).read_bytes()


def takes(table, key):
    return table.ask("/api/seats/1", body={"key": key, "name": "Ann"})[0] == 200


@pytest.mark.parametrize("table", [FRESH], indirect=True)
def test_a_new_card_shows_its_coming_wifi_before_and_after(table, page, anns):  # noqa: F811
    upload(page, "#restore", anns)
    before = told(page, "#restore", "“ann”, with the password “ann-own-password”")
    assert f"10.42.0.1:{table.port}/owner#{table.keys['owner_key']}" in before.inner_text()
    assert (takes(table, ANNS.players_key), faults_for_a_screen_reader(page)) == (False, [])
    before.get_by_text("Restore it").click()
    assert "ann-own-password" in told(page, "#restore", "The backup is restored").inner_text()
    assert takes(table, ANNS.players_key)


@pytest.mark.parametrize("table", [BOBS], indirect=True)
def test_a_table_in_use_takes_another_identity_only_if_its_owner_says_so(table, page, anns):  # noqa: F811
    upload(page, "#restore", anns)
    before = told(page, "#restore", "stays as it is, unless")
    assert "password" not in before.inner_text()
    before.get_by_text("This table takes the place").click()
    before.get_by_text("Restore all of it").click()
    assert "ann-own-password" in told(page, "#restore", "The backup is restored").inner_text()
    assert (takes(table, BOBS.players_key), takes(table, ANNS.players_key)) == (False, True)
    assert table.owner("/restore?identity=mine", anns)[0] == 400
