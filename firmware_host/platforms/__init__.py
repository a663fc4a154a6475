"""What the host does in one way on Windows, and in another on Linux and macOS."""

import sys

if sys.platform == "win32":
    # uvicorn asks `platform` for the system's name. That would query WMI, which is slow, and crashes Wine 8.
    sys.modules["_wmi"] = None  # type: ignore[assignment]

    from firmware_host.platforms import windows as this_system
else:
    from firmware_host.platforms import posix as this_system

__all__ = ["this_system"]
