"""A config reaches a card from the image with no terminal: from its boot partition, or with a backup."""

import os
from io import BytesIO
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from click.testing import CliRunner

from firmware_host import Fault, service
from firmware_host.cli import liars_table, new_config
from firmware_host.config import load_config
from firmware_host.config.portable import PortableConfig
from firmware_host.daemon.daemon import RESTORED
from firmware_host.helper import client, config
from firmware_host.helper.requests import Answer, UseConfig
from firmware_host.helper.serving import answer_to
from firmware_host.service import boot_partition
from firmware_host.service.boot_config import with_our_lines
from firmware_host.service.install import boot_needs, was_set_up_for
from firmware_host.storage.folder import open_state
from firmware_host.storage.restoring import restore
from firmware_host.storage.settings import Settings
from tests.firmware_host.test_identity import ANNS, CERTIFICATE, FRESH, backup_of, make
from tests.stand_ins.pi_files import STOCK_BOOT_CONFIG, write

pytestmark = pytest.mark.linux

AUTO = (service.data("systemd") / "auto.toml").read_text()
GERMAN = 'board = "auto"\nlanguage = "de"\n'
BY_HAND = 'board = "pi"\nphones = "menu"\n[[seat]]\nname = "Zo\u00eb O\u2019Neil"\n[[seat]]\n'
_RTF = r"""{\rtf1\ansi\ansicpg1252\cocoartf2761
{\fonttbl\f0\fswiss\fcharset0 Helvetica;}
\f0\fs24 \cf0 board = \'93pi\'94\
phones = \'93menu\'94\
[[seat]]\
name = \'93Zo\'eb O\'92Neil\'94\
[[seat]]}"""


class PowerCut(BaseException):
    pass


class Card:
    """The service's requests go to the real helper. Only systemctl is left out."""

    def __init__(self, root, monkeypatch):
        self.root, self.boot, self.orders = root, root / "boot/firmware", []
        self.stop = SimpleNamespace(asked=False)
        for name in ("CONFIG", "IMAGE", "OWN_WIFI", "STATE"):
            monkeypatch.setattr(service, name, root / getattr(service, name).relative_to("/"))
        write(
            root,
            {"etc/liars-table/image": "", "etc/liars-table/own-wifi": "", "etc/liars-table/table.toml": AUTO},
        )
        write(self.boot, {"config.txt": with_our_lines(STOCK_BOOT_CONFIG, boot_needs(root, self.config))})
        monkeypatch.setattr(boot_partition, "folder", lambda: self.boot)
        monkeypatch.setattr(config, "run", self._systemctl)
        monkeypatch.setattr(client, "ask", self.ask)

    @property
    def config(self):
        return load_config(str(service.CONFIG))

    def ask(self, request):
        answer = msgspec.json.decode(answer_to(msgspec.json.encode(request)), type=Answer)
        if answer.refusal:
            raise Fault(answer.refusal)
        return answer

    def switch_on(self):
        """Until a start goes through. It leaves in `orders` what the helper asked of systemd."""
        self.orders = []
        for _ in range(3):
            self.stop.asked = False
            self.news = new_config.take_up_a_new_config(service.STATE, self.stop)
            if not self.stop.asked:
                return self.orders
        pytest.fail("it starts again and again")

    def restore(self, text, ca=""):
        backup = backup_of(make(self.root / "old", ANNS), PortableConfig(text, ca))
        restore(make(service.STATE, FRESH, in_use=False), BytesIO(backup.read_bytes()), "it")

    def _systemctl(self, *words):
        self.orders.append(words[2])
        self.stop.asked = True


@pytest.fixture
def card(a_pi, monkeypatch):
    monkeypatch.setattr("firmware_host.platforms.this_system.give_up_root", lambda folder: None)
    return Card(a_pi, monkeypatch)


def test_a_card_with_no_config_of_its_own_just_starts(card):
    assert (card.switch_on(), card.news) == ([], ((), ""))


