// A course that grades in no time. Only its hidden scenario has a negative reading.
export const RIGHT = 'SELECT n + n AS doubled FROM readings';

/** It passes `changelog` alone, which is worth 4 points. */
export const HALF_RIGHT = 'SELECT n AS doubled FROM readings';

export const HIDDEN = 'a reading below zero';

export function doubling(id: string, starter = 'SELECT COUNT(*) AS doubled FROM readings'): Record<string, string> {
  return {
    [`exercises/${id}/README.md`]: `# Double each reading\n\n\`\`\`sh\ngrade exercises/${id}\n\`\`\`\n`,
    [`exercises/${id}/submission.sql`]: starter,
    [`exercises/${id}/spec.yaml`]: `version: 1
title: Double each reading
accepts: [sql, ts]
tables: { readings: { columns: { n: INT } } }
output: { mode: append, columns: { doubled: INT } }
batch: SELECT n * 2 AS doubled FROM readings
scenarios: [{ name: one reading, events: [{ table: readings, row: [5] }], kinds: [+I] }]
generate: { scenarios: 1, tables: { readings: { columns: { n: { range: [1, 1000000] } } } } }
`,
    [`rubrics/${id}/solution.sql`]: RIGHT,
    [`rubrics/${id}/rubric.yaml`]: `version: 1
checks: { changelog: { points: 4 }, convergence: { points: 6 } }
hidden: [{ name: ${HIDDEN}, events: [{ table: readings, row: [-7] }], kinds: [+I] }]
`,
  };
}

/** The files of a course of these, in the folder `course`. */
export function doublingCourse(...parts: Record<string, string | Buffer>[]): Record<string, string | Buffer> {
  return Object.fromEntries(parts.flatMap(Object.entries).map(([path, content]) => [`course/${path}`, content]));
}
