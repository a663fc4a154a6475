name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. Ubuntu's Chromium is a snap.
    container:
      image: python:3.11-bookworm
      options: --privileged # some tests mount a small disk and fill it
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
