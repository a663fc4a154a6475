import pytest

from firmware_host import Fault
from tests.firmware_host.test_config import GOOD, loaded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("192.168.1.23", "192.168.1.23"),
        (" Table.Local. ", "table.local"),
        ("192.168.1.23:9000", "192.168.1.23:9000"),
        ("http://192.168.1.23:8080/", "192.168.1.23:8080"),
        ("HTTP://laptop/join#abcdefghjk", "laptop"),
        ("küche.fritz.box", "xn--kche-0ra.fritz.box"),
    ],
)
def test_an_address_is_understood_as_it_was_typed_or_pasted(tmp_path, typed, meant):
    assert loaded(tmp_path, f'address = "{typed}"\n{GOOD}').address == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not HOST"),
        ("my laptop", "not HOST"),
        ("lap\\ntop", "not HOST"),
        ("<b>laptop", "not HOST"),
        ("me:secret@laptop", "not HOST"),
        ("laptop:99999", "not HOST"),
        ("laptop:0", "not HOST"),
        ("a" * 64, "not HOST"),
        ("https://laptop/join#secret", "plain http"),
        ("fd12::17", "IPv6"),
        ("http://[fd12::17]:8080/", "IPv6"),
        ("192.168.1", "four numbers"),
        ("192.168.1.300", "four numbers"),
        ("192.168.001.023", "four numbers"),
        ("8080", "four numbers"),
        ("0.0.0.0", "no computer has"),
    ],
)
def test_an_address_that_no_phone_could_open_is_refused(tmp_path, typed, cause):
    with pytest.raises(Fault, match=cause) as refusal:
        loaded(tmp_path, f'address = "{typed}"\n{GOOD}')
    assert "secret" not in str(refusal.value)
