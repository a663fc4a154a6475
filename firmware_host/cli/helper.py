"""liars-table helper"""

import sys

import click

from firmware_host.helper.requests import LARGEST_REQUEST
from firmware_host.helper.serving import answer_to


@click.command(hidden=True)
def helper() -> None:
    """Answer one request of the service, as root. Only systemd runs this."""
    sys.stdout.buffer.write(answer_to(sys.stdin.buffer.read(LARGEST_REQUEST + 1)))
