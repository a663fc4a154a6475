"""One first boot is logged write by write. A cut is a new card with only the writes up to some moment."""

import re

import pytest

from rig import writes
from rig.appliance import ADDRESS_FILE
from rig.build.cache import run
from rig.card import BOOT, ROOT
from rig.games import ANN

#: In their usual order. Each says which write is the last to reach the card.
MOMENTS = {
    "the root is mounted": lambda boot: 0,
    "the boot partition is mounted": lambda boot: boot.to_the_boot_partition[0],
    "the host key is written": lambda boot: boot.having("OPENSSH PRIVATE KEY")[0],
    "the machine id is written": lambda boot: boot.having(f"{boot.machine_id}\n\0")[0],
    "the database is begun": lambda boot: boot.having("SQLite format 3")[0],
    "one copy has the password": lambda boot: boot.having(boot.password)[1] - 1,
    "the keys are written": lambda boot: boot.having(boot.owners_key)[0],
    "the radio is switched on": lambda boot: boot.having("WirelessEnabled=true")[0],
    "the address file is half made": lambda boot: boot.to_the_boot_partition[1],
    "the address file is there": lambda boot: len(boot.writes) - 1,
}


class FirstBoot:
    def __init__(self, new_table):
        self.new_card = new_table().pi.card  # since two that are written in a hurry differ in their blocks
        table = new_table(copy_of=self.new_card)
        self.log = table.pi.writes = table.pi.folder / "writes"
        table.switch_on()
        directions, self.machine_id = table.directions(), table.sh("cat /etc/machine-id")
        table.pi.cut_the_power()
        self.password, self.owners_key = (
            directions.own_wifi.password,
            directions.owners_page.partition("#")[2],
        )
        self.writes, root = list(writes.logged(self.log)), table.pi.card.extent(ROOT)[0]
        self.to_the_boot_partition = [number for number, write in enumerate(self.writes) if write.at < root]

    def having(self, text):
        return [number for number, write in enumerate(self.writes) if text.encode() in write.data]


@pytest.fixture(scope="module")
def first_boot(new_shared_table):
    boot = FirstBoot(new_shared_table)
    assert len({last(boot) for last in MOMENTS.values()}) == 10
    return boot


def test_no_write_of_the_first_boot_harms_the_boot_partition(first_boot, new_table):
    versions = writes.versions(first_boot.log, new_table(copy_of=first_boot.new_card).pi.card)
    assert [name for name, each in versions.items() if len(each) > 1] == [ADDRESS_FILE]
    assert first_boot.password.encode() in versions[ADDRESS_FILE][-1]


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_boot_after_a_power_cut_is_whole(first_boot, new_table, moment):
    table = new_table(copy_of=first_boot.new_card)
    writes.replay(first_boot.writes[: MOMENTS[moment](first_boot) + 1], card := table.pi.card)
    table.switch_on()
    table.sees(ANN, "Liar's Deck")
    directions = table.connect()
    if MOMENTS[moment](first_boot) >= first_boot.having("How to reach")[0]:
        assert (directions.own_wifi.password, table.keys["owner"]) == (
            first_boot.password,
            first_boot.owners_key,
        )
    view = table.as_owner()
    assert ([part for part in view["parts"] if "fault" in part], view["unsaved"]) == ([], False)
    assert (table.sh("systemctl --failed --no-legend"), table.service("NRestarts")) == ("", "0")
    assert re.fullmatch("[0-9a-f]{32}", table.sh("cat /etc/machine-id"))
    table.sh("ssh-keygen -y -f /etc/ssh/ssh_host_ed25519_key")

    table.pi.shut_down()
    for number, check in ((BOOT, ("fsck.vfat", "-n")), (ROOT, ("e2fsck", "-fn"))):
        with card.partition(number) as device:
            run(*check, device)
