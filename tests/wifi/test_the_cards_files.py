"""liars-table.txt as people save it, and what the table writes back."""

import pytest

from firmware_host import Fault, service
from firmware_host.model.wifi import Network
from firmware_host.wifi.settings_file import Given, read_settings

pytestmark = pytest.mark.posix  # for the system's list of countries

EMPTY = (service.data("systemd") / "liars-table.txt").read_text("ascii")
NAME, PASSWORD = "Müller #2", 'it\'s a "b"=c\\d # e--f'
GIVEN = Given("DE", Network(NAME, PASSWORD))


def filled(country="DE", wifi=NAME, password=PASSWORD):
    values = {"country": country, "wifi": wifi, "password": password}
    lines = (f"{line} {values[line[:-2]]}" if line[:-2] in values else line for line in EMPTY.split("\n"))
    return "\n".join(lines)


def as_rtf(text):
    body = text.replace("\\", "\\\\").replace("\n", "\\\n").replace("ü", "\\'fc")
    return (
        "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n\\cocoatextscaling0\\cocoaplatform0"
        "{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n{\\colortbl;\\red255\\green255\\blue255;}\n"
        "{\\*\\expandedcolortbl;;}\n\\paperw11900\\paperh16840\\margl1440\\viewkind0\n"
        f"\\pard\\tx566\\pardirnatural\\partightenfactor0\n\n\\f0\\fs24 \\cf0 {body}}}"
    ).encode("ascii")


_WINDOWS = filled().replace("\n", "\r\n")
SAVED = {
    "plain": ("liars-table.txt", filled().encode()),
    **{
        f"Notepad's {encoding}": ("liars-table.txt", _WINDOWS.encode(encoding))
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    },
    "Notepad's big-endian": ("liars-table.txt", f"\ufeff{_WINDOWS}".encode("utf-16-be")),
    "a second .txt": ("Liars-Table.txt.txt", _WINDOWS.encode()),
    "pasted from a page": ("liars-table.txt", filled().replace(" ", "\u00a0").encode()),
    "TextEdit's rich text": ("liars-table.rtf", as_rtf(filled())),
    "rich text by another name": ("liars-table.txt", as_rtf(filled())),
    "TextEdit's quotes and dashes": (
        "liars-table.txt",
        filled(wifi=f"“{NAME}”", password="it\u2019s a “b”=c\\d # e—f").encode(),
    ),
    "from memory": (
        "liars-table.txt",
        f" Wi-Fi: {NAME} \n\nPassword='{PASSWORD}'\nCOUNTRY\t= germany".encode(),
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_is_read_however_it_was_saved(tmp_path, way):
    (tmp_path / "liars-table.txt").write_text(EMPTY)
    (tmp_path / "._liars-table.txt").write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X")
    name, content = SAVED[way]
    (tmp_path / name).write_bytes(content)
    assert read_settings(tmp_path) == GIVEN


@pytest.mark.parametrize("content", [EMPTY, ""])
def test_an_empty_file_gives_nothing(tmp_path, content):
    (tmp_path / "liars-table.txt").write_text(content)
    assert read_settings(tmp_path) == Given()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (filled(country="s3cret"), "no country's code"),
        (filled(password="s3cret"), "8 to 63"),
        (filled(wifi="", password="s3cret s3cret"), "no Wi-Fi"),
        ("wifi = Home\ns3cret: s3cret", "line 2: this is no setting"),
        ("wifi = Home\npassword =\ns3cret", "line 3: this is no setting"),
        ("wifi = Home\nwifi = s3cret", "line 2: this is a second wifi"),
    ],
)
def test_a_mistake_is_named_and_not_quoted(tmp_path, text, cause):
    (tmp_path / "liars-table.txt").write_text(text, "utf-8")
    with pytest.raises(Fault, match=cause) as refusal:
        read_settings(tmp_path)
    assert "s3cret" not in str(refusal.value)


def test_two_files_that_differ_are_not_guessed_between(tmp_path):
    (tmp_path / "liars-table.txt").write_text("wifi = Home")
    (tmp_path / "liars-table.rtf").write_bytes(as_rtf("wifi = Away"))
    with pytest.raises(Fault, match="different settings"):
        read_settings(tmp_path)


def address(air):
    return (air.boot / "liars-table-address.txt").read_text("utf-8")


def test_a_new_table_writes_how_to_reach_it(air, switch_on):
    switch_on().wait()
    for line in (air.own.name, air.own.password, "http://10.42.0.1:8080/owner#owner-key"):
        assert f" {line}\n" in address(air)


def test_the_table_joins_what_the_file_gives_and_takes_the_password_out(air, switch_on):
    air.routers[NAME] = PASSWORD
    (air.boot / "liars-table.txt").write_text(filled(), "utf-8")
    switch_on().wait()
    assert (air.visits, air.country) == ([NAME], "DE")
    assert read_settings(air.boot) == Given()
    assert "http://192.168.1.23:8080/owner#owner-key" in address(air)
    assert ".local:8080/join#join-key" in address(air)
    assert "10.42.0.1" in address(air)
    assert PASSWORD not in address(air)


def test_a_network_that_is_not_in_range_yet_is_kept_for_when_it_is(air, switch_on):
    (air.boot / "liars-table.txt").write_text(filled(wifi=NAME.lower()), "utf-8")
    switch_on().wait()
    assert air.own
    assert "PROBLEM: The table could not join “müller #2”: it is not in range" in address(air)
    air.routers[NAME] = PASSWORD
    switch_on().wait()
    assert air.on == NAME
    assert "PROBLEM" not in address(air)


def test_an_open_network_is_kept_too_but_a_known_one_keeps_its_password(air, switch_on):
    air.imagers["Home"] = air.routers["Home"] = PASSWORD
    for name in ("Cafe", "Home"):
        (air.boot / "liars-table.txt").write_text(f"wifi = {name}")
        (wifi := switch_on()).wait(60)
    assert (air.on, [each.name for each in wifi.choices.known]) == ("Home", ["Cafe"])


def test_the_file_takes_the_table_off_a_network_on_which_nobody_can_reach_it(air, switch_on):
    air.imagers["Hotel"] = air.routers["Hotel"] = ""
    for answer, state in (("Yes", "own"), ("", "own"), ("no", "joined")):
        (air.boot / "liars-table.txt").write_text(EMPTY.replace("own wifi =", f"own wifi = {answer}"))
        (wifi := switch_on()).wait(600)
        assert wifi.status.state == state


def test_a_file_with_a_mistake_is_left_as_it_is_and_the_table_says_why(air, switch_on):
    (air.boot / "liars-table.txt").write_text(text := filled(country="Germny"), "utf-8")
    switch_on().wait()
    assert air.own
    assert "PROBLEM: liars-table.txt: that is no country's code" in address(air)
    assert (air.boot / "liars-table.txt").read_text("utf-8") == text


def test_a_power_cut_before_the_file_is_emptied_loses_nothing(air, switch_on):
    air.routers[NAME] = PASSWORD
    (air.boot / "liars-table.txt").write_text(filled(), "utf-8")
    own = switch_on().choices.own
    (wifi := switch_on()).wait()
    assert (air.on, wifi.choices.own, wifi.choices.known) == (NAME, own, (GIVEN.network,))
