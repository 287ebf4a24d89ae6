import { InvalidSubmission } from '../model/errors.ts';
import { NO_WATERMARK, type Table } from '../model/table.ts';
import type { Row } from '../model/values.ts';
import { computedColumns, eventTimeOf } from '../sql/tables.ts';
import { toData } from './cells.ts';
import { type Data, objectOf } from './data.ts';
import { shorten } from './log.ts';

/** A table that the operator reads. */
export interface Input {
  readonly table: Table;
  eventTime(row: Row): number | null;
  /** The row as the operator sees it, computed columns included. */
  dataOf(row: Row, now: number): Data;
}

const inputs = new WeakMap<Table, Input>();

/** The tables that `keyBy` names, in their declared order. */
export function inputsNamed(names: readonly string[], tables: readonly Table[]): Input[] {
  const unknown = names.find((name) => !tables.some((table) => table.name === name));
  if (unknown !== undefined) {
    const known = tables.map(({ name }) => name).join(', ');
    const message = `keyBy names '${shorten(unknown)}', but there is no such table. The tables are: ${known}.`;
    throw new InvalidSubmission('unknown-table', message);
  }
  return tables.filter(({ name }) => names.includes(name)).map(inputOf);
}

function inputOf(table: Table): Input {
  let input = inputs.get(table);
  if (input) return input;
  const fields = [
    ...table.columns.map(({ name, type }, index) => ({ name, type, read: (row: Row) => row[index] ?? null })),
    ...computedColumns(table).map(({ name, type, proctime, evaluate }) => ({
      name,
      type,
      read: (row: Row, now: number) => (proctime ? now : evaluate(row)),
    })),
  ];
  const names = fields.map(({ name }) => name);
  const dataOf = (row: Row, now: number): Data =>
    objectOf(
      names,
      fields.map(({ type, read }) => toData(read(row, now), type)),
    );
  input = { table, dataOf, eventTime: eventTimeOf(table) };
  inputs.set(table, input);
  return input;
}

/** Each input's watermark. The operator goes by the lowest. */
export class Watermarks {
  /** Of the tables that have one by now. It is replaced and never changed, so steps can share it. */
  byTable: Readonly<Record<string, number>> = {};
  readonly #tables: readonly { readonly name: string; reached: number }[];
  #lowest = NO_WATERMARK;

  constructor(inputs: readonly Input[]) {
    this.#tables = inputs.map(({ table }) => ({ name: table.name, reached: NO_WATERMARK }));
  }

  get lowest(): number {
    return this.#lowest;
  }

  /** Whether the lowest rose. A watermark never goes back. */
  advance(table: string, time: number): boolean {
    const input = this.#tables.find(({ name }) => name === table);
    if (!input || time <= input.reached) return false;
    input.reached = time;
    const before = this.#lowest;
    const byTable: Record<string, number> = {};
    this.#lowest = time;
    for (const { name, reached } of this.#tables) {
      if (reached > NO_WATERMARK) byTable[name] = reached;
      this.#lowest = Math.min(this.#lowest, reached);
    }
    this.byTable = byTable;
    return this.#lowest > before;
  }
}
