name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run build --wheel
      - name: Attach the wheel, and say how to start it
        env:
          GH_TOKEN: ${{ github.token }}
          NOTES: ${{ github.event.release.body }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          gh release upload "$TAG" dist/*.whl
          url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/$(basename dist/*.whl)"
          printf 'To start a game night:\n\n    uvx --from %s liars-table host\n\n%s\n' "$url" "$NOTES" |
              gh release edit "$TAG" --notes-file -

  image:
    runs-on: ubuntu-24.04-arm # which runs the image's programs with no emulator
    timeout-minutes: 60
    env:
      BASE: https://downloads.raspberrypi.com/raspios_lite_arm64_latest
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false # the chroot can read the clone
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq mtools
      - name: Fetch Raspberry Pi OS Lite, and check it
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --location --no-progress-meter --retry 3 --output base.img.xz "$BASE"
          curl --fail --location --no-progress-meter --retry 3 --output base.sha256 "$BASE.sha256"
          cat base.sha256
          echo "$(cut -d ' ' -f 1 base.sha256)  base.img.xz" | sha256sum --check --strict
      - name: Make the image
        run: |
          sudo python3 -B -m kit.image "$RUNNER_TEMP/base.img.xz" \
              --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/liars-table.img.xz"
      - name: Attach it, and its manifest for Raspberry Pi Imager
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release upload --clobber "$TAG" dist/liars-table.img.xz dist/liars-table.rpi-imager-manifest
