import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import type { Table } from '../../model/table.ts';
import { withScanOptions } from '../bind/hints.ts';
import { bindQuery } from '../bind/query.ts';
import { type Environment, isDefaultDatabase } from '../bind/scope.ts';
import type { Relation } from '../logical/relation.ts';
import type { CreateTable, CreateView, Name } from '../syntax/ast.ts';
import type { SinkTable } from './created-as.ts';
import { withQueryColumns } from './created-as.ts';
import { defineDeclaredTable } from './definition.ts';
import { checkRepeatedDeclaration, declaredTable, specTable, type TableReader } from './input-tables.ts';
import { bindView } from './view.ts';

interface Entry {
  readonly read: TableReader;
  /** Set for a table that is no input of the exercise, and so can be a sink. */
  readonly sink?: SinkTable;
}

/** The exercise's tables, and the tables and views that the submission has declared so far. */
export class Catalog {
  readonly environment: Environment;
  readonly #inputs: readonly Table[];
  readonly #entries = new Map<string, Entry>();
  readonly #temporary = new Map<string, Entry>();

  constructor(inputs: readonly Table[]) {
    this.#inputs = inputs;
    for (const table of inputs) {
      if (!table.declaredByStudent) this.#entries.set(table.name, { read: specTable(table) });
    }
    this.environment = { bindQuery, resolve: (path, place): Relation => this.#find(path, place).read(place) };
  }

  createTable(statement: CreateTable): void {
    const { text: name } = statement.name;
    const input = this.#inputs.find((table) => table.name === name);
    if (input && statement.as) {
      const message = `${name} is an input, and cannot be written to. Give the new table another name.`;
      throw new InvalidSubmission('unknown-sink', message, statement.name.place);
    }
    const withOptions = (read: TableReader): Entry => ({
      read: (place) => withScanOptions(read(place), statement.options),
    });
    if (input?.declaredByStudent) {
      this.#add(statement, withOptions(declaredTable(input, statement)));
    } else if (input) {
      checkRepeatedDeclaration(input, statement);
      this.#entries.set(name, withOptions(specTable(input)));
    } else {
      const sink = withQueryColumns(statement, this.environment);
      defineDeclaredTable(sink);
      const read = (place: Place): never => {
        const message = `No events reach ${name}, since it is no input of this exercise. ${suggest(name, this.#inputNames())}`;
        throw new InvalidSubmission('unknown-table', message, place);
      };
      this.#add(statement, { read, sink });
    }
  }

  createView(statement: CreateView): void {
    this.#add(statement, { read: bindView(statement, this.environment) });
  }

  drop({ text, place }: Name, { temporary, ifExists }: { temporary: boolean; ifExists: boolean }): void {
    if ((temporary ? this.#temporary : this.#entries).delete(text) || ifExists) return;
    throw new InvalidSubmission(
      'unknown-table',
      `There is no ${text} to drop. Remove the statement, or add IF EXISTS.`,
      place,
    );
  }

  sink(path: readonly string[], place: Place): SinkTable {
    const name = path.at(-1) ?? '';
    const declared = this.#lookUp(name)?.sink;
    if (declared) return declared;
    const problem = this.#lookUp(name)
      ? `${name} is an input or a view, and cannot be written to.`
      : `There is no table ${name}.`;
    throw new InvalidSubmission(
      'unknown-sink',
      `${problem} Declare the sink with CREATE TABLE before the INSERT.`,
      place,
    );
  }

  #add({ name, temporary, ifNotExists }: CreateTable | CreateView, entry: Entry): void {
    const entries = temporary ? this.#temporary : this.#entries;
    if (!entries.has(name.text)) entries.set(name.text, entry);
    else if (!ifNotExists)
      throw new InvalidSubmission('duplicate-table', `${name.text} exists already. Choose another name.`, name.place);
  }

  #lookUp(name: string): Entry | undefined {
    return this.#temporary.get(name) ?? this.#entries.get(name);
  }

  #find(path: readonly string[], place: Place): Entry {
    const name = path.at(-1) ?? '';
    const entry = isDefaultDatabase(path.slice(0, -1)) ? this.#lookUp(name) : undefined;
    if (entry) return entry;
    if (this.#inputs.some((table) => table.name === name && table.declaredByStudent) && !this.#lookUp(name)) {
      const message = `In this exercise you declare ${name} yourself. Put its CREATE TABLE, and a semicolon, before the query.`;
      throw new InvalidSubmission('table-not-declared', message, place);
    }
    const names = [...new Set([...this.#inputNames(), ...this.#entries.keys(), ...this.#temporary.keys()])];
    throw new InvalidSubmission(
      'unknown-table',
      `There is no table or view ${path.join('.')}. ${suggest(name, names)}`,
      place,
    );
  }

  #inputNames(): string[] {
    return this.#inputs.map(({ name }) => name);
  }
}
