import { at } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import { ROW_KINDS } from '../../model/change.ts';
import type { Place } from '../../model/errors.ts';
import type { ExplainedNode } from '../../model/explanation.ts';
import type { Column } from '../../model/types.ts';
import { typeName } from '../../model/types.ts';
import { smallestKey } from './keys.ts';
import type { Emits } from './node.ts';
import { inputsOf, stateName } from './node.ts';
import { whereClause } from './nodes/calc.ts';
import type { SinkNode } from './nodes/sink.ts';
import type { PlanNode } from './plan.ts';
import { termsOf } from './terms.ts';

/**
 * Numbers the nodes that have no id yet, and gives each that has no place that of the node which it serves. It first runs
 * before the sink has had its say, so that a node has one id whether or not the sink makes it emit `-U`.
 */
export function identify(root: PlanNode, place: Place, nextId: () => number): void {
  root.place ??= place;
  for (const input of inputsOf(root)) identify(input, root.place, nextId);
  root.id ||= nextId();
}

/** As on Flink, a bare SELECT shows no sink. Its last operator takes the result's names instead. */
export function explain(root: SinkNode): ExplainedNode[] {
  return explainTree(root.table === undefined ? root.input : root, root.columns);
}

/** Flink would have merged a Calc into the Calc above it, so it is shown as part of that one. */
function explainTree(node: PlanNode, columns: readonly Column[]): ExplainedNode[] {
  const merged = node.kind === 'calc' && node.input.kind === 'calc' ? node.input : undefined;
  const inputs = inputsOf(merged ?? node);
  const details = [...node.traits.details(node), merged ? whereClause(merged) : ''].filter((detail) => detail !== '');
  return [...inputs.flatMap((input) => explainTree(input, input.columns)), explainNode(node, columns, inputs, details)];
}

function explainNode(
  node: PlanNode,
  columns: readonly Column[],
  inputs: readonly PlanNode[],
  details: string[],
): ExplainedNode {
  const { id, traits, place = { line: 1, column: 1 } } = node;
  const state = traits.state(node);
  // The planner's own names, such as $f or SUM, say less than what the column holds.
  const nameAt = (position: number): string => {
    const [{ name }, { text }] = [at(columns, position), at(termsOf(node), position)];
    return name.startsWith('$') || text.startsWith(`${name}(`) ? text : name;
  };
  return {
    id,
    operator: traits.name(node),
    inputs: inputs.map((input) => input.id),
    kinds: node.kind === 'sink' ? [] : kindsOf(node.emits),
    details,
    columns: columns.map(({ type }, position) => ({ name: nameAt(position), type: typeName(type) })),
    upsertKey: smallestKey(node)?.map(nameAt) ?? null,
    state: state ? { name: stateName(node), ...state } : null,
    line: place.line,
    column: place.column,
  };
}

function kindsOf(emits: Emits): RowKind[] {
  const emitted = { '+I': true, '-U': emits.updateBefore, '+U': emits.update, '-D': emits.delete };
  return ROW_KINDS.filter((kind) => emitted[kind]);
}
