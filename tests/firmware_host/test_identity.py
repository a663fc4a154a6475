"""What makes a table itself goes to a new card with a backup, and to no table that is in use."""

from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from firmware_host.config import BrokerChoice, OwnersChoices, VoiceChoice, load_config
from firmware_host.config.portable import written_by_hand
from firmware_host.model.wifi import Network, WifiChoices
from firmware_host.storage.backups import write_backup
from firmware_host.storage.folder import open_state
from firmware_host.storage.identity import Identity
from firmware_host.storage.register import Register
from firmware_host.storage.restored_config import RestoredConfig
from firmware_host.storage.restoring import restore
from firmware_host.storage.settings import Carried, Keys, Settings
from hardware.readers.kinds import Plug
from tests.command import liars_table
from tests.decay import lay_out
from tests.table import Table

CERTIFICATE = "-----BEGIN CERTIFICATE-----\nTWFkZSB1cA==\n-----END CERTIFICATE-----\n"
BY_HAND = (
    'board = "pi"\nmqtt = "mqtts://ann:sesame@hub"\nmqtt_ca = "certs/hub.pem" # mine\n[[seat]]\n[[seat]]\n'
)


def identity_of(who, rest):
    return Identity(
        f"{who}sjoinkey",
        WifiChoices(Network(who, f"{who}-own-password"), "DE", (Network(f"{who}'s home", "home-password"),)),
        {"rest": rest},
        {},
        {1: Plug("pn532", f"/dev/{who}")},
        VoiceChoice("espeak-ng", who),
        BrokerChoice("mqtt://hub", who, f"{who}-broker-password"),
        None,
    )


ANNS, BOBS = identity_of("ann", 1400), identity_of("bob", 1600)
#: As a card's first start leaves it.
FRESH = Identity(
    "freshkey", WifiChoices(Network("Liars Table 1", "fresh-password")), {}, {}, {}, None, None, None
)


def make(state, identity, in_use=True):
    with open_state(state) as database:
        if in_use:
            Table(2, database=database).console("start liars-dice", "leave 1")
        identity.save(settings := Settings(database))
        settings.save_keys(Keys(identity.players_key, f"owner-of-{state.name}"))
    return state


def backup_of(state, config=None):
    write_backup(state, file := state.with_suffix(".backup"), config)
    return file


def restored(state, file, whose=None):
    restore(state, BytesIO(file.read_bytes()), "it", whose)
    with open_state(state) as database:
        keys = (settings := Settings(database)).keys()
        assert keys.owner == f"owner-of-{state.name}"
        return Identity.of(settings, Carried(keys.join))


@pytest.fixture
def anns(tmp_path):
    return backup_of(make(tmp_path / "ann", ANNS))


@pytest.fixture
def new_card(tmp_path):
    return make(tmp_path / "new", FRESH, in_use=False)


def test_a_new_card_gets_all_of_it_and_keeps_its_owners_key(anns, new_card):
    assert restored(new_card, anns) == ANNS
    assert b"owner-of-ann" not in anns.read_bytes()


@pytest.mark.posix
def test_a_backup_is_private(anns):
    assert anns.stat().st_mode & 0o077 == 0


def test_a_folder_that_has_never_run_gets_the_players_key_and_a_new_owners(anns, tmp_path):
    restore(tmp_path / "none", BytesIO(anns.read_bytes()), "it")
    with open_state(tmp_path / "none") as database:
        keys = Settings(database).keys()
    assert (keys.join, len(keys.owner)) == (ANNS.players_key, 16)


def test_what_was_set_on_the_new_card_is_newer_and_it_stays_in_reach(anns, tmp_path):
    here = (Network("ann's home", "its new password"), Network("the pub"))
    set_up = replace(FRESH, servo={"rest": 1450}, wifi=replace(FRESH.wifi, country="AT", known=here))
    after = restored(make(tmp_path / "new", set_up, in_use=False), anns)
    assert after == replace(ANNS, servo=set_up.servo, wifi=WifiChoices(ANNS.wifi.own, "AT", here))


