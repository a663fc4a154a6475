"""Finds the packages, so that a new game's folder needs no entry here. The rest is in pyproject.toml."""

from setuptools import find_packages, setup

# These two folders are data, and travel inside firmware_host.
DATA = {"firmware_host.systemd": "systemd", "firmware_host.wiring": "wiring"}
WHOLE = [*DATA, "firmware_host.web.static"]

setup(
    packages=[*find_packages(include=["engine*", "firmware_host*", "hardware*"]), *WHOLE],
    package_dir=DATA,
    package_data={"": ["*.svg"], **{package: ["*"] for package in WHOLE}},
)
