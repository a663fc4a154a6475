import pytest

from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from tests.air import Air, WifiInTheAir, snapshot


@pytest.fixture
def air(tmp_path):
    (tmp_path / "boot").mkdir()
    return Air(tmp_path / "boot")


@pytest.fixture
def settings(tmp_path, stack):
    return Settings(stack.enter_context(open_state(tmp_path / "state")))


@pytest.fixture
def switch_on(air, settings):
    def switch_on(in_a_game=False):
        air.power_cut()
        wifi = WifiInTheAir(settings, air)
        wifi.address = lambda code, host: f"http://{host}:8080/{code}#{code}-key"
        wifi.open(snapshot(in_a_game))
        return wifi

    return switch_on
