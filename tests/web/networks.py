"""Networks for a table to be on: described in a line, or laid out in a namespace that reaches no other."""

import json
import subprocess
import sys
from contextlib import contextmanager
from ipaddress import IPv4Interface

import pytest

import tests.command
from firmware_host.web.network import Link, Network


def link(words):
    """As in "wlan0 192.168.1.23/24 default=600". Also "tunnel", "mac=…", and "_" for a space in the name."""
    name, address, *more = words.split()
    given = {key: value for key, _, value in (each.partition("=") for each in more)}
    metric = int(given["default"] or 0) if "default" in given else None
    mac = "" if "tunnel" in given else given.get("mac", "a4:83:e7:01:02:03")
    return Link(name.replace("_", " "), IPv4Interface(address), mac, "tunnel" in given, metric)


def on(*links, system="linux", **more):
    return Network(tuple(map(link, ("lo 127.0.0.1/8", *links))), system, **more)


HOME = on("wlan0 192.168.1.23/24 default")

_ASK = """
import http.client, sys
source, host, port, path, name, key = sys.argv[1:]
line = http.client.HTTPConnection(host, int(port), 60, (source, 0))
line.request("GET", path, headers={"Host": name or host, "Authorization": f"Bearer {key}".strip()})
answer = line.getresponse()
print(answer.status, answer.read().decode())
"""


class Namespace:
    def __init__(self, pid):
        self.enter = ["nsenter", "--user", "--net", "--preserve-credentials", "--target", str(pid)]

    def ip(self, *lines):
        subprocess.run(
            [*self.enter, "ip", "-batch", "-"], input="\n".join(lines) + "\n", text=True, check=True
        )

    def plug_in(self, name, address, carrier=True):
        self.ip(
            f"link add {name} type veth peer name far-{name}",
            f"link set {name} up",
            f"link set far-{name} {'up' if carrier else 'down'}",
            f"address add {address} dev {name}",
        )

    def ask(self, host, path, source="0.0.0.0", port=8080, name="", key=""):
        command = [*self.enter, sys.executable, "-S", "-c", _ASK, source, host, str(port), path, name, key]
        status, _, said = subprocess.check_output(command, text=True).partition(" ")
        return int(status), json.loads(said) if said.startswith("{") else said


@contextmanager
def namespace():
    """Every command is run inside it."""
    keep = ["unshare", "-rn", "sh", "-c", "ip link set lo up && echo && cat"]
    with (
        subprocess.Popen(keep, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper,
        pytest.MonkeyPatch.context() as patch,
    ):
        assert keeper.stdout.readline()
        inside = Namespace(keeper.pid)
        patch.setattr(tests.command, "COMMAND", [*inside.enter, *tests.command.COMMAND])
        yield inside
