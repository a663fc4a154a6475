"""The manual's links lead somewhere, its commands run, and it stays short."""

import os
import re
import shlex
import socket
import subprocess
import sysconfig
from importlib.util import find_spec

import click
import pytest
from markdown_it import MarkdownIt

from firmware_host.cli import liars_table as every_command
from firmware_host.config import load_config
from tests.command import PATIENCE, ROOT, json_lines, liars_table
from tests.web.hosting import started

PAGES = {
    path: path.read_text("utf-8")
    for folder in (".", "docs", "kit", "wiring")
    for path in sorted((ROOT / folder).glob("*.md"))
}
PARSED = {path: MarkdownIt("js-default", {"html": True}).parse(text) for path, text in PAGES.items()}


def blocks(language, pages=PAGES):
    return [token.content for page in pages for token in PARSED[page] if token.info == language]


def inline(kind, page):
    return [child for token in PARSED[page] for child in token.children or () if child.type == kind]


def links(page):
    """As the file and the anchor."""
    targets = [each.attrs["href"] for each in inline("link_open", page)]
    targets += [each.attrs["src"] for each in inline("image", page)]
    targets += re.findall(r'<img src="(.+?)"', PAGES[page])
    for file, _, anchor in (target.partition("#") for target in targets if "://" not in target):
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", PAGES[page])
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_of(program):
    """Those in blocks and in sentences, each as the words after the program's name."""
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    lines += [code.content for page in PAGES for code in inline("code_inline", page)]
    found = (re.search(rf"(?:^|sudo |\| |--from \. ){program} (.+)", line) for line in lines)
    return sorted({tuple(shlex.split(each[1], comments=True)) for each in found if each})


def test_the_readme_and_the_manual_are_short():
    assert len(PAGES[ROOT / "README.md"].split()) < 700
    assert sum(len(text.split()) for text in PAGES.values()) < 28_000


def test_every_link_leads_somewhere():
    broken = [
        (page.name, file.name, anchor)
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {file for file, _ in links(ROOT / "README.md")} >= set((ROOT / "docs").glob("*.md"))
    pictures = {*(ROOT / "docs/pages").iterdir(), *(ROOT / "docs/kit").rglob("*.webp")}
    assert pictures - {file for page in PAGES for file, _ in links(page)} == set()


def test_the_code_names_only_pages_that_exist():
    code = [file for folder in ("firmware_host", "hardware", "kit") for file in (ROOT / folder).rglob("*.py")]
    code += [*(ROOT / ".ci").iterdir(), *(ROOT / "systemd").glob("*.toml")]
    named = {name for file in code for name in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))}
    assert {"docs/kit.md"} <= named <= {page.relative_to(ROOT).as_posix() for page in PAGES}


def test_the_configs_are_good(tmp_path):
    assert len(blocks("toml")) >= 2
    for text in blocks("toml"):
        whole = text if "board" in text else f'board = "pi"\n[[seat]]\n[[seat]]\n{text}'
        (file := tmp_path / "table.toml").write_text(whole, "utf-8")
        assert len(load_config(str(file)).seats) >= 2


def test_the_card_list_is_taken(tmp_path):
    (cards,), state = blocks("csv"), ("--state", tmp_path / "state")
    assert liars_table("cards", "import", "-", *state, stdin=cards).returncode == 0
    assert liars_table("cards", "export", *state).stdout == cards


def test_the_house_answers_the_question():
    (question,) = blocks("json", [ROOT / "docs/shark.md"])
    asked = liars_table("house-move", stdin=question.replace("\n", " "))
    assert json_lines(asked.stdout) == [{"do": "challenge", "seat": 1}]


@pytest.mark.posix
@pytest.mark.parametrize("line", sorted({each.strip() for each in blocks("sh") if each.startswith("uvx")}))
def test_a_way_in_starts_a_table(line, monkeypatch, tmp_path):
    """In place of uvx, `make wheel-check` proves that the wheel installs."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with socket.socket() as deaf:  # so that no voice is fetched
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        words = shlex.split(line.partition("liars-table")[2], comments=True)
        with started(*words, *["--web", 0] * ("host" in words)) as table:
            assert table.view["phase"] == "lobby"


@pytest.mark.posix
def test_the_consoles_script_starts_a_game(tmp_path):
    page = [ROOT / "docs/commands.md"]
    (config,), (script,) = blocks("toml", page), blocks("sh", page)
    (tmp_path / "table.toml").write_text(config)
    path = {"PATH": os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))}
    said = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env=os.environ | path, text=True, timeout=PATIENCE
    )
    assert '"step": "bid"' in said


def test_every_command_and_option_that_is_named_exists():
    """Most of those in sentences need a Pi or a reader, so they are not run."""
    named = [words for words in commands_of("liars-table") if "COMMAND" not in words]
    assert len(named) > 15
    for words in named:
        command, options = every_command, {word for word in words if word.startswith("--")}
        for word in words:
            if isinstance(command, click.Group):
                command = command.get_command(click.Context(command), word)
        assert command, words
        assert options <= {option for parameter in command.params for option in parameter.opts}, words


def test_every_target_and_module_that_is_named_exists():
    targets = re.search(r"\.PHONY: (.+)", (ROOT / "Makefile").read_text("utf-8"))[1].split()
    assert {"test"} <= {words[0] for words in commands_of("make")} <= set(targets)
    modules = {words[0] for words in commands_of("python3? -m")}
    assert {"evenings"} <= modules == set(filter(find_spec, modules))
