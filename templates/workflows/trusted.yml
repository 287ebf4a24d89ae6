# For the instructor's private repository: grades one student's repository with the course's own specs and hidden scenarios.
# Put the repository that holds rowkind in the `uses:` line, and a token that reads students' repositories in STUDENTS_TOKEN.
name: Grade a student

on:
  workflow_dispatch:
    inputs:
      repository:
        description: The student's repository, as owner/name
        required: true

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          path: course
      - uses: actions/checkout@v5
        with:
          repository: ${{ inputs.repository }}
          token: ${{ secrets.STUDENTS_TOKEN }}
          persist-credentials: false
          path: student
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: your-organization/rowkind@main
        with:
          course: course
          submission: student
          require-pass: false
