import { type Change, ROW_KINDS, type RowKind } from '../model/change.ts';
import { type Column, type DataType, typeName } from '../model/types.ts';
import type { Value } from '../model/values.ts';
import type { Allowances } from './allowances.ts';
import { type Cell, isNestedCell, toValue, typeHolding } from './cells.ts';
import { type Data, Fields, isList, pairsOf, Tagged } from './data.ts';
import { UNDECLARED_COLUMNS } from './limits.ts';
import { Misuse } from './protocol.ts';
import { showData } from './show-data.ts';
import { bytesOf } from './state-size.ts';

/** A column of the spec, or one that only the operator names. */
interface Found {
  readonly name: string;
  readonly type?: DataType;
  /** One for each change, with a gap where its row lacked the column. */
  readonly cells: (Cell | undefined)[];
}

/** The changes that an operator has emitted, as it gave them. */
export class Output {
  readonly #kinds: RowKind[] = [];
  /** By name in lower case. */
  readonly #columns = new Map<string, Found>();
  readonly #room: number;
  readonly #allowances: Allowances;
  /** Most rows have the very names of the one before. */
  #last: { readonly names: readonly string[]; readonly columns: (Found | undefined)[] } | undefined;

  constructor(declared: readonly Column[], allowances: Allowances) {
    for (const { name, type } of declared) this.#columns.set(name.toLowerCase(), { name, type, cells: [] });
    this.#room = declared.length + UNDECLARED_COLUMNS;
    this.#allowances = allowances;
  }

  get count(): number {
    return this.#kinds.length;
  }

  add(row: Data, kind: Data): void {
    const { names, values } = fieldsOf(row);
    if (!ROW_KINDS.includes(kind as RowKind)) {
      throw new Misuse(`the kind of a change is '+I', '-U', '+U' or '-D', and not "${showData(kind)}"`);
    }
    this.#allowances.rows.spend(1);
    this.#allowances.outputBytes.spend(bytesOf(row));
    // A row that is refused must leave nothing behind, since the operator may catch that.
    const cells = names.map((name, index) => this.#checked(name, cellOf(name, values[index])));
    const position = this.#kinds.push(kind as RowKind) - 1;
    if (this.#last?.names !== names) this.#last = { names, columns: [] };
    const { columns } = this.#last;
    for (let index = 0; index < names.length; index++) {
      if (index === columns.length) columns.push(this.#columnFor(names[index] as string, position));
      const column = columns[index];
      if (column) column.cells[position] = cells[index];
    }
  }

  /**
   * An operator's columns are those that it emits: the declared ones, less any that a row lacks, with the type of
   * any value that does not fit, and then any others. The checks then name the misfit just as they do for SQL.
   */
  layOut(): { columns: Column[]; changes: Change[] } {
    const columns: Column[] = [];
    const changes = this.#kinds.map((kind) => ({ kind, row: [] as Value[] }));
    for (const { name, type: declared, cells: given } of this.#columns.values()) {
      if (declared && (given.length < changes.length || given.includes(undefined))) continue;
      const cells = changes.map((_, position) => given[position] ?? null);
      const fitted = declared && cells.map((cell) => toValue(cell, declared));
      const fits = fitted !== undefined && !fitted.includes(undefined);
      const type = declared && fits ? declared : typeHolding(cells, declared);
      const values = fits ? fitted : cells.map((cell) => toValue(cell, type));
      columns.push({ name, type });
      for (let position = 0; position < changes.length; position++)
        changes[position]?.row.push(values[position] ?? null);
    }
    return { columns, changes };
  }

  #columnFor(name: string, position: number): Found | undefined {
    const plain = name.toLowerCase();
    // Two names that differ only in case are a repeated column.
    const id = this.#columns.get(plain)?.cells[position] === undefined ? plain : `${name}\n`;
    if (this.#columns.size < this.#room && !this.#columns.has(id)) this.#columns.set(id, { name, cells: [] });
    return this.#columns.get(id);
  }

  /** A flat value that does not fit changes its column's type, but a nested one has no type of its own. */
  #checked(name: string, cell: Cell): Cell {
    if (!isNestedCell(cell)) return cell;
    const type = this.#columns.get(name.toLowerCase())?.type;
    if (type && toValue(cell, type) !== undefined) return cell;
    const what = Array.isArray(cell) ? 'an array' : 'an object';
    throw misfit(`${name} is ${what} that does not fit ${type ? typeName(type) : 'any of them'}`);
  }
}

function fieldsOf(row: Data): Fields {
  if (row instanceof Fields) return row;
  if (!(row instanceof Tagged && row.kind === 'Object')) {
    throw new Misuse('collect takes a row as an object, with one property for each output column');
  }
  const pairs = pairsOf(row.parts);
  return new Fields(
    pairs.map(([name]) => `${name}`),
    pairs.map(([, value]) => value),
  );
}

function cellOf(column: string, data: Data): Cell {
  if (typeof data !== 'object' || data === null) return data ?? null;
  const inner = (part: Data): Cell => cellOf(column, part);
  if (isList(data)) return data.map(inner);
  if (data instanceof Fields) return new Map(data.names.map((name, index) => [name, inner(data.values[index])]));
  const { kind, parts } = data;
  if (kind === 'bigint') return BigInt(`${parts[0]}`);
  if (kind === 'Date' && Number.isFinite(parts[0])) return new Date(parts[0] as number);
  if (kind === 'Map' || kind === 'Object')
    return new Map(pairsOf(parts).map(([key, item]) => [inner(key), inner(item)]));
  throw misfit(`${column} is ${kind === 'Date' ? 'an invalid Date' : 'an object'}, which no column can hold`);
}

function misfit(problem: string): Misuse {
  return new Misuse(`the row does not fit the output columns: ${problem}`);
}
