"""The guest, as its owner meets it: a power lead, USB sockets, a header, and a root shell."""

import json
import shutil
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from array import array
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hardware.emulated.readers import EMULATORS, wire_to
from rig import RigError, firmware
from rig.build.cache import run
from rig.build.supplies import supplies
from rig.build.tools import tool
from rig.card import Card
from rig.header import Header
from rig.qemu import command

PAGES_PORT = 8080  # in the guest

_SERVICE = "$(cat /sys/fs/cgroup/system.slice/liars-table.service/cgroup.procs)"
_MEMORY = "memory"
_SOUND, _WAV_HEADER, _SAMPLES_A_SECOND = "speaker.wav", 44, 2 * 44_100  # in stereo
_AUDIBLE = 100
_PATIENCE = 3600  # seconds. Installing is the slowest thing that it is asked to do


def usb_port(socket: int) -> str:
    return f"/dev/serial/by-path/platform-4010000000.pcie-pci-0000:00:08.0-usb-0:{socket}:1.0-port0"


class Pi(ABC):
    """What it boots from is left to the two kinds below."""

    def __init__(self, folder: Path, readers: Mapping[int, str], header: Header) -> None:
        """`readers` are by USB socket."""
        self.folder, self.header = folder, header
        self.readers = {number: EMULATORS[kind]() for number, kind in readers.items()}
        self._lines = {number: wire_to(reader) for number, reader in self.readers.items()}
        self._qemu: subprocess.Popen[bytes] | None = None
        self.counting = False
        self.pages_host = "raspberrypi.local"  # what a browser calls it
        self._streams: list[socket.socket] = []

    def power_on(self, held_back: Sequence[str] = (), counting: bool = False) -> None:
        """Modules that are `held_back` load only when asked for. A `counting` clock ticks in instructions."""
        # A Pi's GPIO and UART drivers are built into its kernel, while udev loads the others.
        early = ",".join(name for name in ("rig_link", "rig_gpio", "rig_uart") if name not in held_back)
        options = (f"early={early}", f"modprobe.blacklist={','.join(held_back)}")
        self.counting = counting
        self._start(options, ["-icount", "shift=0"] if counting else [])
        self._plug_all_in()
        self._hear_the_agent()

    def sh(self, script: str, check: bool = True) -> str:
        """Runs it as root, under `bash -e`. Returns both of its outputs, with their last newline cut."""
        self._agent.write(b64encode(script.encode()) + b"\n")
        self._agent.flush()
        status, _, encoded = self._hear_the_agent().partition(b" ")
        output = b64decode(encoded).decode(errors="replace").removesuffix("\n")
        if check and int(status):
            raise RigError(f"in the guest, this ended with status {int(status)}:\n{script}\n{output}")
        return output

    def plug_in(self, number: int) -> None:
        """QEMU's adapter is an FTDI. It passes the guest's speed on to the pty."""
        place = {"bus": "usb.0", "port": str(number), "always-plugged": True}
        self._order("device_add", driver="usb-serial", id=f"usb{number}", chardev=f"reader{number}", **place)

    def plug_in_a_keyboard(self, number: int) -> None:
        self._order("device_add", driver="usb-kbd", id=f"usb{number}", bus="usb.0", port=str(number))

    def type(self, keys: Sequence[str], apart: float) -> None:
        """On the keyboard that was plugged in last. The keys have QEMU's names."""
        for key in keys:
            for down in (True, False):
                event = {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
                self._order("input-send-event", events=[event])
                time.sleep(apart / 2)

    def pull_out(self, number: int) -> None:
        self._order("device_del", id=f"usb{number}")

    def shut_down(self) -> None:
        self.sh("(sleep 1; systemctl poweroff) &")
        self.wait_until_off()

    def wait_until_off(self, patience: float = 180) -> None:
        assert self._qemu
        self._qemu.wait(patience)
        self.cut_the_power()

    @property
    def is_on(self) -> bool:
        return self._qemu is not None and self._qemu.poll() is None

    def cut_the_power(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            for file in (self._agent, self._monitor, self.console_port):
                file.close()
            for stream in self._streams:
                stream.close()
        self._qemu = None
        for reader in self.readers.values():
            getattr(reader, "power_cycle", reader.lift)()

    def close(self) -> None:
        self.cut_the_power()
        for line in self._lines.values():
            line.close()

    @property
    @abstractmethod
    def _boot_partition(self) -> str:
        """As mtools names it."""

    @abstractmethod
    def _command(self, *kernel_options: str) -> list[str]: ...

    def _shared(self) -> dict[str, Path]:
        return {"supplies": supplies()}

    def _start(self, kernel_options: Sequence[str], qemu_options: Sequence[str]) -> None:
        settings = firmware.read_config(self._boot_partition)
        firmware.write_device_tree(settings, self.folder / "pi.dtb")
        pairs = {name: socket.socketpair() for name in ("header", "agent", "monitor", "console_port")}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.pages_port = free.getsockname()[1]

        words = self._command(*firmware.kernel_options(settings, self._boot_partition), *kernel_options)
        words += ["-dtb", str(self.folder / "pi.dtb"), *qemu_options]
        for name, (_, far) in pairs.items():
            words += ["-chardev", f"socket,id={name},fd={far.fileno()}"]
        words += self._devices()
        far_ends = [far.fileno() for _, far in pairs.values()]
        with (self.folder / "qemu.log").open("a") as log:
            self._qemu = subprocess.Popen(words, pass_fds=far_ends, stdin=subprocess.DEVNULL, stderr=log)
        for near, far in pairs.values():
            far.close()
            near.settimeout(_PATIENCE)
        link, *self._streams = (near for near, _ in pairs.values())
        link.settimeout(None)
        self.header.power_up(link, settings)
        self._agent, self._monitor, self.console_port = (end.makefile("rwb") for end in self._streams)

        self._monitor.readline()
        self._order("qmp_capabilities")

    def _plug_all_in(self) -> None:
        for number in self.readers:
            self.plug_in(number)

    def _devices(self) -> list[str]:
        # `restrict` lets the guest reach nothing. Only the pages' port comes in, from the host's loopback.
        network = f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{self.pages_port}-:{PAGES_PORT}"
        options = [
            ("-serial", "chardev:header"),
            ("-mon", "chardev=monitor,mode=control"),
            ("-device", "virtio-serial-pci"),
            *(("-device", f"virtserialport,chardev={n},name={n}") for n in ("agent", "console_port")),
            ("-device", "qemu-xhci,id=usb,addr=8"),
            *(("-chardev", f"serial,id=reader{n},path={line.path}") for n, line in self._lines.items()),
            ("-netdev", network),
            ("-device", "virtio-net-pci,netdev=net,romfile="),
            *(
                ("-virtfs", f"local,path={path},mount_tag={tag},security_model=none,readonly=on")
                for tag, path in self._shared().items()
            ),
        ]
        return [word for option in options for word in option]

    def _order(self, name: str, **arguments: object) -> Any:
        self._monitor.write(json.dumps({"execute": name, "arguments": arguments}).encode() + b"\n")
        self._monitor.flush()
        for answer in map(json.loads, self._monitor):
            if "return" in answer:
                return answer["return"]
            if "error" in answer:
                raise RigError(f"QEMU refused {name}: {answer['error']['desc']}")
        raise RigError(f"QEMU has ended. {self.folder / 'qemu.log'} says why.")

    def _hear_the_agent(self) -> bytes:
        if line := self._agent.readline():
            return line
        raise RigError(f"the guest has stopped. {self.folder / 'console.log'} may say why.")


class PiWithAClone(Pi):
    """Its owner installs the table from a clone. It has a network cable and no radio."""

    def __init__(
        self, folder: Path, card: Path, clone: Path, readers: Mapping[int, str], header: Header
    ) -> None:
        """Its disk is a fresh copy of the one in `card`, kept in `folder`."""
        super().__init__(folder, readers, header)
        self.card, self.clone = card, clone
        backing = ("-F", "qcow2", "-b", card / "root.qcow2")
        run(*tool("qemu-img"), "create", "-f", "qcow2", *backing, folder / "root.qcow2")
        shutil.copy(card / "boot.img", folder)

    def freeze(self) -> None:
        """Keeps its memory beside its disk, so that a copy can be thawed in less time than a boot takes.

        It may have no reader plugged in, and no shared folder mounted, since QEMU cannot save those.
        The service stands still meanwhile, so that no frame is half-way over the header's link.
        """
        self.sh(f"systemctl stop srv-clone.mount srv-supplies.mount; sync; kill -STOP {_SERVICE}; sleep 1")
        self._order("stop")
        self._order("migrate-set-parameters", **{"max-bandwidth": 1 << 34})
        self._order("migrate", uri=f"file:{self.folder / _MEMORY}")
        while (status := self._order("query-migrate")["status"]) != "completed":
            if status == "failed":
                raise RigError(f"QEMU could not save the guest. {self.folder / 'qemu.log'} may say why.")
            time.sleep(0.1)
        self.cut_the_power()

    def thaw(self) -> None:
        self._start((), ["-incoming", f"file:{self.card / _MEMORY}"])
        self.header.pwm_driver_has_loaded()
        while self._order("query-status")["status"] == "inmigrate":
            time.sleep(0.1)
        self._order("cont")
        self._plug_all_in()
        self.sh(f"kill -CONT {_SERVICE}; date --set=@{time.time()}")

    @property
    def _boot_partition(self) -> str:
        return str(self.folder / "boot.img")

    def _command(self, *kernel_options: str) -> list[str]:
        words = command(self.folder / "root.qcow2", self.folder / "console.log", *kernel_options)
        return [*words, "-drive", f"file={self._boot_partition},format=raw,if=virtio"]

    def _shared(self) -> dict[str, Path]:
        return {**super()._shared(), "clone": self.clone}


class PiWithACard(Pi):
    """It boots a card that was written from an image. It has a radio and no network cable."""

    def __init__(self, folder: Path, card: Card, readers: Mapping[int, str], header: Header) -> None:
        super().__init__(folder, readers, header)
        self.card = card
        self.writes: Path | None = None  # where the next boot's writes to the card are logged

    def plug_in_a_speaker(self, number: int) -> None:
        self._order("device_add", driver="usb-audio", audiodev="room", bus="usb.0", port=str(number))

    def seconds_of_sound(self) -> float:
        """That the speaker has played, without the silences."""
        played = (self.folder / _SOUND).read_bytes()[_WAV_HEADER:]
        samples = array("h", played[: len(played) & ~1])
        return sum(abs(sample) > _AUDIBLE for sample in samples) / _SAMPLES_A_SECOND

    @property
    def _boot_partition(self) -> str:
        return self.card.boot_partition

    def _command(self, *kernel_options: str) -> list[str]:
        options = (*kernel_options, firmware.root_option(self.card))
        words = command(self.card.file, self.folder / "console.log", *options, writes=self.writes)
        return [*words, "-audiodev", f"wav,id=room,path={self.folder / _SOUND}"]
