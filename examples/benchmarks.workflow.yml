# Copy to .github/workflows/benchmarks.yml. It assumes that shufflekit is one of the project's devDependencies.
# pnpm and Yarn come from Corepack, in the version that the packageManager field of package.json names.
name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # A suite, or a folder in which to find every NAME.bench.ts.
  SUITE: .

defaults:
  run:
    # Named, so that a command before a pipe can fail its step.
    shell: bash

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Pushes take turns, since each adds to the history.
    concurrency: benchmarks-${{ github.ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          # Any commit of the pull request may hold a Bench-Accept: line.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        run: |
          if [ -f package-lock.json ]; then
            npm ci
            printf '%s\n' PM=npm EXEC=npx >> "$GITHUB_ENV"
          elif [ -f pnpm-lock.yaml ]; then
            corepack enable
            pnpm install --frozen-lockfile
            printf '%s\n' PM=pnpm EXEC=pnpm >> "$GITHUB_ENV"
          elif [ -f yarn.lock ]; then
            corepack enable
            if grep -q '^__metadata:' yarn.lock; then yarn install --immutable; else yarn install --frozen-lockfile; fi
            printf '%s\n' PM=yarn EXEC=yarn >> "$GITHUB_ENV"
          else
            npm install
            printf '%s\n' PM=npm EXEC=npx >> "$GITHUB_ENV"
          fi

      # A pull request is checked out merged into its target, so the first parent is the base.
      # For a verdict that ignores the runner's load, install valgrind and add --measure instructions.
      - name: Fail on a slowdown
        if: github.event_name == 'pull_request'
        run: |
          "$EXEC" shufflekit bench compare --base HEAD^1 "$SUITE" --suite head \
            --profile --profile-folder "$RUNNER_TEMP/profiles" --out "$RUNNER_TEMP/summary.md" 2>&1 |
            tee "$RUNNER_TEMP/gate.log"
      - name: Show the summary
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          cd "$RUNNER_TEMP"
          if [ -f summary.md ]; then
            cat summary.md
          else
            printf '## Benchmarks\n\nFailed: the comparison could not finish.\n\n'
            if [ -f gate.log ]; then tail -n 40 gate.log | sed 's/^/    /'; fi
          fi >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        with:
          name: benchmark-profiles
          path: ${{ runner.temp }}/profiles
          if-no-files-found: ignore

      # GitHub drops a cache that goes unused for a week. For a lasting history, commit the file to a branch.
      - uses: actions/cache@v4
        if: github.event_name == 'push'
        with:
          path: ${{ runner.temp }}/history.json
          key: benchmark-history-${{ github.run_id }}
          restore-keys: benchmark-history-
      # Workspaces with no build script at the top need their own build command here.
      - name: Add to the history
        if: github.event_name == 'push'
        run: |
          if jq -e .scripts.build package.json > /dev/null; then "$PM" run build; fi
          "$EXEC" shufflekit bench "$SUITE" --history "$RUNNER_TEMP/history.json"
          "$EXEC" shufflekit report "$RUNNER_TEMP/history.json" --out "$RUNNER_TEMP/history.html"
      - uses: actions/upload-artifact@v4
        if: github.event_name == 'push'
        with:
          name: benchmark-history
          path: ${{ runner.temp }}/history.html
