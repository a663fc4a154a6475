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
