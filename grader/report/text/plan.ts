import type { ExplainedNode, KeptState } from '../../model/explanation.ts';
import { located, rootsOf, updatePath } from '../../model/explanation.ts';
import { formatDuration } from '../../model/time.ts';
import { drawTree } from '../../model/tree.ts';
import { oneLine } from '../printable.ts';
import type { Style } from './layout.ts';
import { prose, stack } from './layout.ts';

/**
 * A plan as a tree from each result down to its tables, then what a student should notice in it. `numbered` adds the
 * ids that a replay uses. A recorded plan goes without, so that one more operator does not change every line.
 */
export function textPlan(nodes: readonly ExplainedNode[], style: Style, numbered: boolean = false): string[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const inputsOf = ({ inputs }: ExplainedNode): ExplainedNode[] => inputs.flatMap((id) => byId.get(id) ?? []);
  const first = new Set(rootsOf(nodes).flatMap((root) => updatePath(nodes, root).slice(0, 1)));
  const unbounded = nodes.filter(({ state }) => state?.bound === 'nothing');
  const notes = [
    ...[...first].map((node) => `${located(node)} is the first operator that makes the query updating.`),
    ...unbounded.map((node) => `Nothing bounds the state of ${located(node)}: it keeps ${node.state?.keeps}.`),
  ];
  return stack([
    ...rootsOf(nodes).map((root) =>
      drawTree(root, inputsOf, (node) => nodeLines(node, first.has(node), numbered, style)),
    ),
    notes.flatMap((note) => prose(note, style)),
  ]);
}

function nodeLines(node: ExplainedNode, startsUpdates: boolean, numbered: boolean, { paint }: Style): string[] {
  const { id, operator, kinds, details, upsertKey, state, line } = node;
  const heading = [
    paint.bold(numbered ? `#${id} ${operator}` : operator),
    kinds.length > 0 ? `[${kinds.join(' ')}]` : '',
    paint.dim(`line ${line}`),
    startsUpdates ? paint.yellow('← updates start here') : '',
  ];
  const lines = [
    details.join('; '),
    upsertKey ? `upsert key: ${upsertKey.join(', ') || 'none needed, for its one row'}` : '',
  ];
  const kept = state ? oneLine(`state: ${state.keeps}; bounded by ${boundOf(state)}`) : '';
  return [
    heading.filter(Boolean).join('  '),
    ...lines.map(oneLine),
    state?.bound === 'nothing' ? paint.red(kept) : kept,
  ].filter(Boolean);
}

function boundOf({ bound, ttl = 0 }: KeptState): string {
  return {
    watermark: 'the watermark',
    clock: 'processing time',
    ttl: `a TTL of ${formatDuration(ttl)}`,
    keys: 'the number of keys',
    nothing: 'nothing',
  }[bound];
}
