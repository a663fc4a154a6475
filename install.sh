#!/bin/sh
# Takes this clone to a running service on Raspberry Pi OS: sudo ./install.sh
# For the kit's circuit boards: sudo ./install.sh kit
# It may be given extras: mqtt, voice (Piper), or espeak for the plain voice alone.
# To let the table make a Wi-Fi of its own, and change this Pi's: wifi.
# kit.image gives it `image`, in a chroot.
# Run it again after `git pull` to upgrade. `sudo liars-table uninstall` undoes it.
set -eu

venv=/opt/liars-table
clone=$(cd "$(dirname "$0")" && pwd)

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

# Not uname: the 32-bit edition runs a 64-bit kernel on a Pi 4 or 5.
case $(dpkg --print-architecture 2>/dev/null) in
armhf | armel | i386)
    fail "The table needs 64-bit Raspberry Pi OS, and this system is 32-bit: some of its libraries are not built for that. Write the 64-bit edition to the card with Raspberry Pi Imager."
    ;;
esac
# An extra that was installed before is upgraded with the rest.
for had in mqtt:paho voice:piper; do
    for found in "$venv"/lib/python*/site-packages/"${had#*:}"; do
        [ ! -d "$found" ] || set -- "$@" "${had%:*}"
    done
done
# For the screens: a name in any script may come from a phone at any time.
fonts="fonts-dejavu-core fonts-noto-ui-core fonts-wqy-zenhei"
packages="python3-venv python3-lgpio $fonts"
extras=
sound=
wifi=
options=
for word; do
    [ "$word" != image ] || set -- "$@" wifi espeak mqtt
done
for word; do
    case $word in
    kit | wifi | image) options="$options --$word" ;;
    mqtt | voice) extras=${extras:+$extras,}$word ;;
    espeak) ;;
    *) fail "This takes only kit, wifi, and the extras mqtt, voice and espeak. For --dry-run and --root, see: liars-table install --help" 2 ;;
    esac
    case $word in
    voice | espeak) sound="espeak-ng alsa-utils" ;;
    wifi) wifi="dnsmasq-base iw" ;;
    esac
done
packages="$packages${wifi:+ $wifi}${sound:+ $sound}"
[ -f /boot/firmware/config.txt ] || [ -f /boot/config.txt ] ||
    fail "There is no /boot/firmware/config.txt, so this is not Raspberry Pi OS. To try the table here, run: make demo"
[ "$(id -u)" -eq 0 ] || fail "This installs packages and a service, which only root may do. Run: sudo $0"
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "The table needs Python 3.11 or later. Write a current Raspberry Pi OS to the card."

umask 022
echo "Installing $packages"
# shellcheck disable=SC2086
{ apt-get update -qq && apt-get install -y -qq $packages; } ||
    fail "apt could not install them. Check the network and the date, and run this again."

echo "Installing the program in $venv"
# Built from a copy, so that root leaves no files in the clone.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
(cd "$clone" && cp -R pyproject.toml setup.py README.md LICENSE docs engine firmware_host hardware systemd wiring "$copy")
# lgpio comes from the system's packages.
/usr/bin/python3 -m venv --system-site-packages "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --use-pep517 \
    --constraint "$clone/constraints.txt" "$copy${extras:+[$extras]}" ||
    fail "pip could not install the program. Check the network and the free space, and run this again."

# shellcheck disable=SC2086
"$venv/bin/liars-table" install $options