@pytest.mark.parametrize("is_on_own", [True, False])
def test_a_table_that_stayed_on_its_own_wifi_pulls_no_new_card_off_a_network(tmp_path, is_on_own):
    old = make(tmp_path / "old", replace(ANNS, wifi=replace(ANNS.wifi, stays_on_own=True, was_on_own=True)))
    new = make(tmp_path / "new", replace(FRESH, wifi=replace(FRESH.wifi, was_on_own=is_on_own)), in_use=False)
    wifi = restored(new, backup_of(old)).wifi
    assert (wifi.stays_on_own, wifi.was_on_own) == (is_on_own, is_on_own)


@pytest.mark.parametrize("in_use", [True, False])
def test_an_old_backup_of_the_same_table_undoes_nothing_that_was_replaced(tmp_path, in_use):
    old = backup_of(state := make(tmp_path / "ann", ANNS, in_use))
    wifi = replace(ANNS.wifi, own=Network("ann", "another password"))
    now = replace(BOBS, wifi=wifi)
    assert restored(make(state, now, in_use=False), old) == now


def test_not_even_when_the_owner_asks_for_the_backups(anns):
    now = replace(BOBS, wifi=replace(ANNS.wifi, own=Network("ann", "another password")))
    after = restored(make(anns.with_suffix(""), now, in_use=False), anns, "backup")
    assert after == replace(ANNS, players_key=now.players_key, wifi=now.wifi)


@pytest.mark.parametrize("bobs", [BOBS, FRESH], ids=["all set", "nothing set"])
def test_a_friends_backup_brings_its_cards_and_rules_and_takes_over_nothing(tmp_path, bobs):
    with open_state(make(tmp_path / "ann", ANNS)) as database:
        (settings := Settings(database)).save_owners_choices(
            replace(settings.owners_choices(), language="de")
        )
    friends = backup_of(tmp_path / "ann", written_by_hand(str(config_by_hand(tmp_path))))
    state = make(tmp_path / "bob", bobs)
    assert restored(state, friends) == bobs
    with open_state(state) as database:
        assert Settings(database).owners_choices() == OwnersChoices(
            language="de", voice=bobs.voice, broker=bobs.broker
        )
    assert not RestoredConfig(state).file.exists()


def test_the_owner_can_choose_otherwise(anns, new_card, tmp_path):
    assert restored(new_card, anns, "table") == FRESH
    assert restored(new_card, anns) == FRESH
    assert restored(new_card, anns, "backup") == ANNS


def test_the_printed_card_of_a_table_of_format_4_stays_good_and_its_owners_key_does_not(new_card, tmp_path):
    with open_state(lay_out(tmp_path / "as it was", "4-long").parent) as database:
        keys, tags = Settings(database).keys(), Register(database).tags()
    after = restored(new_card, lay_out(tmp_path / "old", "4-long"))
    assert (after.players_key, after.wifi, after.plywood["cock"]) == (keys.join, FRESH.wifi, 1100)
    with open_state(new_card) as database:
        assert (Register(database).tags(), Settings(database).phones()) == (tags, {})


def config_by_hand(folder):
    (folder / "certs").mkdir()
    (folder / "certs/hub.pem").write_text(
        f"-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----\n{CERTIFICATE}"
    )
    (file := folder / "table.toml").write_text(BY_HAND)
    return file


def test_the_commands_carry_a_config_with_its_certificate_and_say_what_changes(anns, new_card, tmp_path):
    made = liars_table("backup", anns, "--state", tmp_path / "ann", "--config", config_by_hand(tmp_path))
    assert "Keep it private" in made.stdout
    assert b"c2VjcmV0" not in anns.read_bytes()
    said = liars_table("restore", anns, "--state", new_card).stdout
    kept = RestoredConfig(new_card)
    assert all(words in said for words in ("“ann”", "ann-own-password", "“ann's home”", str(kept.file)))
    broker = load_config(str(kept.file)).broker
    assert (broker.password, Path(broker.ca).read_text()) == ("sesame", CERTIFICATE)
    assert kept.to_install() is None  # this is no card from the image

    said = liars_table("restore", anns, "--state", make(tmp_path / "bob", BOBS)).stdout
    assert ("--identity backup" in said, "password" in said) == (True, False)
