"""A Windows of its own under Wine, with conda-forge's Python for Windows and PyPI's wheels for it."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

from rig import CHECKOUT

_WINE, _SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
_PYTHON = "3.12"
_PATIENCE = 900  # seconds
#: Windows' Python cannot start with a file or a Linux terminal for a stream.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


class Windows:
    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "prefix"
        self._environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
        self._environment |= {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it would offer to fetch .NET and a browser
        }
        self.prefix.mkdir()
        # Its services stay, and would hold the pipes of whichever command started them.
        for words in ((_SERVER, "--persistent"), (_WINE, "wineboot"), (_WINE, "winecfg", "-v", "win10")):
            nowhere = dict.fromkeys(PIPES, subprocess.DEVNULL)
            subprocess.run(words, env=self._environment, check=True, timeout=_PATIENCE, **nowhere)

    def install(self):
        """As a user does, with Windows' pip. The folder's name is one that people have."""
        python, venv = self.folder / "python", self.prefix / "drive_c/Zoë's games"
        create = ["micromamba", "create", "-qy", "-p", python, "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, f"python={_PYTHON}"], check=True)
        build = [sys.executable, "-m", "build", "--outdir", self.folder, CHECKOUT]
        subprocess.run(build, check=True, capture_output=True)
        [self.wheel] = self.folder.glob("*.whl")
        self.run(python / "python.exe", "-m", "venv", "C:\\Zoë's games")
        self.python, self.command = venv / "Scripts/python.exe", venv / "Scripts/liars-table.exe"
        self.run(self.python, "-m", "pip", "install", "-c", CHECKOUT / "constraints.txt", self.wheel)

    def start(self, *words):
        # Wine 8 crashes in the WMI query that pip and pipx make.
        without_wmi = {"WINEDLLOVERRIDES": "wbemprox="} if words[0].name == "python.exe" else {}
        words, environment = [_WINE, *map(str, words)], self._environment | without_wmi
        return subprocess.Popen(words, cwd=self.folder, env=environment, encoding="utf-8", **PIPES)

    def run(self, *words, stdin="", status=0):
        """Gives its output and its errors."""
        with self.start(*words) as process:
            said = process.communicate(stdin, _PATIENCE)
        assert (process.returncode, "Traceback" in said[1]) == (status, False), said
        return said

    def liars_table(self, *words, **more):
        return self.run(self.command, *words, **more)

    def signal_the_table(self, number=signal.SIGKILL):
        """With its launchers. Wine makes Ctrl-C of SIGINT."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("WINEPREFIX") == str(self.prefix)
                if is_ours and "liars-table" in " ".join(process.cmdline()):
                    process.send_signal(number)

    def plug_in(self, port, pty):
        (link := self.prefix / "dosdevices" / port.lower()).unlink(missing_ok=True)
        link.symlink_to(pty)

    def close(self):
        subprocess.run([_SERVER, "--kill"], env=self._environment, check=False)
