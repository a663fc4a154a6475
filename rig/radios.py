"""The other radios in the room: a phone's and a home router's. Each is a network namespace in the guest."""

import hashlib
import re
from typing import NamedTuple

from rig.furniture import write
from rig.pi import PAGES_PORT, Pi
from rig.table import until

ROUTER = "192.168.77.1"

_A_BOOT = 900  # seconds, on a busy host


class Network(NamedTuple):
    name: str
    password: str

    @classmethod
    def from_code(cls, text: str) -> "Network":
        """A `WIFI:` code, in which a backslash takes the next character as it is."""
        assert re.fullmatch("WIFI:.*;;", text), text
        found = re.findall(r"(\w):((?:\\.|[^\\;])*);", text.removeprefix("WIFI:"))
        fields = {letter: re.sub(r"\\(.)", r"\1", value) for letter, value in found}
        assert fields["T"] == "WPA", text
        return cls(fields["S"], fields["P"])


class Radio:
    _namespace: str

    def __init__(self, pi: Pi) -> None:
        self._pi = pi
        self._files = f"/run/rig/{self._namespace}"

    def sh(self, command: str, check: bool = True) -> str:
        return self._pi.sh(f"ip netns exec {self._namespace} {command}", check)

    def switch_off(self) -> None:
        self._pi.sh(f"""
            while running=$(ip netns pids {self._namespace}); [ -n "$running" ]; do
                kill $running || true; sleep 0.3
            done
            ip -netns {self._namespace} address flush dev air
        """)

    def _switch_on(self, network: Network, *settings: str) -> None:
        """Name and key go in hexadecimal, so that any text does."""
        self.switch_off()
        name = network.name.encode()
        key = hashlib.pbkdf2_hmac("sha1", network.password.encode(), name, 4096, 32)
        lines = (f"ssid={name.hex()}", f"psk={key.hex()}", "key_mgmt=WPA-PSK", "proto=RSN", "pairwise=CCMP")
        config = (f"ctrl_interface={self._files}", "p2p_disabled=1", "network={", *lines, *settings, "}")
        write(self._pi, f"{self._files}.conf", "\n".join(config))
        # NetworkManager blocks every radio in the guest as it starts. The table's own is left as it is.
        until("NetworkManager", self._network_manager_runs, _A_BOOT)
        self.sh("sh -c 'rfkill unblock $(cat /sys/class/net/air/phy80211/rfkill*/index)'")
        self.sh(f"wpa_supplicant -B -i air -c {self._files}.conf -f {self._files}.log")

    def _network_manager_runs(self) -> bool:
        return self._pi.sh("systemctl is-active NetworkManager || sleep 3") == "active"

    def _is_up(self) -> bool:
        """It pauses first, since asking all the time would slow the guest."""
        return "wpa_state=COMPLETED" in self._pi.sh(f"sleep 2; wpa_cli -p {self._files} status")


class Phone(Radio):
    _namespace = "phone"

    def join(self, network: Network) -> None:
        self._switch_on(network, "scan_freq=" + " ".join(str(2407 + 5 * channel) for channel in range(1, 12)))
        until(f"the phone to join {network.name}", self._is_up)
        self.sh("busybox udhcpc -i air -s /run/rig/lease --quit --now --retries 60 --timeout 2")

    def address(self) -> str:
        return self.sh("ip -4 -brief address show air").split()[2].partition("/")[0]

    def browse(self, address: str, port: int) -> None:
        """From now on, what the host asks of the pages goes there, over the air and from the phone."""
        rules = f"""
            flush ruleset
            table ip browser {{
                chain asked {{
                    type nat hook prerouting priority dstnat
                    iifname eth0 tcp dport {PAGES_PORT} dnat to {address}:{port}
                }}
                chain sent {{ type nat hook postrouting priority srcnat; oifname air masquerade; }}
            }}
        """
        write(self._pi, f"{self._files}.nft", rules)
        self.sh(f"sh -ec 'nft -f {self._files}.nft; echo 1 > /proc/sys/net/ipv4/ip_forward'")
        self._pi.pages_host = f"{address}:{port}"


class Router(Radio):
    _namespace = "router"

    def switch_on(self, network: Network) -> None:
        self._switch_on(network, "mode=2", "frequency=2437")
        until("the router's Wi-Fi", self._is_up)
        self.sh(f"ip address add {ROUTER}/24 dev air")
        addresses = ",".join(f"{ROUTER.rpartition('.')[0]}.{last}" for last in (100, 199))
        self.sh(
            f"dnsmasq --conf-file=/dev/null --port=0 --no-ping --dhcp-range={addresses} "
            f"--dhcp-leasefile={self._files}.leases --pid-file={self._files}.pid --user=root"
        )

    def guests(self) -> dict[str, str]:
        """The addresses that it has given out, by the names that asked."""
        leases = map(str.split, self._pi.sh(f"cat {self._files}.leases").splitlines())
        return {name: address for _, _, address, name, _ in leases}
