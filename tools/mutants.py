"""Runs mutmut over a copy of the engine, and prints the mutants that its example tests let through."""

import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
COPY = ROOT / "build" / "mutants"
_BESIDE = ("hardware", "firmware_host", "docs")
_SETTINGS = f"""
[tool.mutmut]
source_paths = ["engine"]
also_copy = {list(_BESIDE)}
pytest_add_cli_args = ["--quick"]
pytest_add_cli_args_test_selection = ["tests/engine", "--ignore=tests/engine/test_every_game.py"]
timeout_multiplier = 3.0
"""
_PROPERTY = re.compile(r"^    @property\n(    def (\w+).*\n(?:        .*\n)+)", re.MULTILINE)


def copy_the_project() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("engine", "tests", *_BESIDE):
        shutil.copytree(ROOT / folder, COPY / folder)
    (COPY / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text() + _SETTINGS)
    # mutmut passes over a decorated function, and who loses a challenge is a property.
    for file in COPY.glob("engine/**/*.py"):
        file.write_text(_PROPERTY.sub(r"\1\n    \2 = property(\2)\n", file.read_text()))


def try_the_examples() -> None:
    copy_the_project()
    os.chdir(COPY)
    mutmut = [sys.executable, "-m", "mutmut"]
    with (COPY / "log").open("w") as log:
        subprocess.run([*mutmut, "run", "--max-children", "1"], stdout=log, check=True)
    results = subprocess.check_output([*mutmut, "results", "--all", "true"], text=True)
    fates = dict(line.strip().split(": ") for line in results.splitlines() if ": " in line)
    survivors = [name for name, fate in fates.items() if fate not in ("killed", "timeout")]
    # Its own command takes a second to show each.
    diff_of = import_module("mutmut.mutation.diff_apply").get_diff_for_mutant
    for name in survivors:
        print(name, *re.findall(r"^[-+] .*", diff_of(name), re.MULTILINE), sep="\n")
    print(f"{len(survivors)} of {len(fates)} mutants survive.")


if __name__ == "__main__":
    os.environ["LIARS_TABLE_DATA"] = os.devnull  # what is not in the repository must not be what kills
    try_the_examples()
