"""What the host does in one way on Windows, and in another on Linux and macOS."""

import sys

if sys.platform == "win32":
    from firmware_host.platforms import windows as this_system
else:
    from firmware_host.platforms import posix as this_system

__all__ = ["this_system"]
