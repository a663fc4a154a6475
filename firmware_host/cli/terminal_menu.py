"""Runs one of the menu's tasks at a terminal, with the keyboard for buttons."""

import math
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue
from string import hexdigits

import click
from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from firmware_host.board.readers import Readers
from firmware_host.cli.terminal import complain, interrupt_on_stop_signals, say
from firmware_host.daemon.loop import Loop, Store
from firmware_host.model.cues import Cue
from firmware_host.model.inputs import Button, Gesture, Input, Opening, PadHealth
from firmware_host.model.menu import Key, Page
from firmware_host.outputs.output import Output, Outputs
from firmware_host.platforms import this_system
from firmware_host.referee import StandaloneMenu
from firmware_host.text import printable
from hardware import PartError

PAD = 1
_A_READERS_ENTER = 0.5  # seconds after a digit
_BUTTONS: dict[Key, Button] = {"NEXT": "next", "OK": "ok", "hold OK": "ok", "LIAR": "liar"}


def run_menu(
    menu: StandaloneMenu, store: Store, readers: Readers, inbox: SimpleQueue[Input], until_done: bool = False
) -> Page:
    """Returns the last page. The readers post to the inbox, and are wired or surveying already."""
    interrupt_on_stop_signals()
    if readers.kinds and isinstance(first := inbox.get(), PadHealth) and first.trouble:
        raise PartError(first.trouble)
    letters, typing = SimpleQueue[str](), True

    def is_over() -> bool:
        page = menu.page
        if menu.closed or (page.done and (until_done or not typing)):
            return True
        if not typing and (page.awaits_a_press or not (page.on_card or page.on_port)):
            raise click.UsageError("there is a choice to make, and no keyboard. Run this in a terminal.")
        return False

    def take_a_letter() -> float | None:
        nonlocal typing
        if letters.empty():
            return None
        typing, page = bool(letter := letters.get()), menu.page
        for key in (key for key in page.keys if _letter(page, key) == letter):
            loop.handle(Gesture(PAD, _BUTTONS[key], held=key == "hold OK"))
        return 0

    with (
        this_system.keys_without_enter() as next_key,
        closing(_Terminal(menu)) as terminal,
        suppress(KeyboardInterrupt),
    ):
        loop = Loop(menu, store, readers, Outputs([terminal], strict=True), inbox, time.monotonic)
        read = partial(_read_keys, next_key, letters.put, loop.wake)
        threading.Thread(target=read, name="keys", daemon=True).start()
        loop.handle(Opening(readers.kinds, set(readers.kinds)))
        loop.run(is_over, take_a_letter)
    return menu.page


class _Terminal(Output):
    """A picture that keeps its place on a terminal, and elsewhere a line for each change."""

    def __init__(self, menu: StandaloneMenu) -> None:
        self._menu, self._shown = menu, ("", "")
        self._live = Live(auto_refresh=False) if sys.stdout.isatty() else None
        if self._live:
            self._live.start()

    def play(self, cues: Sequence[Cue]) -> None:
        page, remark = self._menu.page, self._menu.remark
        if self._live and cues:
            click.echo("\a", nl=False)
        if self._shown != (shown := (page.words, remark)) and not self._menu.closed:
            self._shown = shown
            if self._live:
                self._live.update(_picture(page, remark), refresh=True)
            else:
                (complain if remark else say)(" | ".join(filter(None, shown)))

    def close(self) -> None:
        if self._live:
            self._live.stop()


def _read_keys(next_key: Callable[[], str], post: Callable[[str], None], wake: Callable[[], None]) -> None:
    """The end of input comes as no letter."""
    digit_at = -math.inf
    with suppress(OSError):
        while letter := next_key().lower():
            if letter == "\r":  # of a line that was saved on Windows
                continue
            # Until it has been found, a keyboard reader types its ids here too, and its Enter is not OK.
            if letter != "\n" or time.monotonic() - digit_at > _A_READERS_ENTER:
                post(letter)
            digit_at = time.monotonic() if letter in hexdigits else -math.inf
            wake()
    post("")
    wake()


def _letter(page: Page, key: Key) -> str:
    label, _ = page.keys[key]
    return "\n" if key == "OK" else "q" if key == "LIAR" else label[0] if label.isalpha() else " "


def _picture(page: Page, notice: str) -> RenderableType:
    lines: list[RenderableType] = [Text(printable(page.title), "dim")]
    lines += [Text(printable(page.headline), "bold")] if page.headline else []
    lines += (Text(printable(line)) for line in page.details)
    for number, option in enumerate(printable(option.label) for option in page.options):
        lines.append(Text(f"> {option}", "reverse") if number == page.chosen else Text(f"  {option}"))
    if page.progress:
        bar = Table.grid(padding=(0, 1))
        bar.add_row(ProgressBar(page.progress[1], page.progress[0], width=40), "{}/{}".format(*page.progress))
        lines.append(bar)
    names = {"\n": "Enter", " ": "Space"}
    keys = (
        f"{names.get(_letter(page, key), _letter(page, key))}: {label}"
        for key, (label, _) in page.keys.items()
    )
    return Group(*lines, Text(printable(notice), "yellow"), Text("   ".join(keys), "dim"))
