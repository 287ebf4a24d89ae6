# In place of grade.yml, where the points are collected through GitHub Classroom's reporter.
name: Autograding Tests

on: [push, repository_dispatch]

permissions:
  actions: read
  checks: write
  contents: read

jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: ./.rowkind
        id: grade
        with:
          require-pass: false
      - uses: classroom-resources/autograding-grading-reporter@v1
        if: ${{ !cancelled() && steps.grade.outputs.result }}
        with:
          runners: grade
        env:
          GRADE_RESULTS: ${{ steps.grade.outputs.result }}
