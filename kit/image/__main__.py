"""sudo python3 -m kit.image BASE.img.xz"""

import argparse
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from kit.image import NAME, CannotMake, manifest
from kit.image.build import make_image


def _bind(text: str) -> tuple[str, Path]:
    folder, _, place = text.rpartition(":")
    if not folder or not place.startswith("/") or not place.strip("/"):
        raise argparse.ArgumentTypeError("write it as FOLDER:/PLACE, such as wheels:/srv/wheels")
    return place, Path(folder)


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError("write it as NAME=VALUE")
    return name, value


def _url(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https", "file"):
        raise argparse.ArgumentTypeError("it must begin with https://, http:// or file://")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python3 -m kit.image", description="Turn Raspberry Pi OS Lite into the table's image."
    )
    add = parser.add_argument
    add("base", type=Path, metavar="BASE", help="the 64-bit .img or .img.xz, which is only read")
    add("--output", type=Path, default=Path("dist"), metavar="DIR", help="where the image goes (dist)")
    add("--url", type=_url, help="where Imager will download the image (the file itself)")
    add("--no-xz", action="store_true", help="do not compress the image")
    add("--bind", type=_bind, action="append", metavar="FOLDER:/PLACE", help="let the install read a folder")
    add("--env", type=_variable, action="append", metavar="NAME=VALUE", help="give the install a variable")
    asked = parser.parse_args()
    if sys.platform != "linux":
        sys.exit("error: making the image needs Linux. Each release has one that is ready made.")

    ours = [] if asked.output.exists() else [asked.output]
    for stop in (signal.SIGTERM, signal.SIGHUP):  # so that the work folder is removed
        signal.signal(stop, signal.default_int_handler)
    try:
        image = make_image(
            asked.base,
            asked.output,
            compress=not asked.no_xz,
            url=asked.url,
            binds=dict(asked.bind or ()),
            environment=dict(asked.env or ()),
        )
    except (CannotMake, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. No image was made.")
    for_imager = image.with_name(NAME + manifest.SUFFIX)
    for path in (*ours, image, for_imager):  # they are for whoever said sudo
        with suppress(PermissionError):  # some disks have no owners
            os.chown(path, int(os.environ.get("SUDO_UID", -1)), int(os.environ.get("SUDO_GID", -1)))
    print(f"The image is made. To write a card, open {for_imager} in Raspberry Pi Imager.")


if __name__ == "__main__":
    main()
