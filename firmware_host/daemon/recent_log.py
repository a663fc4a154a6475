"""The table's last lines of log, for a bug report on a computer that keeps none."""

import logging
import time
from collections import deque

_MOST_LINES = 500


class RecentLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._lines = deque[tuple[float, str, str]](maxlen=_MOST_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append((record.created, record.levelname.lower(), record.getMessage()))

    def text(self) -> str:
        return "\n".join(
            f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(at))} {level}: {words}"
            for at, level, words in self._lines.copy()
        )


RECENT = RecentLog()
