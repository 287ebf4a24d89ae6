// Each folder's plans.txt holds queries, with what the planner makes of each beneath it.
// To rewrite them after a change: npx vitest run grader/sql/plans --update
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InvalidSubmission } from '../model/errors.ts';
import { styleFor } from '../report/text/layout.ts';
import { textPlan } from '../report/text/plan.ts';
import { explainQuery } from './explain-query.ts';
import { tables } from './testing/plan.ts';

const PRINTERS = {
  bind: ({ stages }) => stages[0].lines,
  optimize: ({ stages }) => stages.at(-1).lines,
  quirks: ({ stages }) => stages.at(-1).lines,
  plan: ({ nodes }) => textPlan(nodes, styleFor({})),
};

function printed(text, print) {
  try {
    return print(explainQuery({ text, file: 'submission.sql', tables })).join('\n');
  } catch (error) {
    if (!(error instanceof InvalidSubmission)) throw error;
    return `refused as ${error.code}: ${error.message}`;
  }
}

test.each(Object.keys(PRINTERS))('%s/plans.txt', async (folder) => {
  const file = `${import.meta.dirname}/${folder}/plans.txt`;
  const cases = readFileSync(file, 'utf8')
    .split(/^(?=# )/m)
    .map((entry) => {
      const [title, ...query] = entry
        .split(/^----$/m)[0]
        .trim()
        .split('\n');
      return [title, ...query, '----', printed(query.join('\n'), PRINTERS[folder]), ''].join('\n');
    });
  await expect(cases.join('\n')).toMatchFileSnapshot(file);
});
