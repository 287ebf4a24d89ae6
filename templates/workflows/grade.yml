# Feedback on every push, in a repository made by `grade release`.
name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: ./.rowkind
        id: grade
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() && steps.grade.outputs.report }}
        with:
          name: report
          path: ${{ steps.grade.outputs.report }}
