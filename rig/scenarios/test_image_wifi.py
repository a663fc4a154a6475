"""The table goes from its own Wi-Fi to a home's and back, through NetworkManager and the root helper."""

from urllib.parse import urlsplit

from rig import writes
from rig.appliance import SETTINGS_FILE
from rig.games import ANN
from rig.radios import Network
from rig.wiring import Bare

HOME = Network("""Zoë's "net"; \\n $(reboot)""", """pä "ss'; \\s $(reboot) #1""")


def test_it_comes_back_from_a_wrong_password_moves_home_and_comes_back_when_that_vanishes(new_table):
    table = new_table()
    table.switch_on()
    table.router.switch_on(HOME)
    own_wifi = table.connect().own_wifi
    onwards = f"ip route get 192.168.5.1 from {table.phone.address()} iif wlan0 2>&1 || true"
    assert "Permission denied" in table.sh(onwards)  # so a guest cannot reach a network on the Pi's cable
    table.as_owner("/wifi", do="scan")
    heard = table.owner_sees("what is in range", lambda view: not view["wifi"]["busy"])["wifi"]["networks"]
    assert [each["name"] for each in heard] == [HOME.name]

    table.as_owner("/wifi", do="join", name=HOME.name, password="not the password")
    table.directions("did not take the password")
    assert table.connect().own_wifi == own_wifi
    wifi = table.owner_sees("its own Wi-Fi", lambda view: not view["wifi"]["busy"])["wifi"]
    assert (wifi["state"], "password" in wifi["trouble"], table.router.guests()) == ("own", True, {})

    table.as_owner("/wifi", do="join", **HOME._asdict())
    table.directions(f"it was on the Wi-Fi “{HOME.name}”")
    table.follow_the_codes(ANN, "Owner's page", at_home=HOME)
    assert table.pi.pages_host == f"{table.router.guests()['liars-table']}:8080"
    wifi = table.as_owner()["wifi"]
    assert (wifi["state"], wifi["name"], wifi["trouble"]) == ("joined", HOME.name, "")
    report = table.download("/report").decode()
    assert [text for text in (*HOME, "not the password") if text in report + table.log()] == []

    table.router.switch_off()
    table.directions("it was on its own Wi-Fi")
    assert table.follow_the_codes(ANN, "Owner's page") == own_wifi
    assert (table.as_owner()["wifi"]["state"], table.service("NRestarts")) == ("own", "0")


def test_a_table_with_no_screen_takes_a_wifi_from_the_file_that_notepad_saved(new_table):
    table = new_table(Bare)
    typed = table.pi.card.read(SETTINGS_FILE).decode()
    for setting, value in {"country": "de", "wifi": HOME.name, "password": HOME.password}.items():
        typed = typed.replace(f"\n{setting} =", f"\n{setting} = {value}")
    table.pi.card.write(SETTINGS_FILE, "\r\n".join(typed.splitlines()).encode("utf-8-sig"))
    before, table.pi.writes = new_table(copy_of=table.pi.card).pi.card, table.pi.folder / "writes"
    table.pi.power_on()
    table.router.switch_on(HOME)

    directions = table.directions(f"it was on the Wi-Fi “{HOME.name}”")
    assert urlsplit(directions.owners_page).hostname == table.router.guests()["liars-table"]
    table.phone.join(HOME)
    table.open(directions.owners_page)
    assert table.as_owner()["wifi"]["country"] == "DE"
    assert "country DE" in table.sh("iw reg get")

    table.pi.cut_the_power()
    left = writes.versions(table.pi.writes, before)[SETTINGS_FILE][-1].decode()
    assert ("password =" in left.splitlines(), HOME.password in left + directions.text) == (True, False)