@pytest.mark.parametrize(("text", "order"), [(GERMAN, "restart"), (BY_HAND, "reboot")])
def test_it_is_installed_once_and_only_new_boot_files_need_a_reboot(card, text, order):
    write(card.boot, {"table.toml": text})
    assert [card.switch_on(), card.switch_on()] == [[order], []]
    assert (service.CONFIG.read_text(), was_set_up_for(card.root, card.config)) == (text, True)
    assert service.CONFIG.with_name("table.toml.before").read_text() == AUTO


def test_the_images_own_line_takes_the_card_back(card):
    as_written = (card.boot / "config.txt").read_bytes()
    for text in (BY_HAND, 'board = "auto"'):
        write(card.boot, {"table.toml": text})
        assert card.switch_on() == ["reboot"]
    assert (card.config.board, (card.boot / "config.txt").read_bytes()) == ("auto", as_written)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("table.toml.txt", BY_HAND.replace("\n", "\r\n").encode("utf-8-sig")),
        ("Table.txt", BY_HAND.replace("\n", "\r\n").encode("utf-16")),
        ("TABLE.TOML", BY_HAND.encode("cp1252")),
        ("table.toml", BY_HAND.replace('= "', "=\u00a0\u201c").replace('"', "\u201d")),
        ("table.toml.rtf", _RTF),
    ],
)
def test_it_is_taken_as_notepad_and_textedit_save_it(card, name, saved):
    write(card.boot, {name: saved, f"._{name}": b"\0\5\x16\7"})
    card.switch_on()
    assert (card.config.names[1], card.news.troubles) == ("Zo\u00eb O\u2019Neil", ())


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"table.toml": 'board = "auto"\nlangauge = "de"'}, "language"),
        ({"table.toml": 'board = "auto"\nmqtt_password = sesame'}, "line 2"),
        ({"table.toml": ""}, "board"),
        ({"table.toml": b"PK\3\4"}, "not text"),
        ({"table.toml": GERMAN, "table.toml.txt": BY_HAND}, "Delete one"),
    ],
)
def test_a_bad_one_is_reported_and_the_table_goes_on(card, caplog, files, words):
    write(card.boot, files)
    assert (card.switch_on(), service.CONFIG.read_text()) == ([], AUTO)
    (trouble,) = card.news.troubles
    assert (words in trouble, "sesame" in trouble, caplog.messages) == (True, False, [trouble])


def test_a_later_edit_in_a_terminal_stays_unless_it_is_bad(card):
    write(card.boot, {"table.toml": GERMAN})
    card.switch_on()
    service.CONFIG.write_text(GERMAN.replace("de", "es"))
    assert (card.switch_on(), card.config.language) == ([], "es")
    service.CONFIG.write_text("board = ")
    assert (card.switch_on(), card.config.language) == (["restart"], "de")


def test_a_table_that_cannot_start_says_why_on_the_boot_partition(card, monkeypatch):
    monkeypatch.setattr("firmware_host.cli.run.Stop", lambda: card.stop)
    for name in ("log_to_standard_error", "_tell_the_screens", "gc.disable", "faulthandler.enable"):
        monkeypatch.setattr(f"firmware_host.cli.run.{name}", lambda *_: None)
    write(card.boot, {"table.toml": 'board = "pie"'})
    service.CONFIG.write_text("board = ")
    words = ["run", "--service", "--config", str(service.CONFIG), "--state", str(service.STATE)]
    assert CliRunner().invoke(liars_table, words, catch_exceptions=False).exit_code == service.BAD_CONFIG
    told = (card.boot / boot_partition.ADDRESS).read_text("utf-8-sig")
    assert all(each in told for each in ("could not start", "pie", "not TOML", 'board = "auto"'))

    write(card.boot, {"table.toml": GERMAN})
    assert CliRunner().invoke(liars_table, words, catch_exceptions=False).exit_code == 0
    assert (card.orders, card.config.language) == (["restart"], "de")


def test_its_brokers_certificate_comes_from_beside_it(card):
    write(
        card.boot,
        {"table.toml": f'{GERMAN}mqtt = "mqtts://hub"\nmqtt_ca = "hub.crt"', "hub.crt": CERTIFICATE},
    )
    card.switch_on()
    assert Path(card.config.mqtt_ca).read_text() == CERTIFICATE


