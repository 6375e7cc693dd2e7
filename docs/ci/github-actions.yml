# Copy to .github/workflows/memory.yml, and set the variable REPOMEM_URL to where you keep repomem's archive.
name: memory
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install repomem
        env:
          REPOMEM_URL: ${{ vars.REPOMEM_URL }}
        run: |
          mkdir "$RUNNER_TEMP/repomem"
          curl -fsSL "$REPOMEM_URL" | tar -xz --strip-components 1 -C "$RUNNER_TEMP/repomem"
          echo "$RUNNER_TEMP/repomem/bin" >> "$GITHUB_PATH"
      - name: Check the memory
        env:
          BASE: origin/${{ github.base_ref }}
          PRIVATE: ${{ github.event.repository.visibility == 'private' && '--assume-private' || '' }}
        run: |
          repomem diff "$BASE...HEAD" --format markdown >> "$GITHUB_STEP_SUMMARY"
          repomem check --base "$BASE" ${PRIVATE:+"$PRIVATE"} --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
