// Flink infers a changelog in two passes. Whether a node updates and deletes is found from the sources up. Whether it
// also emits `-U` is decided from the sink down, since only some operators need the old row.
import { InvalidSubmission } from '../../model/errors.ts';
import { inputsOf, isInsertOnly, mapInputs, onLine } from './node.ts';
import type { PlanNode } from './plan.ts';

export interface Modifies {
  readonly update: boolean;
  readonly delete: boolean;
}

export const INSERTS: Modifies = { update: false, delete: false };
export const EVERYTHING: Modifies = { update: true, delete: true };

/** How a column's value moves when its row is updated. */
export type Trend = 'constant' | 'increasing' | 'decreasing' | 'none';

/** A trend for each of a node's columns, or undefined where its rows may be deleted. */
export type TrendsOf = (node: PlanNode) => readonly Trend[] | undefined;

/** How one kind of node takes part in the inference. */
export interface Kinds<N> {
  /** Its inputs' kinds are known by now. It throws if it cannot take them. */
  modifies(node: N): Modifies;
  /** Ends the sentence "The query is updating: …". */
  whyUpdating(node: N): string;
  /** Whether its updates are whole without their `-U`. */
  canOmitBefore(node: N): boolean;
  /** Asks its inputs for the kinds that it needs, and returns the node that then stands in its place. */
  request(node: N, before: boolean, trendsOf: TrendsOf): PlanNode;
}

/** For a node that hands on each change under its kind. */
export const PASSES_CHANGES: Kinds<PlanNode> = {
  modifies: (node) => ({
    update: inputsOf(node).some(({ emits }) => emits.update),
    delete: inputsOf(node).some(({ emits }) => emits.delete),
  }),
  whyUpdating: (node) => whyRevising(node, 'operator'),
  canOmitBefore: (node) => inputsOf(node).every(canOmitUpdateBefore),
  request: (node, before, trendsOf) => mapInputs(node, (input) => requestUpdates(input, before, trendsOf)),
};

/** For a node that needs every `-U` of its input, and decides its own kinds. */
export function consumesChanges<N extends PlanNode>(modifies: (node: N) => Modifies): Kinds<N> {
  return {
    modifies,
    whyUpdating: PASSES_CHANGES.whyUpdating,
    canOmitBefore: () => true,
    request: (node, _, trendsOf) => PASSES_CHANGES.request(node, true, trendsOf),
  };
}

/** For a node that Flink runs on inserts alone. `operator` begins the refusal. */
export function takesOnlyInserts(operator: string, fix: string = 'Give it an append-only input.'): Kinds<PlanNode> {
  return consumesChanges((node) => {
    const updating = inputsOf(node).find((input) => !isInsertOnly(input));
    if (!updating) return INSERTS;
    const message = `${operator} takes only inserts, but ${whyUpdating(updating)}. ${fix}`;
    throw new InvalidSubmission('updating-input', message, node.place);
  });
}

export function whyUpdating(node: PlanNode): string {
  return node.traits.kinds.whyUpdating(node);
}

/** Blames an updating input, or else the node itself, as `what`. */
export function whyRevising(node: PlanNode, what: string): string {
  const updating = inputsOf(node).find((input) => !isInsertOnly(input));
  return updating ? whyUpdating(updating) : `the ${what}${onLine(node)} revises its rows as more input arrives`;
}

const inferred = new WeakSet<PlanNode>();

/** The first pass. */
export function inferModifyKinds(node: PlanNode): void {
  if (inferred.has(node)) return;
  inferred.add(node);
  inputsOf(node).forEach(inferModifyKinds);
  const { update, delete: deletes } = node.traits.kinds.modifies(node);
  Object.assign(node.emits, { update, delete: deletes });
}

export function canOmitUpdateBefore(node: PlanNode): boolean {
  return !node.emits.update || node.traits.kinds.canOmitBefore(node);
}

/** The second pass. It tells a node whether to emit `-U`, and returns the node that then stands in its place. */
export function requestUpdates(node: PlanNode, before: boolean, trendsOf: TrendsOf): PlanNode {
  node.emits.updateBefore = before && node.emits.update;
  return node.traits.kinds.request(node, before, trendsOf);
}
