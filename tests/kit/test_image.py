"""kit.image, on tiny bases and with a stand-in for install.sh. The rig makes a real image, and boots it."""

import datetime
import hashlib
import json
import lzma
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import yaml

from kit.image import CannotMake
from kit.image import __main__ as the_command
from kit.image.build import make_image
from kit.image.first_boot import set_the_hostname
from kit.image.identity import signs_of_use
from kit.image.system import System
from tests.command import PATIENCE, ROOT, complaint
from tests.kit.bases import CMDLINE, DISK_ID, MIB, ROOT_SIZE, ROOT_START, call, files_in, make_base
from tests.stand_ins.pi_files import write
from tests.web.hosting import eventually

pytestmark = pytest.mark.linux

# What a careless package does. `$t` is in no file but those that it writes.
MESSY = """
set -e
t=left; t=${t}-by-the-build
read -r wheel < /srv/supplies/wheel
read -r initramfs < /etc/initramfs-tools/update-initramfs.conf
read -r host < /proc/sys/kernel/hostname
/usr/sbin/policy-rc.d || policy=$?
echo "$1 $wheel $initramfs $host $policy $GIVEN ${PIP_INDEX_URL-none}" > /etc/seen
for file in /etc/machine-id /etc/ssh/ssh_host_rsa_key /etc/shadow- /etc/resolv.conf /var/log/dpkg.log \\
    /var/lib/apt/lists/mirror /root/cache /tmp/build /run/pid /dev/null; do
    echo $t > $file
done
echo $t > /etc/deleted; sync /etc/deleted; rm /etc/deleted
echo dtparam=i2c_arm=on >> /boot/firmware/config.txt
echo wifi = > /boot/firmware/liars-table.txt
rm /boot/firmware/overlays/README
(while :; do :; done) &
"""
ENDLESS = "echo installing; while :; do :; done"


@pytest.fixture(scope="module")
def loop_devices():
    if not all(map(shutil.which, ("mcopy", "mke2fs", "xz"))):
        pytest.skip("needs mtools, e2fsprogs and xz-utils, and /sbin on the path")
    if os.geteuid() or any(
        subprocess.run(words, capture_output=True).returncode
        for words in (["unshare", "--mount", "true"], ["losetup", "--find"])
    ):
        pytest.skip("needs the right to mount a file")


def clone_with(folder, script):
    shutil.copytree(ROOT / "kit/image", folder / "clone/kit/image")
    shutil.copy(ROOT / "pyproject.toml", folder / "clone")
    return write(folder / "clone", {"install.sh": script, "kit/__init__.py": ""})


def make(folder, base, script="", **options):
    return make_image(base, folder / "out", clone=clone_with(folder, script), **{"room": MIB} | options)


