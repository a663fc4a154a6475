"""What installing the service changes, and what uninstalling it does."""

import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path

from firmware_host import Fault
from firmware_host.config import BadConfig, Config, load_config
from firmware_host.service import CONFIG, IMAGE, NAME, STATE, VENV, boot_config, cmdline, data, own_wifi
from firmware_host.service.boot_config import BootNeeds, Uart
from firmware_host.service.boot_partition import FOLDERS
from firmware_host.service.boot_settings import SUPPORTED_MODELS, BootSettings, boot_settings
from firmware_host.service.pin_clashes import Clash, clashes
from firmware_host.service.tree import Change, Tree
from firmware_host.text import read_text
from hardware.layout import UART_PINS

UDEV_RULE = Path(f"/etc/udev/rules.d/99-{NAME}.rules")

_COMMAND = Path("/usr/local/bin") / NAME
_UNIT = Path(f"/etc/systemd/system/{NAME}.service")
_SOCKET = _UNIT.with_name(f"{NAME}-helper.socket")
_HELPER = _UNIT.with_name(f"{NAME}-helper@.service")
_SYSUSERS = Path(f"/etc/sysusers.d/{NAME}.conf")
_TMPFILES = Path(f"/etc/tmpfiles.d/{NAME}.conf")
_JOURNAL = Path(f"/etc/systemd/journald.conf.d/50-{NAME}.conf")
_WIFI = Path(f"/etc/NetworkManager/conf.d/{NAME}.conf")
_LOGINS = ("serial-getty@serial0", "serial-getty@ttyAMA0", "serial-getty@ttyS0")
_BLUETOOTH = "hciuart"
_NOTHING = Path("/dev/null")
BOOT_CONFIGS = tuple(folder / "config.txt" for folder in FOLDERS)
HIDDEN_FROM_THE_SERVICE = ("/home", "/root", "/tmp")


def boot_config_of(tree: Tree) -> Path | None:
    return next((path for path in BOOT_CONFIGS if tree.at(path).is_file()), None)


def boot_folder_of(tree: Tree) -> Path | None:
    return boot.parent if (boot := boot_config_of(tree)) else None


def starting_config(tree: Tree, kit: bool, image: bool) -> Path:
    """A kit stays one, and a card from the image finds its parts, though the config be lost or bad."""
    if not kit and (image or tree.at(IMAGE).exists()):
        return data("systemd") / "auto.toml"
    before = _written_for(tree.root)
    return data("systemd") / ("kit.toml" if kit or (before and before.second_bus) else CONFIG.name)


def config_of(tree: Tree, starting: Path) -> tuple[Config, BadConfig | None]:
    """The installed config, or the starting one if that is missing or bad; and what is bad in it."""
    trouble = None
    try:
        if tree.at(CONFIG).exists():
            return load_config(str(tree.at(CONFIG))), None
    except BadConfig as error:
        trouble = error
    return load_config(str(starting)), trouble


def read_boot_settings(root: Path, model: str) -> BootSettings:
    read = partial(_text_if_any, root)  # the firmware passes over an included file that is missing
    return boot_settings(next(filter(read, BOOT_CONFIGS), BOOT_CONFIGS[0]), read, model)


def clashes_in(tree: Tree, config: Config) -> list[Clash]:
    return clashes(config, _on_each_model(tree.root))


def boot_needs(root: Path, config: Config) -> BootNeeds:
    second_bus = (config.sockets.bus, *config.sockets.bus_pins) if config.sockets else ()
    spi = config.spi.overlay if config.spi else None
    return BootNeeds(config.pwm_pins, config.i2c_khz, spi, second_bus, _uart(root, config))


def was_set_up_for(root: Path, config: Config) -> bool | None:
    """None if it was never set up."""
    return before == boot_needs(root, config) if (before := _written_for(root)) else None


