"""What the boot partition holds whenever something is sent to the card. The rig cuts its power for real."""

import pytest

from firmware_host.platforms import this_system
from firmware_host.service.tree import Tree
from firmware_host.service.writing import overwrite
from tests.stand_ins.pi_files import write

pytestmark = pytest.mark.linux


def watch(monkeypatch, folder):
    seen = []

    def sync(_):
        seen.append({file.name: file.read_bytes().rstrip(b"\n") for file in folder.iterdir()})

    monkeypatch.setattr(this_system, "sync", sync)
    return seen


@pytest.mark.parametrize("new", [b"", b"short", b"as it was!", b"a much longer text"])
def test_a_text_is_always_the_old_or_the_new_and_no_other_file_is_made(tmp_path, monkeypatch, new):
    (file := tmp_path / "config.txt").write_bytes(old := b"as it was.")
    seen, inode = watch(monkeypatch, tmp_path), file.stat().st_ino
    overwrite(file, new)
    assert {tuple(each.items()) for each in seen} == {(("config.txt", old),), (("config.txt", new),)}
    assert (file.read_bytes(), file.stat().st_ino) == (new, inode)


def test_a_file_that_was_deleted_is_in_its_folder_before_it_has_a_text(tmp_path, monkeypatch):
    synced, file = [], tmp_path / "address.txt"
    monkeypatch.setattr(this_system, "sync", lambda path: synced.append((path, file.read_bytes())))
    overwrite(file, b"here")
    assert (synced[0], synced[-1]) == ((tmp_path, b""), (file, b"here"))


def test_the_installer_edits_the_boot_partitions_files_where_they_lie(tmp_path):
    file = write(tmp_path, {"boot/firmware/config.txt": "a=1"}) / "boot/firmware/config.txt"
    inode = file.stat().st_ino
    (change,) = Tree(tmp_path).edit("/" / file.relative_to(tmp_path), str.upper, "why")
    change.make()
    assert (file.read_text(), file.stat().st_ino) == ("A=1", inode)
