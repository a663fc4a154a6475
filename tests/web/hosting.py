"""Tables of phones, as `play`, `host` or a daemon with one reader on a pty, and clients of them."""

import json
import re
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import takewhile
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from urllib.parse import urlsplit

import tests.command
from benchmarks.box import box_of
from firmware_host.games import GAMES
from hardware.emulated.pn532 import EmulatedPN532
from tests.command import PATIENCE, Running, Socket, liars_table, make_table
from tests.web.streams import ask

BOX = [tag for game in GAMES for tag in box_of(game, 6)]


def eventually(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return result


class Served:
    """A table's routes."""

    def ask(self, path, credential=None, body=None, method=None):
        """The status, and the answer, which is decoded if it is JSON."""
        headers = {"authorization": f"Bearer {credential}"} if credential else {}
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        status, said = ask(self.url, path, method or ("GET" if body is None else "POST"), sent, **headers)
        return status, json.loads(said) if said[:1] in (b"{", b"[", b"n") else said

    def join(self, seat, name=""):
        status, said = self.ask(f"/api/seats/{seat}", body={"key": self.keys["key"], "name": name})
        assert status in (200, 202), said
        return Client(self, said["token"])

    def owner(self, path="", body=None):
        return self.ask(f"/api/owner{path}", self.keys["owner_key"], body)

    @property
    def view(self):
        return self.ask("/api/view")[1]


@contextmanager
def started(*arguments):
    """`liars-table play` or `host`, with no reader. What it printed is `lines`, and it must end well."""
    command, table = [*tests.command.COMMAND, *map(str, arguments), "--no-browser"], Served()
    with (
        TemporaryFile("w+") as log,
        Popen(command, cwd=tests.command.ROOT, stdout=PIPE, stderr=log, text=True) as process,
    ):
        try:
            table.lines = list(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            table.url = f"http://127.0.0.1:{re.search(r':([0-9]+)/', ''.join(table.lines))[1]}/"
            key = table.ask("/api/invitation")[1]["address"].partition("#")[2]
            table.keys = {"key": key, "address": f"{table.url}join#{key}"}
            yield table
        finally:
            process.terminate()
            try:
                process.communicate(timeout=PATIENCE)
            finally:
                process.kill()  # or a hang would hold up every test after it
        log.seek(0)
        assert (process.returncode, log.read() if "play" in arguments else "") == (0, "")


def playing(*options):
    return started("play", "--fast", "--seed", 1, *options)


def hosting(folder, *options):
    return started(
        "host", "--fast", "--web", 0, "--state", folder / "state", "--port", folder / "none", *options
    )


class Hosted(Served):
    def __init__(self, folder, seats=6, tags=BOX, top="", fast=True, plugged_in=True):
        self.reader, self._stack = EmulatedPN532(), ExitStack()
        self.socket = Socket(folder / "reader", self.reader)
        arguments = make_table(folder, tags)
        self.config, self.state = arguments[2], arguments[4]
        first = f"reader = 'pn532'\nport = '{self.socket.path}'\n" * plugged_in
        self.config.write_text(
            f'board = "none"\nphones = true\n{top}\n[[seat]]\n{first}' + "[[seat]]\n" * (seats - 1)
        )
        self._arguments, self.port = arguments if fast else arguments[:-1], 0
        self.switch_on()
        self.keys = json.loads(
            liars_table("address", "--config", self.config, "--state", self.state, "--json").stdout
        )

    def switch_on(self):
        self.daemon = self._stack.enter_context(Running([*self._arguments, "--web", self.port]))
        self.url = self.daemon.pages
        self.port = urlsplit(self.url).port

    def pull_the_plug(self):
        self._stack.close()

    def let_its_files_grow(self, may):
        self.daemon.let_its_files_grow(may)

    def close(self):
        with closing(self.socket):
            self.pull_the_plug()


class Client:
    def __init__(self, table, token):
        self._table, self.token = table, token

    @property
    def view(self):
        status, view = self._table.ask("/api/seat", self.token)
        return view if status == 200 else None

    def post(self, path="", **body):
        """As a person does, it looks first."""
        time.sleep(0.35)
        return self._table.ask(f"/api/seat{path}", self.token, body)

    def does(self, *commands):
        for command in commands:
            assert self.post(command=command) == (200, {"ok": True})
