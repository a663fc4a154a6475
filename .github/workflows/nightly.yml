name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  campaigns:
    runs-on: ubuntu-latest
    # As in ci.yml.
    container:
      image: python:3.11-bookworm
      options: --privileged
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run campaigns
