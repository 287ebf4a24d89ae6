"""Grades the student's checkout, and writes result.json and release-body.md in it."""

import subprocess
from pathlib import Path

course = Path(__file__).resolve().parent
grader = course / "rowkind"

subprocess.run(["node", grader / "scripts" / "set-up.js"], check=True)
subprocess.run(["node", grader / "dist" / "autograder.js", "classroom50", course, ".", "."], check=True)
