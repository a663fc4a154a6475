"""Decides which network the table is on. The root helper does the work, and time is handed in."""

import logging
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.helper.requests import (
    Answer,
    EndOwnWifi,
    Failure,
    JoinNetwork,
    KnowNetworks,
    LookAtTheWifi,
    MakeOwnWifi,
    Radio,
    Request,
    WifiRequest,
)
from firmware_host.model.wifi import Network, WifiChoices, WifiState, WifiStatus
from firmware_host.wifi.names import as_heard, with_network

log = logging.getLogger(__name__)

# In seconds.
SHORT_WAIT, LONG_WAIT = 15, 90  # for a known network: while none is in range, and while one is
STANDSTILL = 180  # with no move, after which a game that no phone can reach holds nothing up
LOOK_EVERY = 120  # for a known network, from the table's own
TRY_AGAIN_AFTER = 600  # for one that could not be joined
TRIAL = 600  # for a phone to find the table on a network that the owner has moved it to
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 120  # before the helper is asked the same again

_FAILURES: dict[Failure, str] = {
    "password": "it did not take the password. Check it, with its capitals, and set the router to WPA2",
    "not found": "it is not in range. Check the name and the country. Some Pis hear only 2.4 GHz",
    "no address": "its router gave the table no address. Check the router",
    "other": "it did not answer in time. Check the password, and bring the table nearer to the router",
}

Order = Callable[[], object]


class Play(NamedTuple):
    in_a_game: bool = False
    moved_at: float = 0


