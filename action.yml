name: rowkind
description: Grades streaming SQL exercises, with annotations on the student's lines and a summary. Needs Node 20 or later.

inputs:
  exercises:
    description: The ids of the exercises to grade, separated by spaces or commas. The default is all of them.
    default: ""
  assignment:
    description: The assignment of course.yaml to grade, in place of `exercises`.
    default: ""
  course:
    description: The folder that holds exercises/ and rubrics/. Name a trusted checkout, and the student's own specs count for nothing.
    default: .
  submission:
    description: The folder that holds the student's work.
    default: .
  seed:
    description: The seed of the generated scenarios.
    default: ""
  report:
    description: Where to write the JSON report.
    default: rowkind-report.json
  require-pass:
    description: Whether the step fails unless every exercise passes. An ungraded exercise, or a fault of the course, always fails it.
    default: "true"

outputs:
  score:
    description: The points earned.
    value: ${{ steps.grade.outputs.score }}
  max-score:
    description: The points possible.
    value: ${{ steps.grade.outputs.max-score }}
  pending:
    description: The points of the ungraded exercises, which may yet be earned.
    value: ${{ steps.grade.outputs.pending }}
  result:
    description: What GitHub Classroom's reporter reads, with one test for each check.
    value: ${{ steps.grade.outputs.result }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.grade.outputs.report }}

runs:
  using: composite
  steps:
    - name: Set up the grader
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/set-up.js"
    - name: Grade
      id: grade
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
      env:
        INPUT_EXERCISES: ${{ inputs.exercises }}
        INPUT_ASSIGNMENT: ${{ inputs.assignment }}
        INPUT_COURSE: ${{ inputs.course }}
        INPUT_SUBMISSION: ${{ inputs.submission }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_REQUIRE_PASS: ${{ inputs.require-pass }}
