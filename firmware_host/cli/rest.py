"""liars-table rest"""

import os

import click

from firmware_host import service
from firmware_host.cli.terminal import say


@click.command()
def rest() -> None:
    """Stop the servo and the buzzer, and blank the screens, after a table that did not stop cleanly."""
    from hardware import pi
    from hardware.pwm import stop_what_was_left_running

    if pi.model() is None:
        say("This is not a Raspberry Pi, so nothing is left running.")
        return
    stop_what_was_left_running(pi.pwm_class())
    # systemd says how the table ended. A start that failed has left its reason on the screens.
    if os.environ.get("EXIT_STATUS") not in ("0", "1", str(service.BAD_CONFIG), str(service.SHUT_DOWN)):
        from firmware_host.outputs.at_rest import darken

        darken()
