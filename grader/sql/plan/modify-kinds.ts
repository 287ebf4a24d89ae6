import { InvalidSubmission } from '../../model/errors.ts';
import { inputsOf, isInsertOnly, type PlanNode } from './nodes.ts';

interface ModifyKinds {
  readonly update: boolean;
  readonly delete: boolean;
}

const INSERTS: ModifyKinds = { update: false, delete: false };
const ALL: ModifyKinds = { update: true, delete: true };

const APPEND_ONLY_OPERATORS: Readonly<Partial<Record<PlanNode['kind'], string>>> = {
  'interval-join': 'An interval join',
  'window-join': 'A window join',
  'window-top-n': 'A window Top-N',
  'window-deduplicate': 'A window deduplication',
  'temporal-sort': 'A sort by time',
  'over-aggregate': 'An OVER aggregate in time order',
};

const inferred = new WeakSet<PlanNode>();

/** Sets whether each node updates and deletes, from the sources up. Refuses updates where Flink takes only inserts. */
export function inferModifyKinds(node: PlanNode): void {
  if (inferred.has(node)) return;
  inferred.add(node);
  const inputs = inputsOf(node);
  inputs.forEach(inferModifyKinds);
  const operator =
    node.kind === 'over-aggregate' && node.time === 'none' ? undefined : APPEND_ONLY_OPERATORS[node.kind];
  const updating = inputs.find((input) => !isInsertOnly(input));
  if (operator && updating) {
    const fix =
      node.kind === 'interval-join'
        ? 'To join the version in force at a time, use a temporal join.'
        : 'Give it an append-only input.';
    throw new InvalidSubmission(
      'updating-input',
      `${operator} takes only inserts, but ${whyUpdating(updating)}. ${fix}`,
      node.place,
    );
  }
  const { update, delete: deletes } = kindsOf(node);
  Object.assign(node.emits, { update, delete: deletes });
}

function kindsOf(node: PlanNode): ModifyKinds {
  const inputs = inputsOf(node);
  const passed = { update: inputs.some(({ emits }) => emits.update), delete: inputs.some(({ emits }) => emits.delete) };
  const appends = inputs.every(isInsertOnly);
  switch (node.kind) {
    case 'source':
      return node.source === 'upsert' || node.source === 'retract' ? ALL : INSERTS;
    case 'normalize':
      return ALL;
    case 'group-aggregate':
      return { update: true, delete: !appends };
    case 'window-aggregate':
    case 'group-window-aggregate':
      return INSERTS;
    case 'deduplicate':
      return node.keepLast ? ALL : INSERTS;
    // Flink plans some Top-1 queries as insert-only, and then emits updates for them all the same.
    case 'top-n':
      return ALL;
    case 'limit':
      return appends ? INSERTS : ALL;
    case 'over-aggregate':
      return node.time === 'none' ? ALL : INSERTS;
    case 'regular-join':
      return node.joinType === 'inner' || node.joinType === 'semi' ? passed : ALL;
    case 'temporal-join':
      return node.left.emits;
    default:
      return passed;
  }
}

/** Names the operator from which a node's updates come. */
export function whyUpdating(node: PlanNode): string {
  const line = node.place ? ` on line ${node.place.line}` : '';
  const upstream = node.kind === 'temporal-join' ? node.left : inputsOf(node).find((input) => !isInsertOnly(input));
  switch (node.kind) {
    case 'source':
      return `the table ${node.table} is a changelog, with updates and deletes`;
    case 'group-aggregate':
      return `the aggregation${line} has no window, so it revises its rows as more input arrives`;
    case 'deduplicate':
    case 'top-n':
      return `the ranking${line} replaces its rows as more input arrives`;
    default:
      return upstream
        ? whyUpdating(upstream)
        : `the ${node.kind === 'regular-join' ? 'outer or anti join' : 'OVER'}${line} revises its rows as more input arrives`;
  }
}
