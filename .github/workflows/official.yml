name: Official servers

on:
  workflow_dispatch:
    inputs:
      accept-eula:
        description: I agree to Mojang's licence, https://aka.ms/MinecraftEULA
        type: boolean
        required: true
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  selftest:
    # Only the repository's owner can agree to the licence: for one run, or for all by this variable.
    if: inputs.accept-eula || vars.ACCEPT_MINECRAFT_EULA == 'true'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { version: "1.16.5", java: "11" }
          - { version: "1.21.8", java: "21" }
          - { version: "26.1", java: "25" }
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      VERSION: ${{ matrix.version }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - run: go install ./cmd/golem
      - run: golem server install --version "$VERSION" --dir server --accept-eula
      - name: Run the selftest
        run: |
          golem server start --version "$VERSION" --dir server </dev/null >server.log 2>&1 &
          server=$!
          trap 'kill "$server"; wait "$server"' EXIT
          until grep -q 'RCON running on' server.log; do
            kill -0 "$server"
            sleep 2
          done
          RCON_PASSWORD=$(sed -n 's/^rcon\.password=//p' server/server.properties)
          export RCON_PASSWORD
          golem doctor 127.0.0.1:25576
          golem selftest 127.0.0.1:25576 --rcon 127.0.0.1:25586 --rcon-password env:RCON_PASSWORD --dragon --yes --out selftest | tee table.txt
      - name: Show the table
        if: always() && hashFiles('table.txt') != ''
        run: printf '~~~\n%s\n~~~\n' "$(cat table.txt)" >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: selftest-${{ matrix.version }}
          path: |
            selftest
            server.log
