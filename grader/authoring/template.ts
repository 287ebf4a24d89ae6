/** A new exercise's files, by their path in the course. As they stand, they pass `grade check`. */
export function templateFor(id: string): Record<string, string> {
  return {
    [`exercises/${id}/README.md`]: readme(id),
    [`exercises/${id}/spec.yaml`]: SPEC,
    [`exercises/${id}/submission.sql`]: STARTER,
    [`rubrics/${id}/rubric.yaml`]: RUBRIC,
    [`rubrics/${id}/solution.sql`]: SOLUTION,
    [`rubrics/${id}/correct/sum-of-ones.sql`]: CORRECT,
    [`rubrics/${id}/wrong/counts-referrers.sql`]: WRONG,
  };
}

/** A README that still says this has not been written. */
export const README_PROMPT = 'Tell a short story here';

function readme(id: string): string {
  return `# Count the visits to each page

${README_PROMPT}: who needs the result, and why a batch model no longer serves.

## The tables

\`\`\`sql
CREATE TABLE visits (page STRING NOT NULL, referrer STRING);
\`\`\`

## The batch model

\`\`\`sql
SELECT page, count(*) AS n FROM visits GROUP BY page
\`\`\`

## Your task

Edit \`submission.sql\` so that it gives the columns \`page\` and \`n\`, and revises a page's row with each visit.

\`\`\`sh
grade exercises/${id}
\`\`\`
`;
}

const SPEC = `# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Count the visits to each page

tables:
  visits:
    columns:
      page: STRING NOT NULL
      referrer: STRING

output:
  mode: updating
  columns:
    page: STRING
    n: BIGINT

# The DuckDB query that the stream must converge to. Students see it.
batch: |
  SELECT page, count(*) AS n FROM visits GROUP BY page

# \`grade check --write\` fills in \`kinds\` from the solution.
scenarios:
  - name: a page is visited twice
    events:
      - { table: visits, row: [home, search] }
      - { table: visits, row: [cart, home] }
      - { table: visits, row: [home, null] }
    kinds: [+I, +I, -U, +U]

# Seeded random scenarios, drawn from the tables and the scenarios above.
generate: {}
`;

const STARTER = `-- A first attempt that runs, and fails for the reason that the exercise teaches.
SELECT page, 1 AS n
FROM visits;
`;

const RUBRIC = `# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1

checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence] }

hints:
  - What should become of a page's row when a second visit arrives?
  - A GROUP BY on a stream revises each group's row as its input comes.
`;

const SOLUTION = `SELECT page, COUNT(*) AS n
FROM visits
GROUP BY page;
`;

const CORRECT = `SELECT page, SUM(1) AS n
FROM visits
GROUP BY page;
`;

const WRONG = `-- fails: changelog, convergence
-- diagnosis: wrong-rows
SELECT page, COUNT(referrer) AS n
FROM visits
GROUP BY page;
`;
