"""Which paper the computer's region uses."""

import os
import re
import sys

_WITH_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_THE_USERS_LOCALE, _PAPER_SIZE, _LETTER = 0x400, 0x100A, "1"  # Windows' numbers


def usual_paper() -> str:
    if sys.platform == "win32":
        import ctypes

        size = ctypes.create_unicode_buffer(8)
        ctypes.windll.kernel32.GetLocaleInfoW(_THE_USERS_LOCALE, _PAPER_SIZE, size, len(size))
        return "letter" if size.value == _LETTER else "a4"
    # A Mac's terminal sets LANG from the region. On Linux it is en_US all over the world.
    locale = os.environ.get("LANG" if sys.platform == "darwin" else "LC_PAPER", "")
    return "letter" if _WITH_LETTER.intersection(re.findall("_([A-Z]{2})", locale)) else "a4"
