"""The size of a plain install, and how soon its `host` shows the QR code."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

_CHECKOUT = Path(__file__).parents[1]
_OF_A_NEW_VENV = ("pip", "setuptools", "pkg_resources")
_RUNS = 15


def _megabytes(packages: Path) -> float:
    files = (file for file in packages.rglob("*") if file.is_file())
    ours = (file for file in files if not file.relative_to(packages).parts[0].startswith(_OF_A_NEW_VENV))
    return sum(file.stat().st_size for file in ours) / 1e6


def _seconds_to_the_code(command: Path, state: Path) -> float:
    began = time.perf_counter()
    words = [command, "host", "--no-browser", "--web", "0", "--state", state]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
        assert host.stdout
        next(line for line in host.stdout if b"/join#" in line)  # which follows the code
        seconds = time.perf_counter() - began
        host.terminate()
    return seconds


def main() -> None:
    with TemporaryDirectory() as name:
        venv = (folder := Path(name)) / "venv"
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        build = [sys.executable, "-m", "build", "--outdir", name]
        subprocess.run(build, cwd=_CHECKOUT, check=True, capture_output=True)
        install = ["install", "--quiet", "--constraint", "constraints.txt", str(next(folder.glob("*.whl")))]
        subprocess.run([venv / "bin/pip", *install], cwd=_CHECKOUT, check=True)
        print(f"A plain install: {_megabytes(next(venv.glob('lib/*/site-packages'))):.1f} MB")
        runs = [_seconds_to_the_code(venv / "bin/liars-table", folder / f"{run}") for run in range(_RUNS)]
        print(f"`host` shows its code after {median(runs):.2f} s, and {max(runs):.2f} s at worst")


if __name__ == "__main__":
    main()