def _uart(root: Path, config: Config) -> Uart | None:
    """Bluetooth stays for a builder who has named the mini UART, or has given that one to Bluetooth."""
    if UART_PINS[0] not in config.readers_pins:
        return None
    overlays = (overlay.name for settings in _on_each_model(root) for overlay in settings.overlays)
    named = any(Path(plug.port).name == "ttyS0" for plug in config.plugs.values())
    return "UART" if named or any(name.endswith("miniuart-bt") for name in overlays) else "PL011"


def _on_each_model(root: Path) -> list[BootSettings]:
    model = _text_if_any(root, Path("/proc/device-tree/model"))
    models = [model] if "Raspberry Pi" in model else SUPPORTED_MODELS
    return [read_boot_settings(root, each) for each in models]


def _written_for(root: Path) -> BootNeeds | None:
    return boot_config.written_for("".join(_text_if_any(root, path) for path in BOOT_CONFIGS))


def _text_if_any(root: Path, path: Path) -> str:
    file = root / path.relative_to("/")
    try:
        return read_text(str(file), file.name, most_mib=1) if file.is_file() else ""
    except (Fault, OSError):
        return ""


def files_to_install(tree: Tree, config: Config, starting: Path) -> list[Change]:
    source, program = data("systemd"), Path(sysconfig.get_path("scripts")) / NAME
    needs = boot_needs(tree.root, config)
    changes = [
        *tree.put(_UNIT, (source / _UNIT.name).read_bytes(), "the service"),
        *tree.put(_UNIT.parent / "multi-user.target.wants" / _UNIT.name, _UNIT, "start it at boot"),
        *tree.put(_HELPER, (source / _HELPER.name).read_bytes(), "the few things that need root"),
        *tree.put(_SOCKET, (source / _SOCKET.name).read_bytes(), "how the service asks for those"),
        *tree.put(_UNIT.parent / "sockets.target.wants" / _SOCKET.name, _SOCKET, "open it at boot"),
        *tree.put(_SYSUSERS, (source / "sysusers.conf").read_bytes(), "its user and groups"),
        *tree.put(_TMPFILES, (source / "tmpfiles.conf").read_bytes(), "who may read its config"),
        *tree.put(UDEV_RULE, (source / UDEV_RULE.name).read_bytes(), "the parts are the table's"),
        *tree.put(Path(f"/etc/modules-load.d/{NAME}.conf"), b"i2c-dev\n", "I2C for programs"),
        *tree.put(_JOURNAL, (source / "journald.conf").read_bytes(), "the log outlives a power-off"),
        *tree.put(_WIFI, (source / "wifi.conf").read_bytes(), "Wi-Fi power saving off, for the phones"),
        *(tree.put(_COMMAND, program, "the command") if program != _COMMAND else ()),
        *tree.put_if_missing(CONFIG, starting.read_bytes(), "a config to start from"),
        *tree.make_private(CONFIG, "it may hold a password"),
    ]
    for login in _LOGINS:
        changes += _masked(tree, login, bool(needs.uart), "no login on the readers' UART")
    changes += _masked(tree, _BLUETOOTH, needs.uart == "PL011", "Bluetooth leaves that UART alone")
    changes += boot_config_for(tree, config)
    if (file := _cmdline_of(tree)) and needs.uart:
        changes += tree.edit(file, cmdline.without_the_console, "no console on the readers' UART")
    elif file:
        changes += tree.undo_edit(file, cmdline.with_the_console)
    return changes


def marking_the_image(tree: Tree) -> list[Change]:
    return tree.put(IMAGE, b"This card was written from the table's image.\n", "this is the table's image")


def boot_config_for(tree: Tree, config: Config) -> list[Change]:
    boot, needs = boot_config_of(tree), boot_needs(tree.root, config)
    return tree.edit(boot, partial(boot_config.with_our_lines, needs=needs), _in_words(needs)) if boot else []


def _masked(tree: Tree, service: str, wanted: bool, why: str) -> list[Change]:
    unit = _UNIT.with_name(f"{service}.service")
    if not wanted:
        return tree.undo_put(unit)
    # A mask that the builder made is not ours to take off later.
    return [] if tree.at(unit).resolve() == _NOTHING else tree.put(unit, _NOTHING, why)


