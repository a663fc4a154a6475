"""liars-table doctor"""

import json
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from engine.shapes import unknown
from firmware_host import Fault
from firmware_host.board.auto import load_settled_config
from firmware_host.cli.terminal import (
    complain,
    config_option,
    interrupt_on_stop_signals,
    optional_state_option,
    remind_of_the_service,
    say,
)
from firmware_host.config import OwnersChoices, WithoutABaseBoard
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from firmware_host.text import printable

if TYPE_CHECKING:
    from firmware_host.model.finding import Finding

_COLOURS = {"ok": "green", "untested": "white", "warning": "yellow", "fail": "red"}
_LONGEST_LINE = 100


class _AtTheKeyboard:
    """Questions go to standard error, which leaves standard output to the findings."""

    def do(self, request: str) -> None:
        complain(f"> {request}")

    def choose(self, question: str, answers: Mapping[str, str]) -> str:
        self.do(question)
        each = [f"[{key}] {answer}" for key, answer in answers.items()]
        keys = ", ".join(each)
        if len(keys) > _LONGEST_LINE:
            keys = "\n  ".join([*each, "Answer"])
        choice = click.Choice(list(answers), case_sensitive=False)
        return str(click.prompt(f"  {keys}", type=choice, show_choices=False, err=True))


@click.command()
@click.argument("parts", metavar="[PART]...", nargs=-1)
@config_option
@optional_state_option(
    help="Where found readers and the servo's positions are kept.  [default: the installed one]"
)
@click.option("--no-questions", is_flag=True, help="Check only what needs nobody at the table.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, and ask no questions.")
def doctor(
    parts: tuple[str, ...], config_file: str, state: Path | None, no_questions: bool, as_json: bool
) -> None:
    """Check the table, and say which wire or part is wrong. It exits 1 if a check fails.

    PART is system, sockets (the kit's), screens, buttons, lights, buzzer, readers, revolver, voice or mqtt.
    Without one, all that the table has are checked. The part speed times the readers, the SD card and the
    screens.
    """
    from firmware_host.cli.open_wires import open_wires
    from firmware_host.doctor import CHECKS, WITH_NO_BOARD, in_order
    from firmware_host.doctor.checking import TableUnderTest
    from firmware_host.doctor.kernel_log import KernelLog

    for part in set(parts) - set(CHECKS):
        raise click.UsageError(unknown("part", part, CHECKS))
    interrupt_on_stop_signals()
    config, findings, named = load_settled_config(config_file), [], parts
    if isinstance(config, WithoutABaseBoard):
        # Of the base board's parts there is only one thing to say, and the check of the sockets says it.
        parts = tuple(part if part in WITH_NO_BOARD else "sockets" for part in parts or CHECKS)
    elif "sockets" in parts and not config.sockets:
        raise Fault(f'only the kit has sockets, and {config_file} does not say layout = "kit".')
    elif config.board == "none":
        for part in set(parts) - set(WITH_NO_BOARD):
            raise Fault(
                f'{config_file} says board = "none", so "{part}" cannot be checked. Try: doctor readers'
            )
        parts = parts or WITH_NO_BOARD
    # Nobody can see or press an emulated part.
    asks = sys.stdin.isatty() and config.board != "simulated" and not (no_questions or as_json)
    with ExitStack() as stack:
        wires, _ = stack.enter_context(open_wires(config))
        # Opening the state gives up root, which the kernel's log may need.
        kernel_log = KernelLog() if config.board == "pi" else None
        saved = Settings(stack.enter_context(open_state(state, as_daemon=True))) if state else None
        if saved and config.phones:
            owners = saved.owners_choices()
            config = config.with_the(
                OwnersChoices(language=owners.language, voice=owners.voice, broker=owners.broker)
            )
        for part, example in (("voice", "espeak-ng"), ("mqtt", "mqtt://HOST:PORT")):
            if part in named and not getattr(config, part):
                raise Fault(
                    f"this table has no {part} to check. Choose one on the owner's page, "
                    f'or put {part} = "{example}" at the top of {config_file}.'
                )
        plugs = config.with_found(wires.plugs, saved.readers() if saved else {})
        pulses = saved.pulses(config) if saved else config.pulses({})
        builder, save_pulses = _AtTheKeyboard() if asks else None, saved.save_pulses if saved else None
        table = TableUnderTest(
            config, wires, plugs, builder, pulses, save_pulses, state, lambda: kernel_log or KernelLog()
        )
        for name in in_order(config, parts):
            for finding in stack.enter_context(closing(CHECKS[name](table))):
                findings.append(finding)
                if not as_json:
                    _print(finding)
    tally = Counter[str](finding.status for finding in findings)
    if as_json:
        say(json.dumps({"ok": not tally["fail"], "findings": msgspec.to_builtins(findings, enc_hook=str)}))
    else:
        say(", ".join(f"{tally[status]} {status}" for status in _COLOURS) + ".")
        remind_of_the_service(state)
    sys.exit(bool(tally["fail"]))


def _print(finding: "Finding") -> None:
    status = click.style(f"{finding.status:9}", fg=_COLOURS[finding.status])
    click.echo(status + printable(f"{finding.part}, {finding.where}: {finding.fact}"))
    if finding.fault:
        say(f"{'':9}Likely cause: {finding.cause}.")
        say(f"{'':9}Next: {finding.next_step}.")
