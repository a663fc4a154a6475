from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from rig import IN_A_HURRY, RigError, furniture, glass
from rig.appliance import Appliance
from rig.build import cards
from rig.build.image import new_card
from rig.card import Card
from rig.pi import PiWithACard, PiWithAClone
from rig.table import Table
from rig.wiring import ByHand, Kit


@pytest.fixture
def switch_on(tmp_path):
    """Each call gives a table on a fresh disk. Its last screens and its log are left in the test's folder."""
    with ExitStack() as stack:

        def switch_on(card=None, readers=furniture.READERS, wiring=ByHand, **boot):
            pi = PiWithAClone(tmp_path, card or cards.furnished(), cards.clone(), readers, wiring())
            table = Table(stack.enter_context(closing(pi)))
            stack.callback(leave_evidence, table)
            if card or boot:
                pi.power_on(**boot)
                table.wait_until_ready()
            else:
                pi.thaw()
            if IN_A_HURRY and (wiring is Kit or not card):
                cards.bring_up_to_date(pi)
            if not (card or boot):
                table.status_becomes(lambda status: ";" not in status)
                table.sees(4, "Liar's Deck")
            return table

        yield switch_on


@contextmanager
def appliances(folders):
    """Each call gives a table with a card that was just written from the image. It is not yet switched on."""
    with ExitStack() as stack:

        def new_table(wiring=Kit, readers=(), copy_of=None):
            folder = folders.mktemp("appliance")
            card = Card.written(copy_of.file, folder) if copy_of else new_card(folder)
            stack.callback(card.file.unlink)
            table = Appliance(
                stack.enter_context(closing(PiWithACard(folder, card, dict(readers), wiring())))
            )
            stack.callback(leave_evidence, table)
            return table

        yield new_table


@pytest.fixture
def new_table(tmp_path_factory):
    with appliances(tmp_path_factory) as new_table:
        yield new_table


@pytest.fixture(scope="module")
def new_shared_table(tmp_path_factory):
    """For the scenarios of a file that share one boot."""
    with appliances(tmp_path_factory) as new_table:
        yield new_table


def leave_evidence(table):
    if pictures := [screen.picture() for screen in table.header.screens.values()]:
        glass.side_by_side(pictures).save(table.pi.folder / "screens.png")
    print(f"The screens and the guest's console are in {table.pi.folder}")
    with suppress(RigError, OSError):
        print(table.log() if table.pi.is_on else "")


@pytest.fixture
def table(switch_on):
    return switch_on()


def pytest_collection_modifyitems(items):
    """The longest goes first, so that no core is left waiting for it at the end."""
    items.sort(key=lambda item: "upgrade" not in item.name)


def pytest_terminal_summary(terminalreporter):
    for report in (*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")):
        for name, figure in report.user_properties:
            terminalreporter.write_line(f"{name}: {figure}")
