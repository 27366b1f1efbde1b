name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npm run check
      - run: npm test
      - run: npm run build
      # Larkspur is not on npm, and `npx larkspur` could fetch someone else's package of that name.
      # So this step installs the file that you committed.
      - name: Check against the snapshot
        run: |
          if ! ls server.snapshot.json larkspur-[0-9]*.tgz; then
            echo "::error::The snapshot is not set up. Follow 'Check each change' in README.md."
            exit 1
          fi
          npm install --no-save ./larkspur-[0-9]*.tgz
          npm run snapshot:check -- --report report.md
      - name: Show the report
        if: always() && hashFiles('report.md') != ''
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
