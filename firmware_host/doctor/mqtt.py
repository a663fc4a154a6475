"""Whether the broker lets the table in. Nothing is published."""

import os
import socket
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path

from firmware_host import service
from firmware_host.broker import Broker, is_a_certificate
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest
from firmware_host.outputs.mqtt.connection import Connection, Trouble
from firmware_host.service.install import HIDDEN_FROM_THE_SERVICE


def check(table: TableUnderTest) -> Findings:
    if not (broker := table.config.broker):
        return
    part = Subject("MQTT broker", str(broker))
    try:
        with closing(Connection(broker, f"liars-doctor-{os.getpid()}")) as connection:
            connection.say_goodbye()
    except Trouble as trouble:
        yield part.fail(trouble.fault, trouble.fact, trouble.cause, trouble.next_step)
    else:
        yield part.ok("lets the table in" + (", and its certificate is good" if broker.tls else ""))
        if table.is_in_the_table:
            return
    if table.state == service.STATE:
        yield from _from_the_sandbox(broker, part)


def _from_the_sandbox(broker: Broker, part: Subject) -> Findings:
    """What would fail only in the service's sandbox."""
    file = None if is_a_certificate(broker.ca) else broker.ca
    if file and any(map(Path(file).resolve().is_relative_to, HIDDEN_FROM_THE_SERVICE)):
        cure = f"Move it to {service.CONFIG.parent}"
        yield part.fail(
            "hidden-ca", "has a CA that the service cannot read", "Homes and /tmp are hidden", cure
        )
    with suppress(OSError):
        found = [ip_address(each[4][0]) for each in socket.getaddrinfo(broker.host, broker.port)]
        if all(address.version == 6 or address.is_global for address in found):
            cause = "The service may use only the local network, by IPv4"
            cure = 'Unless you have done so, follow "A broker on the internet" in docs/mqtt.md'
            yield part.warning("sandbox", "is out of the service's reach", cause, cure)
