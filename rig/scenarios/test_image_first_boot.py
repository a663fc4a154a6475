"""A card that was just written, with no network and no login."""

from functools import partial

from rig import counts, furniture, writes
from rig.games import ANN, BOB, BobHasAPhone
from rig.radios import Network
from rig.wiring import ByHand


def test_the_kit_comes_up_and_a_phone_joins_by_its_codes_and_plays(new_table, record_property):
    table = new_table()
    table.switch_on(counting=True)
    table.sees(ANN, "Liar's Deck")
    record_property("first boot, to the lobby", f"{counts.since_the_boot(table) / 1e9:.1f} billion")
    written = table.directions()
    record_property("first boot, to its own Wi-Fi", f"{counts.since_the_boot(table) / 1e9:.1f} billion")
    table.press_until(ANN, "ok", partial(table.is_lit, ANN, "green"))

    own_wifi = table.follow_the_codes(ANN, "Owner's page")
    assert table.follow_the_codes(ANN, "Join by phone") == own_wifi == written.own_wifi
    assert table.phone.address().startswith("10.42.0.")
    game = BobHasAPhone(table, table.sit_down(BOB, "Bob"))
    game.start()

    table.router.switch_on(home := Network("Home", "correct horse"))
    status, answer = table.ask("/api/owner/wifi", table.keys["owner"], do="join", **home._asdict())
    assert (status, b"game" in answer) == (409, True)
    assert game.play_out() in (ANN, BOB)
    assert (table.router.guests(), table.service("NRestarts")) == ({}, "0")
    assert table.sh("ip -4 route show default; cut -d: -f2 /etc/shadow | grep -v '^[*!]' || true") == ""
    assert [secret for secret in (own_wifi.password, *table.keys.values()) if secret in table.log()] == []


def secrets_of(table):
    """The table's, as its owner learns them, and the system's."""
    directions = table.connect()
    files = ("/etc/machine-id", "/etc/ssh/ssh_host_ed25519_key", "/var/lib/systemd/random-seed")
    # NetworkManager makes its key when it first joins a network, so none may have come with the image.
    table.sh("test ! -e /var/lib/NetworkManager/secret_key")
    systems = {file: table.sh(f"test -s {file}; md5sum < {file}") for file in files}
    return {"Wi-Fi password": directions.own_wifi.password, **table.keys, **systems}


def test_two_cards_share_no_secret_until_one_is_restored_from_the_other(new_table):
    old, new = new_table(), new_table()
    old.switch_on()
    olds, backup = secrets_of(old), old.download("/backup")
    old.pi.cut_the_power()
    new.switch_on()
    news = secrets_of(new)
    assert len(news) == 6
    assert [name for name in news if news[name] == olds[name]] == []

    new.as_owner("/restore", backup)
    printed = old.directions()
    assert new.directions(printed.own_wifi.password).own_wifi == printed.own_wifi
    assert new.follow_the_codes(ANN, "Join by phone") == printed.own_wifi
    assert new.keys["join"] == olds["join"]
    new.sit_down(BOB, "Bob")
    assert new.ask("/api/owner", olds["owner"])[0] == 403
    assert new.as_owner()["restore"]["ok"]


def test_a_config_on_the_boot_partition_wins_after_the_one_reboot_that_its_wiring_needs(new_table):
    table = new_table(ByHand)
    table.pi.card.write("table.toml", furniture.config(f"phones = true\n{furniture.PAGES}", {}).encode())
    before, table.pi.writes = new_table(copy_of=table.pi.card).pi.card, table.pi.folder / "writes"
    table.pi.power_on()
    table.pi.wait_until_off(patience=900)  # QEMU ends at a reboot
    old, *between, new = writes.versions(table.pi.writes, before)["config.txt"]
    assert b"i2c-gpio" in old
    assert b"i2c-gpio" not in new
    the_systems = old.partition(b"# liars-table: begin")[0]
    assert [each for each in between if not each.startswith(the_systems)] == []  # wherever the power is cut

    table.pi.writes = None
    table.switch_on()
    table.sees(BOB, "Bob")
    table.press_until(BOB, "ok", partial(table.is_lit, BOB, "green"))
    table.connect()
    assert [finding for finding in table.as_owner("/system") if "fault" in finding] == []
