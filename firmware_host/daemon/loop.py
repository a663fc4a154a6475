"""The one main loop. The daemon, the card commands, the simulations and the tests hand it their own parts."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from firmware_host.model.cues import Reaction, earliest
from firmware_host.model.inputs import Input, NotStored, Opening, PadsWired, StorageNews, Tick
from firmware_host.outputs.output import Outputs
from firmware_host.platforms import this_system


class Decider(Protocol):
    """The referee, or a menu that runs alone."""

    def handle(self, happening: Input, now: float) -> Reaction: ...


class Store(Protocol):
    def news(self) -> StorageNews | None: ...
    def store(self, reaction: Reaction) -> NotStored | None: ...


class CardReaders(Protocol):
    def listen(self, reaction: Reaction) -> None: ...

    def look(self, last: Input) -> None:
        """Starts the next look at a pad, once the last has been acted on."""

    def rewire(self, reaction: Reaction) -> PadsWired | None: ...


class Loop:
    def __init__(
        self,
        referee: Decider,
        store: Store,
        readers: CardReaders,
        outputs: Outputs,
        inbox: SimpleQueue[Input],
        clock: Callable[[], float],
    ) -> None:
        self.outputs, self.inbox, self.clock = outputs, inbox, clock
        self.reaction = Reaction()  # the last
        self.last: Input = Tick()  # from the inbox
        self.shut_down = False  # a seat has asked for it
        self.has_the_readers = True  # unless the doctor has
        self._referee, self._store, self._readers = referee, store, readers

    @property
    def wake_at(self) -> float | None:
        return earliest(self.reaction.wake_at, self.outputs.wake_at)

    def run(
        self, until: Callable[[], bool], between_turns: Callable[[], float | None] = lambda: None
    ) -> None:
        """`between_turns` may hand it an input, and returns the most seconds that the next turn may wait."""
        while not (self.shut_down or until()):
            patience = earliest(between_turns(), this_system.LONGEST_WAIT)
            self.turn(0 if self.shut_down else patience)

    def turn(self, patience: float | None = None) -> Input:
        """Waits for one input, or until something is due, and acts on it."""
        self._readers.look(self.last)
        due_in = None if (due := self.wake_at) is None else max(0, due - self.clock())
        self.last = Tick()
        # In Python 3.11 a brief wait straight after an input can last for ever. Looking first avoids it.
        for timeout in (0, earliest(patience, due_in)):
            with suppress(Empty):
                self.last = self.inbox.get(timeout=timeout)
                break
        self.handle(self.last)
        return self.last

    def handle(self, happening: Input) -> None:
        if not isinstance(happening, Opening) and (news := self._store.news()):
            self._react(news)
        self._react(happening)

    def wake(self) -> None:
        """From any thread."""
        self.inbox.put(Tick())

    def _react(self, happening: Input) -> None:
        now = self.clock()
        reaction = self._referee.handle(happening, now)
        if not_stored := self._store.store(reaction):
            reaction = self._referee.handle(not_stored, now)
        self.reaction = reaction
        self.shut_down |= reaction.shut_down
        self._readers.listen(reaction)  # before anybody is asked for a card
        self.outputs.play(reaction.cues)
        if self.has_the_readers and (rewired := self._readers.rewire(reaction)):
            self._react(rewired)
