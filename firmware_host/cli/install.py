"""liars-table install and uninstall"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from firmware_host import Fault, service
from firmware_host.cli.terminal import say, warn
from firmware_host.service import install as steps
from firmware_host.service import own_wifi
from firmware_host.service.tree import Change, Tree

_dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would be done, and do nothing.")
_root_option = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default="/",
    metavar="DIR",
    help="Change the files under DIR, such as a mounted card, and run no command.",
)


@click.command()
@click.option("--kit", is_flag=True, help="This is the kit: if there is no config yet, write the kit's.")
@click.option("--wifi", is_flag=True, help="Let the table change this Pi's Wi-Fi, and make one of its own.")
@click.option("--image", is_flag=True, hidden=True)  # from kit.image, in a chroot, where nothing is started
@_dry_run_option
@_root_option
def install(kit: bool, wifi: bool, image: bool, dry_run: bool, root: Path) -> None:
    """Make the table a service that starts at boot. Run again, it keeps the config and the state."""
    _require_linux()
    tree, live = Tree(root), root == Path("/")
    if live and not dry_run:
        steps.refuse_an_unfit_system(tree, image)
    elif steps.boot_config_of(tree) is None:
        warn(f"{root} has no boot/firmware/config.txt, so I2C and PWM are not switched on.")
    starting = steps.starting_config(tree, kit, image)
    config, trouble = steps.config_of(tree, starting)
    if trouble:
        warn(f"{trouble} Until it is mended and this is run again, config.txt has the defaults.")
    if kit and config.layout != "kit":
        raise Fault(
            f"{tree.at(service.CONFIG)} has the layout {config.layout}, and a config is never overwritten. "
            f"To start from the kit's, run `sudo mv {tree.at(service.CONFIG)} ~`, and then this again."
        )
    files = steps.files_to_install(tree, config, starting)
    parts_need_a_reboot = any(" /boot/" in change.words for change in files)
    if wifi := wifi or tree.at(service.OWN_WIFI).exists():
        files += own_wifi.files_to_install(tree, steps.boot_folder_of(tree))
    if image:
        files += steps.marking_the_image(tree)
    commands = [*steps.making_the_user(), *(() if image else steps.starting())] if live else []
    try:
        _carry_out([*files, *commands], dry_run, live)
    finally:
        # Last, since the edit may move a line; and after a failed start too, which a taken pin may explain.
        for clash in steps.clashes_in(tree, config):
            warn(f"{clash.where}, {clash.fact}. {clash.next_step}.")
    if dry_run or image:
        return
    if not live:
        say("No command was run, and the program was not copied. On that system, run: sudo ./install.sh")
    elif parts_need_a_reboot:
        say("The service is running. The table's parts need one restart of the Pi: sudo reboot")
    else:
        say("The service is running.")
    if config.phones:
        say("For the code that lets phones in, and the owner's page: sudo liars-table address")
    if not wifi:
        say("To let the table make its own Wi-Fi where it finds none: sudo ./install.sh wifi")
    diagrams = "" if config.layout == "kit" else f" The wiring diagrams are in {service.data('wiring')}."
    say(f"The config is {service.CONFIG}.{diagrams}")


@click.command()
@_dry_run_option
@_root_option
def uninstall(dry_run: bool, root: Path) -> None:
    """Undo `install`. The config and the state stay."""
    _require_linux()
    files, live = steps.files_to_uninstall(Tree(root)), root == Path("/")
    _carry_out(
        [*steps.stopping(), *files, *steps.after_uninstalling()] if live and files else files, dry_run, live
    )
    if files and not dry_run:
        say(f"Uninstalled. The config stays in {service.CONFIG.parent}, and the state in {service.STATE}.")


def _require_linux() -> None:
    if sys.platform != "linux":
        raise Fault("the service needs Linux, as on a Raspberry Pi. On this computer, run: liars-table host")


def _carry_out(changes: Sequence[Change], dry_run: bool, live: bool) -> None:
    if changes and live and not dry_run and os.geteuid() != 0:
        raise Fault(
            "this changes the system, which only root may do. Run it again with sudo, or with --dry-run."
        )
    say("There is nothing to change." if not changes else "It would:" if dry_run else "It will:")
    for change in changes:
        say(f"  {change.words}")
    for change in () if dry_run else changes:
        change.make()
