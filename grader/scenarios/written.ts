import type { BatchModel } from '../batch/model.ts';
import type { ReplaySpec } from '../course/exercise.ts';
import { comparable, convert } from '../course/generate/values.ts';
import { distinct } from '../model/arrays.ts';
import type { InputEvent, Table } from '../model/table.ts';
import type { Column } from '../model/types.ts';
import type { Value } from '../model/values.ts';

/** What the generator knows of a spec. `grade replay` may have one with no `batch`. */
export type GeneratingSpec = ReplaySpec & {
  readonly batch?: string;
  readonly state?: { readonly clock: 'frozen' | 'running' };
};

export type InspectedSpec = GeneratingSpec & { readonly model: BatchModel };

export type RowEvent = Extract<InputEvent, { type: 'row' }>;

/** A table's rows in the written scenarios: one list for each. */
export function writtenRows(spec: GeneratingSpec, table: Table): RowEvent[][] {
  return spec.scenarios.map(({ events }) =>
    events.filter((event): event is RowEvent => event.type === 'row' && event.table === table.name),
  );
}

export function writtenValues(spec: GeneratingSpec, table: Table, column: Column): Value[] {
  const index = table.columns.indexOf(column);
  return distinct(writtenRows(spec, table).flatMap((events) => events.map(({ row }) => row[index] ?? null)));
}

/** The values, but for NULL, that another table's column was given, in the type of `target`. */
export function borrowedValues(spec: GeneratingSpec, table: Table, name: string, target: Column): Value[] {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (!column || !comparable(column.type, target.type)) return [];
  return writtenValues(spec, table, column).flatMap((value) => convert(value, column.type, target.type) ?? []);
}