def _in_words(needs: BootNeeds) -> str:
    more = {"the base board's own I2C": needs.second_bus, "SPI": needs.spi, "the UART": needs.uart}
    on = ", ".join(("I2C", *(name for name, needed in more.items() if needed)))
    bluetooth = ", Bluetooth off (but not on a Pi 5)" if needs.uart == "PL011" else ""
    return f"{on} and PWM on, the core clock fixed, the audio jack off{bluetooth}"


def _cmdline_of(tree: Tree) -> Path | None:
    boot = boot_config_of(tree)
    return file if boot and tree.at(file := boot.with_name("cmdline.txt")).is_file() else None


def files_to_uninstall(tree: Tree) -> list[Change]:
    boot, file = boot_config_of(tree), _cmdline_of(tree)
    return [
        *(tree.undo_edit(boot, boot_config.without_our_lines) if boot else ()),
        *(tree.undo_edit(file, cmdline.with_the_console) if file else ()),
        *own_wifi.files_to_uninstall(tree, boot_folder_of(tree)),
        *tree.undo_the_rest(),
    ]


def refuse_an_unfit_system(tree: Tree, image: bool) -> None:
    if image and tree.at("/run/systemd/system").is_dir():
        raise Fault("`image` is for making an image, and this system is running. Run: sudo ./install.sh wifi")
    if boot_config_of(tree) is None:
        raise Fault(
            f"there is no {BOOT_CONFIGS[0]}, so this is not Raspberry Pi OS. "
            "To try the table here, run: liars-table simulate liars-deck"
        )
    for place in (Path(sys.executable).resolve(), Path(__file__)):
        if any(place.is_relative_to(folder) for folder in HIDDEN_FROM_THE_SERVICE):
            raise Fault(
                f"the service could not read {place}, since homes and /tmp are hidden from it. "
                "In the clone, run: sudo ./install.sh"
            )


def making_the_user() -> list[Change]:
    return [_command("systemd-sysusers", str(_SYSUSERS))]


def starting() -> list[Change]:
    return [
        _command("udevadm", "control", "--reload", may_fail=True),
        _command(
            "udevadm",
            "trigger",
            *(f"--subsystem-match={s}" for s in ("tty", "gpio", "i2c-dev", "pwm", "spidev", "input")),
            may_fail=True,
        ),
        _command("systemctl", "restart", "systemd-journald", may_fail=True),
        _command("journalctl", "--flush", may_fail=True),
        _command("systemctl", "daemon-reload"),
        _command("systemctl", "reset-failed", NAME, may_fail=True),
        _command("systemctl", "restart", _SOCKET.name),
        _command("systemctl", "restart", NAME),
    ]


def stopping() -> list[Change]:
    return [_command("systemctl", "stop", unit, may_fail=True) for unit in (NAME, _SOCKET.name)]


def after_uninstalling() -> list[Change]:
    """The groups stay: Raspberry Pi OS has them anyway."""
    import pwd

    changes = [
        _command("systemctl", "daemon-reload"),
        _command("udevadm", "control", "--reload", may_fail=True),
        _command("udevadm", "trigger", "--subsystem-match=input", may_fail=True),
        _command("systemctl", "restart", "systemd-journald", may_fail=True),
    ]
    if any(user.pw_name == NAME for user in pwd.getpwall()):
        # Otherwise the config and the state would belong to whichever user is next given that number.
        changes += [_command("chown", "-R", "root:", str(STATE))] if STATE.exists() else []
        changes += [_command("chgrp", "-R", "root", str(CONFIG.parent))] if CONFIG.exists() else []
        changes.append(_command("userdel", NAME))
    if Path(sys.prefix) == VENV:
        changes.append(Change(f"remove {VENV}", lambda: shutil.rmtree(VENV)))
    return changes


def _command(*words: str, may_fail: bool = False) -> Change:
    def run() -> None:
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode and not may_fail:
            said = done.stderr.strip().partition("\n")[0]
            raise Fault(f"`{' '.join(words)}` failed ({said}). `systemctl status {NAME}` may say why.")

    return Change(f"run {' '.join(words)}", run)