def left_behind(folder):
    """Mounts, loop devices and processes."""
    loops = [file.read_text() for file in Path("/sys/block").glob("loop*/loop/backing_file")]
    commands = [" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])]
    mounts = Path("/proc/mounts").read_text().splitlines()
    return [each for each in (*loops, *commands, *mounts) if str(folder) in each]


@pytest.fixture(scope="module")
def made(loop_devices, tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / "a name, with@@signs?"
    plain = make_base(tmp_path_factory.mktemp("base"))
    base = write(folder, {"base.img.xz": lzma.compress(plain.read_bytes(), preset=0)}) / "base.img.xz"
    supplies = write(folder / "supplies", {"wheel": "bound\n"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIP_INDEX_URL", "this machine's")
        options = {"binds": {"/srv/supplies": supplies}, "environment": {"GIVEN": "given"}}
        packed = make(folder, base, MESSY, room=12 * MIB, **options)
    (image := plain.with_name("image.img")).write_bytes(lzma.decompress(packed.read_bytes()))
    return SimpleNamespace(
        folder=folder,
        packed=packed,
        image=image,
        base_is_whole=lzma.decompress(base.read_bytes()) == plain.read_bytes(),
        before=files_in(plain, plain.with_name("before")),
        after=files_in(image, plain.with_name("after")),
    )


def test_the_script_runs_with_what_it_is_given_and_may_start_no_service(made):
    assert made.after["/etc/seen"] == b"image bound update_initramfs=no liars-table 101 given none\n"


def test_only_what_was_installed_and_the_first_boots_settings_differ_from_the_base(made):
    changed = {name for name, _ in made.before.items() ^ made.after.items()}
    on_the_boot_partition = {
        f"/boot/firmware/{name}" for name in ("config.txt", "liars-table.txt", "overlays/README")
    }
    assert changed == {
        "/etc/seen",
        "/etc/hostname",
        "/etc/hosts",
        "/etc/cloud/cloud.cfg",
        *on_the_boot_partition,
    }
    assert made.after["/etc/hosts"].split() == b"127.0.0.1 localhost 127.0.1.1 liars-table".split()
    assert yaml.safe_load(made.after["/etc/cloud/cloud.cfg"]) == {
        "cloud_config_modules": ["timezone", "runcmd"]
    }
    assert made.after["/boot/firmware/config.txt"].endswith(b"[all]\ndtparam=i2c_arm=on\n")


def test_not_even_a_free_block_holds_a_trace_of_the_build(made):
    assert re.findall(b"left-by-the-build|with@@signs", made.image.read_bytes()) == []


def test_the_root_has_grown_to_the_end_and_the_pi_still_finds_it(made):
    image = made.image.read_bytes()
    start, sectors = struct.unpack_from("<II", image, 470)
    assert (image[440:444], made.after["/boot/firmware/cmdline.txt"]) == (DISK_ID, CMDLINE.encode())
    assert (start * 512, (start + sectors) * 512) == (ROOT_START, len(image))
    header = dict(re.findall(r"(.+): +(\d+)\n", call("dumpe2fs", "-h", f"{made.image}?offset={ROOT_START}")))
    size, free = (int(header["Block size"]) * int(header[key]) for key in ("Block count", "Free blocks"))
    assert (size, free > 11 * MIB > ROOT_SIZE) == (sectors * 512, True)


def test_the_base_is_whole_and_nothing_is_left_but_the_two_files(made):
    assert (made.base_is_whole, left_behind(made.folder)) == (True, [])
    names = sorted(file.name for file in made.packed.parent.iterdir())
    assert names == ["liars-table.img.xz", "liars-table.rpi-imager-manifest"]


def test_the_manifest_has_all_that_imager_requires_and_every_model_is_offered_the_image(made):
    manifest = json.loads(made.packed.with_name("liars-table.rpi-imager-manifest").read_text())
    (entry,) = manifest["os_list"]
    assert all(isinstance(entry[key], str) for key in ("name", "description", "icon"))
    assert datetime.date.fromisoformat(entry["release_date"]).isoformat() == entry["release_date"]
    for key, file in (("extract", made.image), ("image_download", made.packed)):
        content = file.read_bytes()
        assert (entry[f"{key}_size"], entry[f"{key}_sha256"]) == (
            len(content),
            hashlib.sha256(content).hexdigest(),
        )
    assert (entry["url"], entry["init_format"]) == (made.packed.as_uri(), "cloudinit-rpi")
    assert all(each.keys() >= {"name", "description", "tags"} for each in manifest["imager"]["devices"])
    offered = [
        each["name"] for each in manifest["imager"]["devices"] if {*each["tags"]} & {*entry["devices"]}
    ]
    assert offered == [f"Raspberry Pi {model}" for model in ("5", "4", "3", "Zero 2 W")]


def test_a_base_with_room_and_no_cloud_init_keeps_its_size_and_gets_the_older_settings(
    loop_devices, tmp_path
):
    base = make_base(tmp_path, {"boot/firmware/user-data": None})
    image = make(tmp_path, base, compress=False, url="https://example.org/table.img")
    (entry,) = json.loads(image.with_suffix(".rpi-imager-manifest").read_text())["os_list"]
    assert (entry["init_format"], entry["url"]) == ("systemd", "https://example.org/table.img")
    assert entry["extract_size"] == image.stat().st_size == base.stat().st_size


@pytest.mark.parametrize(
    ("files", "script", "clue"),
    [
        ({"usr/bin/dpkg": b"\x7fELF\1"}, "", "is a 32-bit system"),
        ({"usr/bin/dpkg": None}, "", "is not Raspberry Pi OS"),
        ({"boot/firmware/config.txt": None}, "", "has no config.txt"),
        ({"etc/machine-id": "f" * 32}, "", "has been used: it has a machine id"),
        ({"bin/sh": b"\x7fELF\2 of no processor"}, "", "apt install qemu-user-static"),
        ({}, "exit 1", "install.sh failed"),
        ({}, "echo 'pi:$y$x:1::::::' > /etc/shadow", "left a login for the user pi"),
    ],
)
def test_what_goes_wrong_inside_is_told_and_leaves_nothing(loop_devices, tmp_path, files, script, clue):
    with pytest.raises(CannotMake, match=clue):
        make(tmp_path, make_base(tmp_path, files), script)
    assert [*left_behind(tmp_path), *(tmp_path / "out").iterdir()] == []


@pytest.mark.parametrize(
    ("spoil", "clue"),
    [
        (lambda _: b"", "no partition table"),
        (lambda _: b"<html>Not found</html>" * 99, "no partition table"),
        (lambda image: b"PK\3\4" + image, "is a zip file"),
        (lambda image: image[:450] + b"\xee" + image[451:], "does not have the two partitions"),
        (lambda image: image[:-MIB], "cut short"),
        (lambda image: lzma.compress(image, preset=0)[:-9], "cut short"),
        (lambda image: image[:ROOT_START] + bytes(ROOT_SIZE), "second partition is damaged"),
        (lambda image: image[:MIB] + bytes(512) + image[MIB + 512 :], "it is damaged"),
    ],
)
def test_a_file_that_is_no_whole_image_is_refused(loop_devices, tmp_path, spoil, clue):
    base = make_base(tmp_path)
    base.write_bytes(spoil(base.read_bytes()))
    with pytest.raises(CannotMake, match=clue):
        make(tmp_path, base)


@pytest.mark.parametrize(
    ("name", "stand_in", "clue"),
    [
        ("os.geteuid", lambda: 1000, "again with sudo"),
        ("shutil.which", lambda name: name != "mcopy", "sudo apt install mtools$"),
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=MIB), "has 1 MiB free"),
    ],
)
def test_a_machine_that_cannot_do_it_is_told_what_it_lacks(
    loop_devices, tmp_path, monkeypatch, name, stand_in, clue
):
    base = make_base(tmp_path)
    monkeypatch.setattr(name, stand_in)
    with pytest.raises(CannotMake, match=clue):
        make(tmp_path, base)


def test_the_image_never_takes_the_place_of_its_base(loop_devices, tmp_path):
    with pytest.raises(CannotMake, match="would replace"):
        make_image(make_base(tmp_path).rename(tmp_path / "liars-table.img"), tmp_path, compress=False)


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_however_it_is_stopped_its_mounts_and_processes_go(loop_devices, tmp_path, stop):
    command = [sys.executable, "-SEm", "kit.image", make_base(tmp_path), "--output", tmp_path / "out"]
    with subprocess.Popen(
        command, cwd=clone_with(tmp_path, ENDLESS), stdout=subprocess.PIPE, text=True
    ) as making:
        assert "installing\n" in making.stdout
        started = psutil.Process(making.pid).children(recursive=True)
        making.send_signal(getattr(signal, stop))
        making.communicate(timeout=PATIENCE)  # which ends when the last of them has let go of the pipe
    eventually(lambda: not left_behind(tmp_path))
    assert len(started) == 3
    assert stop == "SIGKILL" or not [*(tmp_path / "out").iterdir()]


def test_the_command_takes_its_options_and_gives_the_files_to_whoever_said_sudo(
    loop_devices, tmp_path, monkeypatch
):
    clone = clone_with(tmp_path, "test -f $FIND/wheel")
    words = [make_base(tmp_path), "--output", tmp_path / "out", "--no-xz", "--env", "FIND=/srv/wheels"]
    words += ["--bind", f"{write(tmp_path / 'a:b', {'wheel': ''})}:/srv/wheels"]
    monkeypatch.setattr(the_command, "make_image", partial(make_image, clone=clone, room=MIB))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("sys.argv", ["kit.image", *map(str, words)])
    monkeypatch.setenv("SUDO_UID", "1234")
    the_command.main()
    owners = {path.name: path.stat().st_uid for path in (tmp_path / "out", *tmp_path.glob("out/*"))}
    assert owners == dict.fromkeys(("out", "liars-table.img", "liars-table.rpi-imager-manifest"), 1234)


def test_the_command_tells_of_a_missing_base_in_one_line(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "kit.image", "no.img"], cwd=ROOT, capture_output=True, text=True
    )
    assert "there is no file no.img" in complaint(done)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("etc/shadow", "root::1::::::\n"),
        ("etc/shadow", "pi:!$y$locked:1::::::\n"),
        ("home/pi/.ssh/authorized_keys", ""),
        ("var/lib/liars-table/table.sqlite3", ""),
        ("var/lib/cloud/instances/nocloud/boot-finished", ""),
        ("etc/NetworkManager/system-connections/home.nmconnection", ""),
        ("boot/firmware/userconf.txt", ""),
        ("boot/firmware/firstrun.sh", ""),
        ("boot/firmware/user-data", "users:\n- name: ann\n  passwd: $y$x\n"),
        ("boot/firmware/network-config", '        "Home":\n          password: "x"\n'),
    ],
)
def test_a_base_that_is_somebodys_shows_it(tmp_path, name, text):
    assert len([*signs_of_use(System(write(tmp_path, {name: text})))]) == 1


def test_a_link_in_the_base_is_not_followed_to_this_machines_files(tmp_path):
    write(tmp_path, {"ours/hostname": "builder", "base/usr": ""})
    (tmp_path / "base/etc").symlink_to(tmp_path / "ours")
    with pytest.raises(CannotMake, match="/etc is a link out of it"):
        set_the_hostname(System(tmp_path / "base"))
    assert (tmp_path / "ours/hostname").read_text() == "builder"
