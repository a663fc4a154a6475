"""Debian's mosquitto, at the far end of the Wi-Fi. It runs from the supplies, so the card stays as it was."""

import shlex

from rig.furniture import write
from rig.pi import Pi
from rig.radios import Radio

_SUPPLIES, _FILES = "/run/rig/supplies", "/run/rig/broker"
_PROGRAMS = f"env LD_LIBRARY_PATH={_SUPPLIES}/broker/usr/lib/aarch64-linux-gnu {_SUPPLIES}/broker/usr"


class Broker:
    def __init__(self, pi: Pi, host: Radio, user: str, password: str) -> None:
        """It lets only that user in, and has a subscriber to all topics."""
        self._pi, self.user, self.password = pi, user, password
        quoted = shlex.quote(password)
        write(pi, f"{_FILES}.conf", f"listener 1883\nuser root\npassword_file {_FILES}.users")
        pi.sh(f"mkdir {_SUPPLIES}; mount -t 9p -o trans=virtio,ro,msize=512000 supplies {_SUPPLIES}")
        host.sh("ip link set lo up")
        host.sh(f"{_PROGRAMS}/bin/mosquitto_passwd -c -b {_FILES}.users {user} {quoted}")
        host.sh(f"{_PROGRAMS}/sbin/mosquitto --daemon -c {_FILES}.conf")
        subscriber = f"{_PROGRAMS}/bin/mosquitto_sub -h 127.0.0.1 -u {user} -P {quoted} -v -t '#'"
        host.sh(f"{subscriber} > {_FILES}.heard 2>&1 &")

    def heard(self, topic: str) -> list[str]:
        messages = (line.partition(" ") for line in self._pi.sh(f"cat {_FILES}.heard").splitlines())
        return [payload for its_topic, _, payload in messages if its_topic == topic]
