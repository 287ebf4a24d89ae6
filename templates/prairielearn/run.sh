#!/usr/bin/env bash
set -euo pipefail

# PrairieLearn puts this folder in /grade/serverFilesCourse, and the question's one exercise in /grade/tests.
grader=$(cd "$(dirname "$0")" && pwd)
cd "$grader/../.."
node "$grader/scripts/set-up.js"
node "$grader/dist/autograder.js" prairielearn tests student results "$grader/seed"