class Keeper:
    """One thread calls its methods. Any may read `choices` and `status`, and set `play` and `was_reached`."""

    def __init__(
        self,
        choices: WifiChoices,
        ask: Callable[[Request], Answer],
        links: Callable[[], object],
        clock: Callable[[], float],
    ) -> None:
        """`links` changes whenever an interface does. It is much cheaper than asking."""
        self.choices, self.play, self.trouble = choices, Play(), ""
        self._helper, self._links, self._clock = ask, links, clock
        self._radio: Radio | None = None
        self._seen_links: object = None
        self._nearby: tuple[str, ...] = ()
        self._moving_to = self._helpers_trouble = ""
        self._has_begun = self._own_has_failed = self.was_reached = False
        self._trial_ends = self._radio_settles_at = math.inf
        self._offline_since: float | None = None
        self._next_look = self._paused_until = -math.inf
        self._pause = self._settling = _FIRST_PAUSE
        self._failed_at: dict[str, float] = {}

    @property
    def status(self) -> WifiStatus:
        radio, name = self._radio or Radio("idle"), self._moving_to
        state: WifiState
        if name:
            state = "moving"
        elif radio.state == "own":
            state, name = "own", self.choices.own.name
        elif radio.state == "joined":
            state, name = "joined", radio.name
        else:
            state = (
                "cable" if radio.cable == "joined" else "no radio" if radio.state == "missing" else "looking"
            )
        return WifiStatus(state, name, radio.known, self._nearby, self._helpers_trouble or self.trouble)

    def step(self, order: Order | None = None) -> None:
        """Carries out the order, if there is one, and then whatever is due."""
        if self._clock() < self._paused_until and not order:
            return
        try:
            if not self._has_begun:
                self._begin()
            if order:
                self.trouble = ""
                order()
            if self._links() != self._seen_links or self._clock() >= self._radio_settles_at:
                self._ask(LookAtTheWifi())
            self._keep_in_reach()
        except Fault as fault:
            if (trouble := f"The Wi-Fi cannot be set: {fault}") != self._helpers_trouble:
                log.warning("%s", trouble)
            self._helpers_trouble, self._has_begun, self._moving_to = trouble, False, ""
            if order:
                self.trouble = trouble  # which outlasts the next step that goes well
            self._paused_until = self._clock() + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        else:
            self._helpers_trouble, self._pause = "", _FIRST_PAUSE

    def join(self, network: Network, keep: bool = False) -> None:
        """Unless it is to be kept anyway, it must let the table in, and then let a phone reach it."""
        before, heard = self._last, as_heard(network, self.scan())
        is_new = network.password or heard.name not in self._last.known
        known = with_network(self.choices.known, heard) if is_new else self.choices.known
        if keep:
            self.choices = replace(self.choices, known=known)
        if self._move(before, heard.name, known) and not keep:
            self.was_reached, self._trial_ends = False, self._clock() + TRIAL

    def use_own(self) -> None:
        self._trial_ends = math.inf
        self._make_own()
        self.choices = replace(self.choices, stays_on_own=True)

    def change(self, choices: WifiChoices) -> None:
        """Another country, other networks, or another password for its own."""
        self.choices = choices
        self._begin()

    def scan(self) -> tuple[str, ...]:
        """A network that has never been heard gets its true name when it is."""
        nearby = self._ask(LookAtTheWifi(scan=True)).nearby
        known = tuple(as_heard(each, nearby) if each.hidden else each for each in self.choices.known)
        if known != self.choices.known:
            self.choices = replace(self.choices, known=known)
            self._know(known)
        return nearby

    @property
    def _last(self) -> Radio:
        assert self._radio
        return self._radio

    def _begin(self) -> None:
        try:
            self._know(self.choices.known)
        except Fault as fault:  # its own needs nothing of the SD card, so that may still work
            self._ask(LookAtTheWifi())
            self.trouble = f"The table's networks cannot be set: {fault}"
        if self._last.state == "own":
            self._make_own()  # which changes nothing, unless it has another name or password now
        self._has_begun = True

    def _keep_in_reach(self) -> None:
        radio, choices = self._last, self.choices
        wants_own = choices.stays_on_own or (choices.was_on_own and self.play.in_a_game)
        if radio.state == "own":
            self._leave_own_if_unused()
        elif radio.state == "missing":
            return
        elif wants_own and not self._own_has_failed:
            self._make_own()
        elif "joined" in (radio.state, radio.cable):
            self._offline_since, self.choices = None, replace(choices, was_on_own=False)
            self._end_the_trial()
        else:
            self._wait_for_a_network()

    def _end_the_trial(self) -> None:
        """A guest network lets the table in, and may then keep every phone from it."""
        if self._clock() >= self._trial_ends and not self.was_reached and not self.play.in_a_game:
            name = self._last.name
            self.use_own()
            self.trouble = (
                f"No phone found the table on “{name}” in {TRIAL // 60} minutes, so it has gone back "
                "to its own Wi-Fi. Guest and hotel networks often keep devices apart."
            )

    def _wait_for_a_network(self) -> None:
        now, radio = self._clock(), self._last
        if self._offline_since is None:
            may_come = radio.known or radio.cable == "joining"
            self._offline_since, self._next_look = now, now + (SHORT_WAIT if may_come else 0)
        if now < self._next_look or (self.play.in_a_game and now - self.play.moved_at < STANDSTILL):
            return
        nearby, radio = self.scan(), self._last
        if "joined" in (radio.state, radio.cable):
            return
        in_range = set(nearby) & set(radio.known)
        if (in_range or "joining" in (radio.state, radio.cable)) and now - self._offline_since < LONG_WAIT:
            self._next_look = self._clock() + SHORT_WAIT
            return
        self._failed_at |= dict.fromkeys(in_range, now)
        if in_range:
            self.trouble = f"The table could not join “{min(in_range)}”. Give its password again."
        self._make_own()

    def _leave_own_if_unused(self) -> None:
        now, radio = self._clock(), self._last
        if self.choices.stays_on_own or now < self._next_look or self.play.in_a_game:
            return
        if not self._worth_trying() and radio.cable != "joined":
            return
        self._next_look = now + LOOK_EVERY
        if self._ask(LookAtTheWifi()).guests:
            return
        found = [name for name in self.scan() if name in self._worth_trying()]
        if self._last.guests or self.play.in_a_game:  # after those seconds
            return
        if found:
            self._move(self._last, found[0], self.choices.known)
        elif self._last.cable == "joined":
            self.choices = replace(self.choices, was_on_own=False)
            self._ask(EndOwnWifi())

    def _worth_trying(self) -> list[str]:
        long_ago = self._clock() - TRY_AGAIN_AFTER
        return [name for name in self._last.known if self._failed_at.get(name, -math.inf) < long_ago]

    def _move(self, before: Radio, name: str, known: Sequence[Network]) -> bool:
        """If it fails, the table goes back to where the owner's phone is waiting."""
        self._moving_to = name
        self._know(known)
        if not (failure := self._ask(JoinNetwork(name)).failure):
            log.info("The table has joined a known Wi-Fi.")
            self.choices = replace(self.choices, known=tuple(known), stays_on_own=False, was_on_own=False)
            self._moving_to = self.trouble = ""
            self._failed_at.pop(name, None)
            self._trial_ends = math.inf
            return True
        log.warning("The table could not join a Wi-Fi: %s.", _FAILURES[failure])
        self.trouble = f"The table could not join “{name}”: {_FAILURES[failure]}."
        self._failed_at[name] = self._clock()
        self._know(self.choices.known)
        is_back = before.name in self._last.known and not self._ask(JoinNetwork(before.name)).failure
        if not is_back and (before.state == "own" or self._last.cable != "joined"):
            self._make_own()
        self._moving_to = ""
        return False

    def _make_own(self) -> None:
        self._own_has_failed = True  # each try takes the radio off any other network
        self._ask(MakeOwnWifi(self.choices.own))
        self._own_has_failed = False
        log.info("The table's own Wi-Fi is on.")
        self.choices = replace(self.choices, was_on_own=True)
        self._offline_since, self._next_look = None, self._clock() + LOOK_EVERY

    def _know(self, networks: Sequence[Network]) -> Radio:
        return self._ask(KnowNetworks(self.choices.country, tuple(networks)))

    def _ask(self, request: WifiRequest) -> Radio:
        self._seen_links = self._links()  # first, so that no change is missed
        self._radio = radio = self._helper(request).radio
        self._nearby = radio.nearby or self._nearby
        # No interface need change as NetworkManager takes up a radio, or finishes joining.
        if radio.state in ("missing", "joining") or radio.cable == "joining":
            self._radio_settles_at = self._clock() + self._settling
            self._settling = min(2 * self._settling, _LONGEST_PAUSE)
        else:
            self._radio_settles_at, self._settling = math.inf, _FIRST_PAUSE
        return radio
