"""What every output is, and how the table is kept safe from one that fails or is slow."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from queue import Full, Queue

from firmware_host.model.cues import Cue, Tell, earliest
from hardware import unexpected

log = logging.getLogger(__name__)

_MOST_BEHIND = 10_000  # reactions


class Output:
    """It is played on the table's thread, so it must never wait. One that might goes in `OnAThread`."""

    wake_at: float | None = None

    def play(self, cues: Sequence[Cue]) -> None:
        """Called after every input, with no cues if nothing has changed, and by `wake_at` at the latest."""
        raise NotImplementedError


class Listener(Output):
    """Hands on the events, each with its words."""

    def __init__(self, hear: Callable[[Tell], object]) -> None:
        self._hear = hear

    def play(self, cues: Sequence[Cue]) -> None:
        for cue in cues:
            if isinstance(cue, Tell):
                self._hear(cue)


class Outputs(list[Output]):
    """One that fails is logged once and tried again at the next input. The others go on."""

    def __init__(self, outputs: Iterable[Output] = (), strict: bool = False) -> None:
        """With `strict`, for tests and simulations, a failure is raised instead."""
        super().__init__(outputs)
        self.strict, self._failed = strict, set[Output]()

    @property
    def wake_at(self) -> float | None:
        return earliest(*(output.wake_at for output in self))

    def play(self, cues: Sequence[Cue]) -> None:
        for output in self:
            try:
                output.play(cues)
            except Exception as error:
                if self.strict:
                    raise
                output.wake_at = None  # or the loop would spin
                if output not in self._failed:
                    log.warning(
                        "The output %s failed. %s The table plays on.",
                        type(output).__name__,
                        unexpected(error),
                    )
                self._failed.add(output)


class OnAThread(Output):
    """Plays an output that may wait. If it falls too far behind, it misses cues."""

    def __init__(self, output: Output, caught_up: Callable[[], object] = lambda: None) -> None:
        self._output, self._caught_up = Outputs([output]), caught_up
        self._waiting: Queue[Sequence[Cue]] = Queue(_MOST_BEHIND)
        self._name, self._has_missed = type(output).__name__, False
        threading.Thread(target=self._work, name=self._name, daemon=True).start()

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting.unfinished_tasks)

    def play(self, cues: Sequence[Cue]) -> None:
        try:
            if cues:
                self._waiting.put_nowait(cues)
        except Full:
            if not self._has_missed:
                log.warning(
                    "The output %s has stalled, and is missing events. The table plays on.", self._name
                )
            self._has_missed = True

    def _work(self) -> None:
        while True:
            self._output.play(self._waiting.get())
            self._waiting.task_done()
            if not self.is_behind:
                self._caught_up()
