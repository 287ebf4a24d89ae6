import { at } from '../model/arrays.ts';

/** One line of the physical plan in Flink's EXPLAIN. */
export interface FlinkOperator {
  /** Such as `Rank` or `TableSourceScan`. */
  readonly name: string;
  /** What stands in its parentheses. */
  readonly details: string;
  /** The kinds that it emits, of `I`, `UB`, `UA` and `D`. */
  readonly emits: readonly string[];
  readonly inputs: FlinkOperator[];
}

const HEADING = '\n== Optimized Physical Plan ==\n';
const LINE = /^([ :+-]*)(\w+)\((.*?)(?:, )?changelogMode=\[([A-Z,]*)\]\)$/gms;

/** The operators, the root first and each before its inputs. */
export function readPlan(explained: string): FlinkOperator[] {
  const text = explained.replaceAll('\r\n', '\n');
  const lines = [...text.slice(text.indexOf(HEADING) + HEADING.length).matchAll(LINE)];
  const path: FlinkOperator[] = [];
  return lines.map(([, indent = '', name = '', details = '', modes = '']) => {
    const operator: FlinkOperator = { name, details, emits: modes.split(','), inputs: [] };
    path.length = indent.length / 3;
    path.at(-1)?.inputs.push(operator);
    path.push(operator);
    return operator;
  });
}

/** The operator whose changes are the result. */
export function resultOf(plan: readonly FlinkOperator[]): FlinkOperator {
  return at(plan, at(plan, 0).name === 'Sink' ? 1 : 0);
}

export function isInsertOnly({ emits }: FlinkOperator): boolean {
  return emits.join() === 'I';
}

/** Whether one table reaches a join by both inputs, as it can for NOT IN. Which of them comes first is a race. */
export function joinsTableToItself(plan: readonly FlinkOperator[]): boolean {
  const tablesOf = ({ name, details, inputs }: FlinkOperator): string[] =>
    name === 'TableSourceScan' ? [at(details.split(/[,\]]/), 2)] : inputs.flatMap(tablesOf);
  return plan.some(({ name, inputs }) => {
    const [left = [], right = []] = name === 'Join' ? inputs.map(tablesOf) : [];
    return left.some((table) => right.includes(table));
  });
}

/** The names under which a processing-time attribute travels through the plan. */
export function proctimeNames(plan: readonly FlinkOperator[]): Set<string> {
  const names = new Set<string>();
  for (const { details } of plan.toReversed()) {
    for (const [, from = '', to = ''] of details.matchAll(/(?<=[[ ])(PROCTIME\(\)|[^\s,[\]()]+) AS ([^,\]]+)/g)) {
      if (from === 'PROCTIME()' || names.has(from)) names.add(to);
    }
  }
  return names;
}