def test_a_backups_config_is_installed_on_a_new_card_whose_owners_page_stays_open(card):
    card.restore(f'mqtt = "mqtts://hub"\nmqtt_ca = "mqtt-ca.pem"\n{BY_HAND}', CERTIFICATE)
    assert (card.switch_on(), card.news) == (["reboot"], ((), RESTORED))
    assert (card.config.layout, Path(card.config.mqtt_ca).read_text()) == ("direct", CERTIFICATE)
    with open_state(service.STATE) as database:
        assert Settings(database).preferences().phones
    service.CONFIG.write_text(AUTO)
    assert (card.switch_on(), card.news) == ([], ((), ""))


def test_a_restore_that_a_power_cut_ends_installs_nothing_and_is_not_called_done(card, monkeypatch):
    def cut(*_):
        raise PowerCut

    with monkeypatch.context() as dying, pytest.raises(PowerCut):  # noqa: PT012
        dying.setattr("firmware_host.storage.restoring.replace", cut)
        dying.setattr("firmware_host.storage.restored_config.RestoredConfig.settle", lambda _: None)
        card.restore(GERMAN)
    assert (card.switch_on(), card.news, service.CONFIG.read_text()) == ([], ((), ""), AUTO)


def test_the_boot_partitions_wins_over_a_backups(card):
    card.restore(BY_HAND)
    write(card.boot, {"table.toml": GERMAN})
    assert (card.switch_on(), card.config.language) == (["restart"], "de")


def test_a_backups_bad_config_is_reported_once(card):
    card.restore('board = "pie"')
    assert (card.switch_on(), len(card.news.troubles), service.CONFIG.read_text()) == ([], 1, AUTO)
    assert (card.switch_on(), card.news.troubles) == ([], ())


def test_the_service_can_replace_only_the_images_config(card):
    service.CONFIG.write_text(GERMAN)
    with pytest.raises(Fault, match="a config of its own"):
        card.ask(UseConfig(BY_HAND))
    service.CONFIG.write_text(AUTO)
    service.IMAGE.unlink()
    write(card.boot, {"table.toml": GERMAN})
    for request in (UseConfig(BY_HAND), UseConfig()):
        with pytest.raises(Fault, match="not written from the table's image"):
            card.ask(request)
    assert (service.CONFIG.read_text(), card.orders) == (AUTO, [])


def fail_at(monkeypatch, step, error, under=""):
    """At that one of the calls by which a file reaches the card."""
    steps = count()

    def failing(call):
        def perhaps(*arguments, **options):
            if under in str(arguments[0]) and next(steps) == step:
                raise error
            return call(*arguments, **options)

        return perhaps

    for name in ("fsync", "replace"):
        monkeypatch.setattr(os, name, failing(getattr(os, name)))


@pytest.mark.parametrize("source", ["boot partition", "backup"])
def test_a_power_cut_at_any_step_leaves_a_config_and_the_next_start_finishes(card, monkeypatch, source):
    card.restore(BY_HAND) if source == "backup" else write(card.boot, {"table.toml": BY_HAND})
    as_it_was = {file: file.read_bytes() for file in card.root.rglob("*") if file.is_file()}
    for step in count():
        for file in [*card.boot.iterdir(), *service.CONFIG.parent.iterdir()]:
            file.unlink()
        write(card.root, as_it_was)
        with monkeypatch.context() as patch:
            fail_at(patch, step, PowerCut)
            try:
                card.switch_on()
                break
            except PowerCut:
                assert service.CONFIG.read_text() in (AUTO, BY_HAND)
        card.switch_on()
        assert (service.CONFIG.read_text(), was_set_up_for(card.root, card.config)) == (BY_HAND, True)
    assert step > 8


def test_a_config_that_cannot_be_written_leaves_the_boot_files_as_the_old_one_needs_them(card, monkeypatch):
    write(card.boot, {"table.toml": BY_HAND})
    fail_at(monkeypatch, 0, OSError(28, "No space left on device"), under=".table.toml.new")
    assert (card.switch_on(), was_set_up_for(card.root, card.config)) == ([], True)
    assert "No space" in card.news.troubles[0]
