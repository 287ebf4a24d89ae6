import type { ChangelogMode } from '../model/change.ts';
import type { Task } from '../model/engine.ts';
import type { ExplainedNode } from '../model/explanation.ts';
import { printRelation } from './logical/print.ts';
import { planQuery } from './plan-query.ts';

export interface Stage {
  readonly name: string;
  readonly lines: readonly string[];
}

export interface Explanation {
  /** `updating` if any output is. */
  readonly mode: ChangelogMode;
  readonly nodes: readonly ExplainedNode[];
  /** The relation after each stage, for each output in turn. */
  readonly stages: readonly Stage[];
}

/** The plan that Flink's EXPLAIN CHANGELOG_MODE shows. */
export function explainQuery(task: Task): Explanation {
  const stages: Stage[] = [];
  const { outputs } = planQuery(task, {
    asExplained: true,
    onStage: (name, relation) => stages.push({ name, lines: printRelation(relation) }),
  });
  return {
    mode: outputs.some(({ outline }) => outline.mode === 'updating') ? 'updating' : 'append',
    nodes: outputs.flatMap(({ outline }) => outline.plan.nodes),
    stages,
  };
}
