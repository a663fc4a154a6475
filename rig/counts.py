"""Instructions and wake-ups of the service, in a guest whose clock counts instructions: 1 ns is one."""

from typing import NamedTuple

from rig.table import Table

_IDLE_SECONDS = 30

# The processor time of the whole service, and how often its threads have gone to sleep.
_SAMPLE = """
    service=/sys/fs/cgroup/system.slice/liars-table.service
    sample() {
        read _ used < $service/cpu.stat
        sleeps=$(sed 's|.*|/proc/&/status|' $service/cgroup.threads | xargs grep -h ^voluntary | cut -f2)
        read uptime _ < /proc/uptime
        echo $used $((${sleeps//$'\\n'/+})) $uptime
    }
"""


class Idle(NamedTuple):
    """Each is for one second."""

    instructions: float
    wake_ups: float


def idle(table: Table) -> Idle:
    before, after = (
        list(map(float, line.split()))
        for line in table.sh(f"{_SAMPLE} sleep 5; sample; sleep {_IDLE_SECONDS}; sample").splitlines()
    )
    microseconds, sleeps, seconds = (late - early for early, late in zip(before, after, strict=True))
    return Idle(1000 * microseconds / seconds, sleeps / seconds)


class Start(NamedTuple):
    ready: float
    lit: float  # until the screens have their first pictures, and the service has gone idle


def start(table: Table) -> Start:
    """From systemd's fork, so the making of the sandbox counts too.

    The service gives way to all else meanwhile. So once it is READY, it stands still until it is sampled.
    """
    samples = table.sh(f"""{_SAMPLE}
        systemctl stop liars-table
        systemctl set-property --runtime liars-table CPUWeight=idle
        systemctl start liars-table; sample
        sleep 3; sample
    """)
    return Start(*(1000 * float(line.split()[0]) for line in samples.splitlines()))


def since_the_boot(table: Table) -> float:
    """The instructions of the kernel and of every program. The clock is no measure, since it counts waits."""
    return 1000 * float(table.sh("read _ used < /sys/fs/cgroup/cpu.stat; echo $used"))
