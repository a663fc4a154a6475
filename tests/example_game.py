"""The game in examples/all_queens, which docs/adding-a-game.md has the reader add."""

import re
import shutil
import sys
from types import ModuleType

from firmware_host import games
from tests.command import ROOT

FOLDER = ROOT / "examples/all_queens"
CODE = ("engine/all_queens.py", "firmware_host/games/all_queens/__init__.py")
THE_LIST, THE_LINE = "firmware_host/games/__init__.py", '    "all_queens",\n'


def add_to_a_copy(folder):
    """Of the product, as a reader of the page would."""
    for package in ("engine", "hardware", "firmware_host"):
        shutil.copytree(ROOT / package, folder / package)
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    listed, lines = re.subn(r"(?ms)^(_FOLDERS = .*?^)\)", rf"\1{THE_LINE})", (folder / THE_LIST).read_text())
    assert lines == 1
    (folder / THE_LIST).write_text(listed)
    return folder


def load():
    """Into this process. It is in no lobby that does not ask for it."""
    for path in CODE:
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        module = sys.modules[name] = ModuleType(name)
        exec(compile((FOLDER / path).read_text("utf-8"), path, "exec"), vars(module))
    package = sys.modules["firmware_host.games.all_queens"]
    games._PACKAGES[package.GAME.name] = package
    return package.GAME
