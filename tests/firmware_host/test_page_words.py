"""On the owner's page a next step names a button, and not a command."""

import ast
import re

import pytest

from firmware_host import service
from firmware_host.doctor import CHECKS, boot, kit_parts
from firmware_host.doctor.page_words import FOR_ANY_TABLE, FOR_THE_IMAGE, TITLES, for_the_page
from firmware_host.model.finding import Finding
from tests.command import ROOT


@pytest.fixture
def on_the_image(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "IMAGE", tmp_path)


def worded(step):
    return for_the_page(Finding("fail", "part", "here", "fact", "fault", "cause", step)).next_step


def test_all_that_the_page_rewords_is_still_said_and_what_it_names_is_on_the_page():
    folders = "hardware", "firmware_host/doctor", "firmware_host/board", "firmware_host/outputs"
    files = (
        file for folder in folders for file in (ROOT / folder).rglob("*.py") if file.stem != "page_words"
    )
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    said = " ".join([boot.INSTALL, *(str(node.value) for node in nodes if isinstance(node, ast.Constant))])
    assert [words for words in FOR_ANY_TABLE | FOR_THE_IMAGE if words.lower() not in said.lower()] == []
    html = (ROOT / "firmware_host/web/static/owner.html").read_text("utf-8")
    named = re.findall("“(.*?)”|under ((?:Smart )?\\w+)", " | ".join(FOR_ANY_TABLE.values()))
    assert {"".join(name) for name in named if f">{''.join(name)}<" not in html} <= set(TITLES.values())
    assert TITLES.keys() == CHECKS.keys()


def test_no_advice_for_a_kit_on_a_card_from_the_image_needs_a_terminal(on_the_image):
    makers = kit_parts.screen, kit_parts.reader, kit_parts.button, kit_parts.light
    parts = [
        *(each for each in vars(kit_parts).values() if hasattr(each, "advice")),
        *(make(1, "") for make in makers),
    ]
    steps = [step for part in parts if isinstance(part.advice, dict) for _, step in part.advice.values()]
    assert [step for step in map(worded, (*steps, boot.INSTALL)) if "`" in step] == []
    assert "on the SD card" in worded('Try controller = "ssd1306" for this seat')
    assert worded("Run `liars-table doctor system`") == "Press “The Pi” under Checks"
    assert worded("Push it home. `liars-table doctor` can say more") == (
        "Push it home. “Check everything” under Checks can say more"
    )


def test_a_table_that_was_installed_by_hand_is_still_given_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "IMAGE", tmp_path / "none")
    assert worded(boot.INSTALL) == boot.INSTALL
