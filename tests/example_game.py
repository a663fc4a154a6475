"""The game in docs/adding-a-game.md, taken from the page itself."""

import re
import shutil
import sys
from types import ModuleType

from firmware_host import games
from tests.command import ROOT

PAGE = (ROOT / "docs" / "adding-a-game.md").read_text()
FILES = dict(re.findall(r"^\*\*`(\S+)`\*\*\n\n```\w+\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))
THE_LIST = "firmware_host/games/__init__.py"
THE_LINE = FILES.pop(THE_LIST).splitlines(keepends=True)[0].removeprefix("+")


def add_to_a_copy(folder):
    """Of the product, as a reader of the page would."""
    for package in ("engine", "hardware", "firmware_host"):
        shutil.copytree(ROOT / package, folder / package)
    for path, text in FILES.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    listed, lines = re.subn(r"(?ms)^(_FOLDERS = .*?^)\)", rf"\1{THE_LINE})", (folder / THE_LIST).read_text())
    assert lines == 1
    (folder / THE_LIST).write_text(listed)
    return folder


def load():
    """Into this process. It is in no lobby that does not ask for it."""
    for path in (path for path in FILES if path.endswith(".py")):
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        module = sys.modules[name] = ModuleType(name)
        exec(compile(FILES[path], path, "exec"), vars(module))
    package = sys.modules["firmware_host.games.all_queens"]
    games._PACKAGES[package.GAME.name] = package
    return package.GAME
