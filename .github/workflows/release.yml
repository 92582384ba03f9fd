name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: mvn --batch-mode --no-transfer-progress -DskipTests package
      - name: Draft the release
        working-directory: target
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tarball="vitrina-${GITHUB_REF_NAME#v}.tar.gz"
          sha256sum "$tarball" vitrina.jar > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." "$tarball" vitrina.jar SHA256SUMS ../vitrina.schema.json
