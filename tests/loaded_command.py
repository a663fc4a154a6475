"""A process that has loaded the product, and forks for each command. Loading is most of a command's time."""

import gc
import os
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from tempfile import TemporaryDirectory

_COMMANDS = ("backup", "cards", "check", "doctor", "history", "house_move", "install", "records", "run")
_MODULES = (*(f"cli.{name}" for name in _COMMANDS), "daemon.daemon", "simulation.board")
_STREAMS = ("stdin", "stdout", "stderr")


def run_forked(arguments, stdin, patience):
    """As `subprocess.run` would, with bytes in and out."""
    line, _ = _parent()
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in _STREAMS]
        files[0].write_bytes(stdin)
        line.send((arguments, dict(os.environ), files, patience))
        if (status := line.recv()) == -signal.SIGALRM:
            raise subprocess.TimeoutExpired(arguments, patience)
        return subprocess.CompletedProcess(arguments, status, files[1].read_bytes(), files[2].read_bytes())


@cache
def _parent():
    """It ends when this process does."""
    near, far = Pipe()
    with far:
        return near, subprocess.Popen(
            [sys.executable, "-m", __name__, str(far.fileno())],
            pass_fds=[far.fileno()],
            cwd=Path(__file__).parent.parent,
            **dict.fromkeys(_STREAMS, subprocess.DEVNULL),
        )


def _fork_for_each_order(line):
    """Returns only in a child, with its order."""
    while True:
        order = line.recv()
        if not (child := os.fork()):
            line.close()
            return order
        line.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _become(arguments, environment, files, patience):
    for descriptor, file in enumerate(files):
        with file.open("wb" if descriptor else "rb") as opened:
            os.dup2(opened.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    signal.alarm(patience)


if __name__ == "__main__":
    from firmware_host.cli import main

    for module in _MODULES:
        import_module(f"firmware_host.{module}")
    gc.freeze()  # or each child would go through all that is loaded, as it exits
    _become(*_fork_for_each_order(Connection(int(sys.argv[1]))))
    main()
