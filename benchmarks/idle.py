"""What the daemon costs while it waits in the lobby, with its emulators in the same process. Linux only."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

SECONDS = 30


def _seconds_on_a_core(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure(seats: int, folder: Path) -> str:
    layout = "direct" if seats <= 4 else "expander"
    config = folder / "table.toml"
    config.write_text(f'board = "simulated"\nlayout = "{layout}"\n' + '[[seat]]\nreader = "pn532"\n' * seats)
    command = [str(Path(sys.executable).with_name("liars-table")), "run", "--console"]
    command += ["--config", str(config), "--state", str(folder)]
    started = time.monotonic()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as daemon:
        assert daemon.stdout
        daemon.stdout.readline()
        ready = time.monotonic() - started
        time.sleep(2)
        before = _seconds_on_a_core(daemon.pid)
        time.sleep(SECONDS)
        core = (_seconds_on_a_core(daemon.pid) - before) / SECONDS
        status = dict(
            line.split(":", 1) for line in Path(f"/proc/{daemon.pid}/status").read_text().splitlines()
        )
        daemon.communicate()
    peak = int(status["VmHWM"].split()[0]) / 1024
    return f"| {seats} | {core:.2%} | {peak:.1f} MiB | {ready:.2f} s |"


if __name__ == "__main__":
    print("| seats | of one core | peak memory | start to ready |\n|---|---|---|---|")
    for count in (4, 6):
        with tempfile.TemporaryDirectory() as scratch:
            print(measure(count, Path(scratch)))
