"""The Wi-Fi around a table, on virtual time. It stands in for the root helper, which the rig proves."""

from types import SimpleNamespace

import msgspec
from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.helper import requests
from firmware_host.helper.requests import Answer, Radio
from firmware_host.service import boot_partition
from firmware_host.wifi.table_wifi import Wifi


class Air:
    def __init__(self, boot):
        self.boot, self.now = boot, 0.0
        self.routers = {}  # passwords, by name
        self.imagers = {}  # the networks that the system knew before
        self.known, self.country = {}, ""
        self.on = self.own = None  # the router's name, or the table's own network
        self.cable = self.is_broken = False
        self.fails_at = ()  # the kinds of request
        self.has_a_radio, self.guests = True, 0
        self.asked, self.visits = [], []

    def ask(self, request):
        self.asked.append(request := msgspec.json.decode(msgspec.json.encode(request), type=requests.Request))
        if self.is_broken:
            raise Fault("nmcli failed (NetworkManager is not running). Switch the table off and on.")
        if isinstance(request, self.fails_at):
            self.on = None if isinstance(request, requests.MakeOwnWifi) else self.on
            raise Fault("it failed.")
        self.now += 1
        found = {}
        match request:
            case requests.LookAtTheWifi(scan=True):
                found["nearby"] = tuple(self.routers)
            case requests.KnowNetworks(country, networks):
                self.country, self.known = country, {each.name: each.password for each in networks}
            case requests.JoinNetwork(name):
                self.now += 10
                found["failure"] = self._failure(name)
                self._go(on=None if found["failure"] else name)
                return Answer(radio=replace(self._radio(), **found))
            case requests.MakeOwnWifi(network):
                self._go(own=network)
            case requests.EndOwnWifi():
                self._go()
            case requests.WriteTheAddress(text):
                (self.boot / boot_partition.ADDRESS).write_text(text, "utf-8")
            case requests.EmptyTheSettingsFile():
                (self.boot / boot_partition.SETTINGS).write_text("")
        return Answer(radio=replace(self._radio(), **found))

    def links(self):
        host = "10.42.0.1" if self.own else "192.168.1.23" if self.on else ""
        return frozenset({("wlan0", bool(host), host), ("eth0", self.cable, "192.168.7.7" * self.cable)})

    def tick(self):
        """What NetworkManager does by itself."""
        self.now += 2
        if self.on and self._failure(self.on):
            self._go()
        elif self.has_a_radio and not self.on and not self.own:
            self._go(on=next((name for name in self._passwords if not self._failure(name)), None))

    def power_cut(self):
        self.on = self.own = None

    @property
    def _passwords(self):
        return self.imagers | self.known

    def _failure(self, name):
        if name not in self.routers or name not in self._passwords:
            return "not found"
        return None if self._passwords[name] == self.routers[name] else "password"

    def _go(self, on=None, own=None):
        if (on or own) and (on, own) != (self.on, self.own):
            self.visits.append(on or "own")
        self.on, self.own = on, own

    def _radio(self):
        state = "missing" if not self.has_a_radio else "own" if self.own else "joined" if self.on else "idle"
        cable = "joined" if self.cable else "none"
        return Radio(state, self.on or "", cable, tuple(self._passwords), self.guests * bool(self.own))


def snapshot(in_play=False, position=None):
    """As much of a table's as its Wi-Fi looks at."""
    return SimpleNamespace(in_play=in_play, is_being_checked=False, position=position, steps={})


class WifiInTheAir(Wifi):
    """It has no thread: it does its work while a test waits."""

    def __init__(self, settings, air, wake=lambda: None):
        self.air, self.table = air, snapshot()
        super().__init__(settings, wake, air.ask, air.links, lambda: air.now, air.boot)

    def open(self, table):
        self.advance(table)

    def advance(self, table):
        self.table = table
        super().advance(table)

    def wait(self, seconds=30, saves=True):
        """Without `saves`, for a test whose own thread is not the table's."""
        until = self.air.now + seconds
        while self.air.now < until:
            self.step(self.next_order())
            self.air.tick()
            if saves:
                self.advance(self.table)
