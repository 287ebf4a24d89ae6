import type { RowKind } from '../model/change.ts';
import type { Table } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';

/** A box in the picture of a plan. */
export interface DrawnNode {
  readonly id: number;
  readonly operator: string;
  readonly inputs: readonly number[];
  readonly details: readonly string[];
  readonly kinds: readonly RowKind[];
  /** What it holds in state, in words. */
  readonly keeps?: string;
  readonly line?: number;
  /** Set where the box is an input table of a TypeScript operator. */
  readonly table?: string;
}

/** Inputs first. A TypeScript operator has no plan, and is drawn as one box beneath the tables. */
export function drawnPlan({ plan }: Trace, tables: readonly Table[]): DrawnNode[] {
  if (plan?.nodes) {
    return plan.nodes.map(({ id, operator, inputs, details, kinds, state, line }) => ({
      ...{ id, operator, inputs, details, kinds, line },
      ...(state && { keeps: state.keeps }),
    }));
  }
  const sources = tables.map(({ name }, index) => ({
    id: index + 2,
    operator: 'Table',
    inputs: [],
    details: [name],
    kinds: [],
    table: name,
  }));
  const inputs = sources.map(({ id }) => id);
  return [
    ...sources,
    { id: 1, operator: 'Your operator', inputs, details: ['TypeScript'], kinds: [], keeps: 'what it puts in state' },
  ];
}
