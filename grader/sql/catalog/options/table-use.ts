import { InvalidSubmission, type Place } from '../../../model/errors.ts';
import { nearest } from '../../../model/nearest.ts';
import type { Column } from '../../../model/types.ts';
import { allOf } from '../../../model/words.ts';
import type { CreateTable, Hint } from '../../syntax/ast.ts';
import type { OptionTypes, ValueType } from './values.ts';

export type Role = 'source' | 'sink';

/** What a connector's factory asks of a table. */
export interface Connector {
  /** The options that this table may have, which depend on its formats. */
  options(use: TableUse): OptionTypes;
  /** Keys that begin so are handed to the client, unread. */
  readonly passesOn?: string;
  /** The fix for an option that people expect it to have. */
  readonly lacks?: Readonly<Record<string, string>>;
  /** The keys that a METADATA column can name. */
  metadata(use: TableUse): readonly string[];
  /** Its rules across options. Each option is by now known, and of its type. */
  check(use: TableUse): void;
}

/** One reading or writing of a declared table, with the options that hold there. */
export class TableUse {
  readonly table: CreateTable;
  readonly role: Role;
  readonly #options = new Map<string, { readonly value: string; readonly place: Place }>();

  /** An OPTIONS hint overrides the table's own options, as a later option does an earlier one. */
  constructor(table: CreateTable, role: Role, hints: readonly Hint[]) {
    this.table = table;
    this.role = role;
    const hinted = hints.flatMap(({ name, options, place }) =>
      name === 'OPTIONS' ? options.map((option) => ({ ...option, place })) : [],
    );
    for (const { key, value, place } of [...table.options, ...hinted]) {
      if (key !== undefined) this.#options.set(key, { value, place });
    }
  }

  get name(): string {
    return this.table.name.text;
  }

  get keys(): string[] {
    return [...this.#options.keys()];
  }

  /** Those that a record holds: neither computed nor METADATA. Unknown where they come from the query after AS. */
  get columns(): Column[] | undefined {
    if (this.table.as) return undefined;
    return this.table.columns.flatMap(({ name, definition }) =>
      definition.kind === 'stored' ? [{ name: name.text, type: definition.type }] : [],
    );
  }

  /** The METADATA columns that are read or written, each with its key. */
  get metadata(): { readonly key: string; readonly place: Place }[] {
    return this.table.columns.flatMap(({ name, definition }) =>
      definition.kind === 'metadata' && !(definition.virtual && this.role === 'sink')
        ? [{ key: definition.key ?? name.text, place: name.place }]
        : [],
    );
  }

  has(key: string): boolean {
    return this.#options.has(key);
  }

  get(key: string): string | undefined {
    return this.#options.get(key)?.value;
  }

  /** In any letter case, as Flink reads an enum or a boolean. */
  is(key: string, value: string): boolean {
    return this.get(key)?.toLowerCase() === value.toLowerCase();
  }

  /** That of the WITH clause, for an option that it lacks. */
  placeOf(key: string): Place {
    return (this.#options.get(key) ?? this.table.optionsSpan ?? this.table).place;
  }

  /** `what` says what the option is for, and `example` is a value for it. */
  need(key: string, what: string, example: string): string {
    const value = this.get(key);
    if (value !== undefined) return value;
    const slip = nearest(key, this.keys);
    const fix = slip ? `Did you mean that by '${slip}'?` : `Add '${key}' = '${example}'.`;
    throw new InvalidSubmission(
      'missing-option',
      `${this.name} needs '${key}', ${what}. ${fix}`,
      this.placeOf(slip ?? key),
    );
  }

  checkValue(key: string, type: ValueType): void {
    const value = this.get(key);
    const fix = value === undefined ? undefined : type(value);
    if (fix) throw new InvalidSubmission('option-value', `'${key}' cannot be '${value}'. ${fix}`, this.placeOf(key));
  }

  checkAtLeast(key: string, least: number): void {
    this.checkValue(key, (value) => (Number(value) < least ? `Write ${least} or more.` : undefined));
  }

  checkAllOrNone(...keys: string[]): void {
    const [given] = keys.filter((key) => this.has(key));
    const missing = keys.filter((key) => !this.has(key)).map((key) => `'${key}'`);
    if (given && missing.length > 0)
      this.refuse(given, `'${given}' needs ${allOf(missing)} beside it. Give all or none.`);
  }

  /** For an option that does not go with the others, or with the columns. */
  refuse(key: string, message: string): never {
    throw new InvalidSubmission('conflicting-options', message, this.placeOf(key));
  }
}
