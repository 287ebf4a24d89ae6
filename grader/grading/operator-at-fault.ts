import type { Finding } from '../checks/finding.ts';
import { commandIn } from '../course/released.ts';
import type { ExplainedNode } from '../model/explanation.ts';
import { located, rootsOf, updatePath } from '../model/explanation.ts';
import { shellWord } from '../model/shell-word.ts';
import { allOf } from '../model/words.ts';
import type { Attempt } from './attempt.ts';
import type { Verdicts } from './run-checks.ts';

/** Adds to a `wrong-mode` or `state-grows` finding of a query which operator is behind it, and how to see the plan. */
export function withOperatorsAtFault(attempt: Attempt, verdicts: Verdicts): Verdicts {
  const checks = Object.entries(verdicts.checks).map(([name, verdict]) => [
    name,
    { ...verdict, findings: verdict.findings.map((finding) => withOperator(attempt, finding)) },
  ]);
  return { ...verdicts, checks: Object.fromEntries(checks) };
}

function withOperator(attempt: Attempt, finding: Finding): Finding {
  const nodes = attempt.program.outline.plan?.nodes;
  const blame = BLAME[finding.code];
  if (!nodes || !blame) return finding;
  const sentences = [
    finding.message,
    blame(nodes, finding),
    `To see every operator, run:\n  ${explainCommand(attempt)}`,
  ];
  return { ...finding, message: sentences.filter(Boolean).join(' ') };
}

const BLAME: Readonly<Record<string, (nodes: readonly ExplainedNode[], finding: Finding) => string>> = {
  'wrong-mode': (nodes) => {
    const [first, ...later] = rootsOf(nodes).flatMap((root) => updatePath(nodes, root));
    if (!first) {
      const last = nodes.findLast(({ state }) => state) ?? nodes.findLast(({ operator }) => operator.endsWith('Join'));
      return last ? `${located(last)} emits each row once, as final.` : 'No operator in it revises a row.';
    }
    const passing = later.filter(({ state, operator }) => state && operator !== 'ChangelogNormalize');
    const onwards = passing.length > 0 ? `, and go on through ${allOf(passing.map(located))}` : '';
    return `Its updates start at ${located(first)}${onwards}.`;
  },
  'state-grows': (nodes, { message }) =>
    nodes
      .flatMap((node) =>
        node.state && message.includes(`${node.state.name}:`) ? `${located(node)} keeps ${node.state.keeps}.` : [],
      )
      .join(' '),
};

function explainCommand({ exercise, options }: Attempt): string {
  const { paths = { exercise: `exercises/${exercise.id}` } } = options;
  const submission = paths.submission === undefined ? [] : ['--submission', paths.submission];
  return [commandIn(exercise.folder), 'explain', ...[paths.exercise, ...submission].map(shellWord)].join(' ');
}
