"""What the commands share: their options, and printing that leaves users' text as text."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FrameType

import click

from firmware_host import Fault, service
from firmware_host.platforms import this_system
from firmware_host.text import printable
from hardware import unexpected

_JOURNAL_LEVELS = {logging.ERROR: "<3>", logging.WARNING: "<4>", logging.INFO: "<6>"}


#: Whether it can be read is left to the command, which can say what to do about it.
PATH = click.Path(path_type=Path, readable=False)


def installed_config() -> str | None:
    return str(service.CONFIG) if service.CONFIG.exists() else None


def installed_state() -> Path | None:
    if service.CONFIG.exists() or service.STATE.exists():
        return service.STATE
    return hosts_state() if os.path.isdir(hosts_state()) else None  # noqa: PTH112, which never raises


def hosts_state() -> Path:
    return this_system.data_folder(service.NAME)


def _or_the_installed(
    find: Callable[[], object],
) -> Callable[[click.Context, click.Parameter, object], object]:
    def fill(context: click.Context, option: click.Parameter, given: object) -> object:
        if (value := find() if given is None else given) is None:
            raise click.MissingParameter("No table is installed here, so it has no default.", context, option)
        return value

    return fill


folder_option = partial(click.option, type=PATH, metavar="DIR")
config_option = click.option(
    "--config",
    "config_file",
    callback=_or_the_installed(installed_config),
    metavar="FILE",
    help="The table's table.toml.  [default: the installed one]",
)
state_option = folder_option(
    "--state",
    callback=_or_the_installed(installed_state),
    help="Where the table stores everything. It is made if it is missing.  [default: the installed one]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
optional_config_option = partial(click.option, "--config", default=installed_config, metavar="FILE")
optional_state_option = partial(folder_option, "--state", default=installed_state)
fast_option = click.option("--fast", is_flag=True, help="Leave out the pauses for suspense and for reading.")


def known_game(_: click.Context, __: click.Parameter, game: str | None) -> str | None:
    from engine.shapes import unknown
    from firmware_host.games import GAMES

    if game is not None and game not in GAMES:
        raise click.UsageError(unknown("game", game, GAMES))
    return game


def say(line: str) -> None:
    click.echo(printable(line))


def say_code(address: str) -> None:
    """A QR code, two rows to a line. It is dark on white, whatever the terminal's own colours."""
    from firmware_host.outputs.qr import qr_rows

    rows = [f"..{row}.." for row in qr_rows(address)]
    rows = [blank := "." * len(rows[0]), blank, *rows, blank, blank, blank]
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        blocks = (
            " \u2584\u2580\u2588"[2 * (u == "#") + (d == "#")] for u, d in zip(upper, lower, strict=True)
        )
        click.secho("".join(blocks), fg="black", bg="bright_white")


def complain(line: str) -> None:
    click.echo(printable(line), err=True)


def warn(line: str) -> None:
    complain(f"warning: {line}")


def on_stop_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in this_system.stop_signals():
        signal.signal(number, handler)


class Stop:
    """Whether the table should stop. A signal only sets this, so that there is one way to shut down."""

    def __init__(self) -> None:
        self.asked = False
        self.fault: Fault | None = None
        self.wake: Callable[[], None] = lambda: None
        on_stop_signals(self._ask)
        threading.excepthook = self._on_a_dead_thread

    def _on_a_dead_thread(self, death: threading.ExceptHookArgs) -> None:
        """Otherwise the main loop would go on feeding the watchdog, with dead buttons or screens."""
        assert death.thread
        assert death.exc_value
        what = f'the thread "{death.thread.name}" has died. {unexpected(death.exc_value)}'
        self.fault = Fault(f"{what} Started again, the table resumes its game.")
        self._ask()

    def _ask(self, *_: object) -> None:
        self.asked = True
        self.wake()


def interrupt_on_stop_signals() -> None:
    on_stop_signals(signal.default_int_handler)


class _LogLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A log that is closed, or that nobody is reading, is no reason to stop a game.
        this_system.unless_stalled(partial(_write_to_the_log, record.levelno, record.getMessage()))


def _write_to_the_log(level: int, line: str) -> None:
    levels = _JOURNAL_LEVELS if _to_the_journal() else {logging.WARNING: "warning: "}
    complain(levels.get(level, "") + line)


def _to_the_journal() -> bool:
    stream = os.fstat(2)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def log_to_standard_error() -> None:
    log = logging.getLogger("firmware_host")
    log.setLevel(logging.INFO)
    log.handlers = [_LogLines()]


def remind_of_the_service(state: Path | None) -> None:
    if state == service.STATE:
        say(f"To start the table again: {service.START_IT}")
