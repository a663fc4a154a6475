import compileall
import json
import os
import random
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from hardware import pi
from tests.stand_ins.com_port import ComPort
from tests.stand_ins.pi_files import make_pi

_SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
settings.register_profile("campaigns", _SEEDED, max_examples=60)
settings.register_profile("test", _SEEDED, max_examples=12)
settings.register_profile("quick", _SEEDED, max_examples=4)

OUTSIDE_DATA = Path(os.environ.get("LIARS_TABLE_DATA", Path(__file__).parents[2] / "shared" / "data"))

#: Each marker, whether this system is such a one, and what it lacks if not.
_SYSTEMS = {
    "linux": (sys.platform == "linux", "Linux"),
    "posix": (os.name == "posix", "Linux or macOS"),
}
#: These import Linux's own libraries, so a marker would come too late.
collect_ignore = [] if sys.platform == "linux" else ["hardware/test_back_ends.py", "service/test_install.py"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks a program")
    parser.addoption("--quick", action="store_true", help="no subprocess, and few cases of each property")
    parser.addoption("--campaigns", action="store_true", help="every case of each campaign, not a sample")


def pytest_configure(config):
    settings.load_profile(next((name for name in ("quick", "campaigns") if config.getoption(name)), "test"))
    for marker, (_, system) in _SYSTEMS.items():
        config.addinivalue_line("markers", f"{marker}: is skipped unless on {system}")
    config.addinivalue_line("markers", "slow: --quick runs only its first case")
    config.addinivalue_line(
        "markers",
        "campaign(sample): only --campaigns runs all its cases. "
        "`sample` is how many of them other runs draw, or a function of a case's parameters that picks them",
    )


def pytest_sessionstart(session):
    """Where Python may write no bytecode, each of hundreds of commands would compile the product anew."""
    if not hasattr(session.config, "workerinput"):
        for package in ("engine", "hardware", "firmware_host", "evenings"):
            compileall.compile_dir(session.config.rootpath / package, quiet=2)


def pytest_itemcollected(item):
    for marker, (is_here, system) in _SYSTEMS.items():
        if not is_here and item.get_closest_marker(marker):
            item.add_marker(pytest.mark.skip(f"needs {system}"))


def pytest_collection_modifyitems(config, items):
    left_out = set() if config.getoption("--campaigns") else set(_beyond_the_samples(items))
    if config.getoption("--quick"):
        kept = [item for item in items if item not in left_out]
        firsts = {item.function: item for item in reversed(kept)}.values()
        slow = (item for item in kept if any(map(item.get_closest_marker, ("slow", "campaign"))))
        left_out.update(item for item in slow if item not in firsts)
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def _beyond_the_samples(items):
    campaigns = defaultdict(list)
    for item in items:
        if item.get_closest_marker("campaign"):
            campaigns[item.function].append(item)
    for test, cases in campaigns.items():
        sample = cases[0].get_closest_marker("campaign").kwargs["sample"]
        if callable(sample):
            kept = [case for case in cases if sample(**case.callspec.params)]
        else:
            kept = random.Random(test.__name__).sample(cases, min(sample, len(cases)))
        # If none is left, they were asked for by name.
        yield from (case for case in cases if kept and case not in kept)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Under --quick a test is skipped as it starts a process, so that none has to be marked."""
    with pytest.MonkeyPatch.context() as patch:
        if item.config.getoption("--quick"):
            patch.setattr(subprocess.Popen, "_execute_child", lambda *_: pytest.skip("starts a process"))
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    no_data = "outside_data" in item.fixturenames and not OUTSIDE_DATA.exists()
    cannot_be_installed = no_data or {"small_disk", "namespaces", "loop_devices"} & {*item.fixturenames}
    if report.skipped and item.config.getoption("--no-skips") and not cannot_be_installed:
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True, scope="session")
def no_hosts_table(tmp_path_factory):
    """Or a command with no --state would find the games of whoever runs the tests."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def outside_data():
    """Games and reader bytes that other people recorded. They are not ours to commit."""

    def load(name):
        if not (OUTSIDE_DATA / name).exists():
            pytest.skip(f"needs {name}, which is not in the repository; LIARS_TABLE_DATA names its folder")
        return json.loads((OUTSIDE_DATA / name).read_bytes())

    return load


@pytest.fixture
def a_pi(tmp_path, monkeypatch):
    """The files of a healthy Pi 4, in place of this machine's."""
    monkeypatch.setattr(pi, "ROOT", make_pi(tmp_path / "pi"))
    return pi.ROOT


@pytest.fixture
def com_ports(monkeypatch):
    """On Windows and macOS too, a `Socket` can be opened, and is listed if it is in `a_pi`'s /dev."""

    def comports():
        ports = (*pi.ROOT.glob("dev/ttyUSB*"), *pi.ROOT.glob("dev/serial/by-path/*"))
        return [SimpleNamespace(device=str(port), vid=1, location=None) for port in ports]

    if sys.platform != "linux":
        monkeypatch.setitem(sys.modules, "serial.tools.list_ports", SimpleNamespace(comports=comports))
    if sys.platform == "win32":
        monkeypatch.setattr("serial.Serial", ComPort)


@pytest.fixture
def processes(request):
    """For a test that starts one on another thread, where --quick could not skip it."""
    if request.config.getoption("--quick"):
        pytest.skip("starts a process")


@pytest.fixture
def systemd_analyze():
    return shutil.which("systemd-analyze") or pytest.skip("needs systemd-analyze: apt install systemd")


@pytest.fixture(scope="session")
def a_pis_fonts():
    """With other fonts the same letters have other dots."""
    files = ("dejavu/DejaVuSans.ttf", "noto/NotoSansThaiUI-Regular.ttf", "wqy/wqy-zenhei.ttc")
    if sys.platform != "linux" or not all(Path("/usr/share/fonts/truetype", file).exists() for file in files):
        pytest.skip("needs a Pi's fonts: apt install fonts-dejavu-core fonts-noto-ui-core fonts-wqy-zenhei")


@pytest.fixture
def strace():
    return shutil.which("strace") or pytest.skip("needs strace: apt install strace")


@pytest.fixture
def small_disk(tmp_path):
    """A file system of its own, to fill up or to make read-only."""
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=2m", "card", disk], capture_output=True
    ).returncode:
        pytest.skip("needs the right to mount a file system")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture
def namespaces():
    """For a network of the test's own, which reaches no other."""
    if not (shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("needs Linux's unshare and ip: apt install util-linux iproute2")
    if subprocess.run(["unshare", "-rn", "ip", "link", "set", "lo", "up"], capture_output=True).returncode:
        pytest.skip("needs the right to make a network namespace")


@pytest.fixture
def nfc_list():
    return shutil.which("nfc-list") or pytest.skip("needs libnfc's nfc-list: apt install libnfc-bin")


@pytest.fixture(scope="module")
def browser(request):
    if request.config.getoption("--quick"):
        pytest.skip("starts a process")
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.skip("needs Chromium: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
