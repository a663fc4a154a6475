"""What installing the service changes, and what uninstalling it does."""

import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path

from firmware_host import Fault
from firmware_host.config import BadConfig, Config, load_config
from firmware_host.service import CONFIG, NAME, STATE, VENV, boot_config, data
from firmware_host.service.boot_settings import SUPPORTED_MODELS, BootSettings, boot_settings
from firmware_host.service.pin_clashes import Clash, clashes
from firmware_host.service.tree import Change, Tree
from firmware_host.text import read_text

UDEV_RULE = Path(f"/etc/udev/rules.d/99-{NAME}.rules")

_COMMAND = Path("/usr/local/bin") / NAME
_UNIT = Path(f"/etc/systemd/system/{NAME}.service")
_SYSUSERS = Path(f"/etc/sysusers.d/{NAME}.conf")
_TMPFILES = Path(f"/etc/tmpfiles.d/{NAME}.conf")
_JOURNAL = Path(f"/etc/systemd/journald.conf.d/50-{NAME}.conf")
BOOT_CONFIGS = (Path("/boot/firmware/config.txt"), Path("/boot/config.txt"))
HIDDEN_FROM_THE_SERVICE = ("/home", "/root", "/tmp")


def boot_config_of(tree: Tree) -> Path | None:
    return next((path for path in BOOT_CONFIGS if tree.at(path).is_file()), None)


def config_of(tree: Tree) -> tuple[Config, BadConfig | None]:
    """The installed config, or the default one if that is missing or bad; and what is bad in it."""
    trouble = None
    try:
        if tree.at(CONFIG).exists():
            return load_config(str(tree.at(CONFIG))), None
    except BadConfig as error:
        trouble = error
    return load_config(str(data("systemd") / CONFIG.name)), trouble


def read_boot_settings(root: Path, model: str) -> BootSettings:
    read = partial(_text_if_any, root)  # the firmware passes over an included file that is missing
    return boot_settings(next(filter(read, BOOT_CONFIGS), BOOT_CONFIGS[0]), read, model)


def clashes_in(tree: Tree, config: Config) -> list[Clash]:
    model = _text_if_any(tree.root, Path("/proc/device-tree/model"))
    models = [model] if "Raspberry Pi" in model else SUPPORTED_MODELS
    return clashes(config, (read_boot_settings(tree.root, each) for each in models))


def _text_if_any(root: Path, path: Path) -> str:
    file = root / path.relative_to("/")
    try:
        return read_text(str(file), file.name, most_mib=1) if file.is_file() else ""
    except (Fault, OSError):
        return ""


def files_to_install(tree: Tree, config: Config) -> list[Change]:
    source, program = data("systemd"), Path(sysconfig.get_path("scripts")) / NAME
    changes = [
        *tree.put(_UNIT, (source / _UNIT.name).read_bytes(), "the service"),
        *tree.put(_UNIT.parent / "multi-user.target.wants" / _UNIT.name, _UNIT, "start it at boot"),
        *tree.put(_SYSUSERS, (source / "sysusers.conf").read_bytes(), "its user and groups"),
        *tree.put(_TMPFILES, (source / "tmpfiles.conf").read_bytes(), "who may read its config"),
        *tree.put(UDEV_RULE, (source / UDEV_RULE.name).read_bytes(), "the parts are the table's"),
        *tree.put(Path(f"/etc/modules-load.d/{NAME}.conf"), b"i2c-dev\n", "I2C for programs"),
        *tree.put(_JOURNAL, (source / "journald.conf").read_bytes(), "the log outlives a power-off"),
        *(tree.put(_COMMAND, program, "the command") if program != _COMMAND else ()),
        *tree.put_if_missing(CONFIG, (source / CONFIG.name).read_bytes(), "a config to start from"),
        *tree.make_private(CONFIG, "it may hold a password"),
    ]
    if boot := boot_config_of(tree):
        spi = config.spi.overlay if config.spi else None
        edit = partial(boot_config.with_our_lines, pwm_pins=config.pwm_pins, i2c_khz=config.i2c_khz, spi=spi)
        changes += tree.edit(
            boot, edit, f"I2C{', SPI' if spi else ''} and PWM on, the core clock fixed, the audio jack off"
        )
    return changes


def files_to_uninstall(tree: Tree) -> list[Change]:
    boot = boot_config_of(tree)
    return [*(tree.undo_edit(boot, boot_config.without_our_lines) if boot else ()), *tree.undo_the_rest()]


def refuse_an_unfit_system(tree: Tree) -> None:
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


def starting() -> list[Change]:
    return [
        _command("systemd-sysusers", str(_SYSUSERS)),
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
        _command("systemctl", "restart", NAME),
    ]


def stopping() -> list[Change]:
    return [_command("systemctl", "stop", NAME, may_fail=True)]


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
