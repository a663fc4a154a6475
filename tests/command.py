"""Runs the liars-table command as a user does."""

import json
import os
import queue
import select
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from firmware_host.cards.card_list import write_card_list
from hardware.emulated.readers import wire_to
from hardware.readers.kinds import KINDS
from tests.loaded_command import run_forked
from tests.properties import is_a_campaign

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-c", "from firmware_host.cli import main; main()"]
_AS_IT_IS = (COMMAND, ROOT)
PATIENCE = 60  # seconds, so that a hang fails; no test is about speed
EVERY_KIND = [
    pytest.param(kind, marks=[] if KINDS[kind].bus == "serial" else pytest.mark.linux) for kind in KINDS
]


def liars_table(*arguments, stdin="", afresh=False):
    """It gets its own interpreter on Windows, in `make campaigns`, or if a test has changed the command."""
    arguments, stdin = list(map(str, arguments)), stdin if isinstance(stdin, bytes) else stdin.encode()
    if afresh or sys.platform == "win32" or is_a_campaign() or (COMMAND, ROOT) != _AS_IT_IS:
        done = subprocess.run(
            [*COMMAND, *arguments], input=stdin, capture_output=True, cwd=ROOT, timeout=PATIENCE, check=False
        )
    else:
        done = run_forked(arguments, stdin, PATIENCE)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def complaint(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def make_table(folder, tags=(), ports=(None, None), top="", readers=None):
    """A config and a state folder. Returns the arguments that run them."""
    seats = "".join(
        "[[seat]]\n" + (f'reader = "{reader}"\n' if reader else "") + (f"port = '{port}'\n" if port else "")
        for reader, port in zip(readers or ["pn532"] * len(ports), ports, strict=True)
    )
    layout = 'layout = "expander"' if len(ports) > 4 else ""
    (folder / "table.toml").write_text(f'board = "simulated"\n{layout}\n{top}\n{seats}', "utf-8")
    if tags:
        assert not liars_table(
            "cards", "import", "-", "--state", folder / "state", stdin=write_card_list(tags)
        ).stderr
    return ["run", "--config", folder / "table.toml", "--state", folder / "state", "--console", "--fast"]


class Socket:
    """A port that keeps its name while its reader is unplugged, as one under by-path does."""

    def __init__(self, path, reader):
        self.path, self.reader = path, reader
        self.plug_in()

    def plug_in(self):
        self._line = wire_to(self.reader)
        if sys.platform == "win32":  # it has no ptys, so the fixture `com_ports` follows this address
            self.path.write_text(self._line.path)
        else:
            self.path.symlink_to(self._line.path)

    def close(self):
        self.path.unlink(missing_ok=True)
        self._line.close()


def tap_until(reader, noticed):
    """As a person does: holds a card on the pad, and if nothing happens lifts it and tries again."""
    uid, began = "0A0012D687" if reader.uid_bytes == (5,) else "04A1B2C3D4E5F6", time.monotonic()
    lying = False
    while not noticed():
        elapsed = time.monotonic() - began
        assert elapsed < PATIENCE
        if lying != (lying := elapsed % 1.8 < 1):
            reader.place(uid) if lying else reader.lift()
        time.sleep(0.01)
    reader.lift()


class Command:
    """A command at work, with its output and errors as one stream."""

    def __init__(self, *arguments, terminal=False):
        self._output, far = os.openpty() if terminal else os.pipe()
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=far if terminal else subprocess.DEVNULL,
            stdout=far,
            stderr=far,
            cwd=ROOT,
            env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"},
        )
        os.close(far)
        self.shown, self._unread = b"", 0

    def has_said(self, text, patience=0):
        """Since it was last found to have said something."""
        while (found := self.shown.find(text.encode(), self._unread)) < 0:
            if not select.select([self._output], [], [], patience)[0]:
                return False
            self.shown += (more := os.read(self._output, 65_536))
            assert more, self.shown
        self._unread = found + len(text)
        return True

    def expect(self, text):
        assert self.has_said(text, PATIENCE), self.shown

    def type(self, keys):
        os.write(self._output, keys.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._output)


class Running:
    """The daemon, through its console."""

    def __init__(self, arguments):
        environment = {**os.environ, "TMPDIR": str(arguments[2].parent)}  # a killed daemon cannot tidy up
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)], cwd=ROOT, env=environment, text=True, **pipes
        )
        self.events, self.prompts, self.log, self._lines = [], {}, [], queue.SimpleQueue()
        self._readers = [
            threading.Thread(target=lambda: [self._lines.put(line) for line in self.process.stdout]),
            threading.Thread(target=lambda: self.log.extend(self.process.stderr)),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        try:
            self.send()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        for reader in self._readers:
            reader.join()
        self.process.__exit__(None, None, None)
        assert "Traceback" not in "".join(self.log)

    def send(self, *commands):
        """Returns their events. A last line of nonsense is refused only when all before it are done."""
        self.process.stdin.write("".join(f"{command}\n" for command in (*commands, "over-to-you")))
        self.process.stdin.flush()
        start = len(self.events)
        self.until(lambda: len(self.events) > start and "over-to-you" in self.events[-1].get("reason", ""))
        self.events.pop()
        return self.events[start:]

    def write(self, command):
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()

    def until(self, condition):
        while not condition():
            event = json.loads(self._lines.get(timeout=PATIENCE))
            self.events.append(event)
            if event["event"] == "prompt":
                self.prompts[event["seat"]] = (event["step"], event["cards"])

    @property
    def pages(self):
        """Their address, from the log."""
        deadline = time.monotonic() + PATIENCE
        while not (lines := [line for line in self.log if "The pages are at" in line]):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return lines[0].split()[-1]

    def let_its_files_grow(self, may):
        from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit  # only Linux has it

        prlimit(self.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY if may else 0, RLIM_INFINITY))

    def all_printed(self):
        """Once it is dead."""
        self.until(self._lines.empty)
        return self.events

    def asked_to(self, step):
        return sorted(seat for seat, prompt in self.prompts.items() if prompt[0] == step)

    def told(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]
