import signal
import threading
from contextlib import closing, contextmanager
from itertools import takewhile
from json import loads
from urllib.parse import urlsplit

import pytest

from rig.windows.wine import Windows
from tests.command import PATIENCE
from tests.conftest import browser, pytest_addoption, pytest_runtest_makereport, stack  # noqa: F401
from tests.web.hosting import Served


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    with closing(Windows(tmp_path_factory.mktemp("windows"))) as windows:
        windows.install()
        yield windows


@pytest.fixture
def table_on(windows):
    """Runs `host` or `play`. Unless the table is killed, it ends by Ctrl-C, and must end well."""

    @contextmanager
    def table_on(*arguments, state=None, command=(windows.command,)):
        table, log = Served(), []
        in_its_folder = ("--state", state) if state else ()
        with windows.start(*command, *arguments, *in_its_folder, "--no-browser") as process:
            (reading := threading.Thread(target=log.extend, args=(process.stderr,))).start()
            try:
                table.lines = list(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
                assert table.lines, log
                table.keys = loads(windows.liars_table("address", "--json", *in_its_folder)[0])
                table.url = f"http://127.0.0.1:{urlsplit(table.keys['pages']).port}/"
                table.kill = lambda: (windows.signal_the_table(), process.wait(PATIENCE))
                yield table
                if process.returncode is None:
                    windows.signal_the_table(signal.SIGINT)
                    assert process.wait(PATIENCE) == 0, log
            finally:
                windows.signal_the_table()
                reading.join()
                print("".join(log))  # for a test that fails
        assert "Traceback" not in "".join(log), log

    return table_on
