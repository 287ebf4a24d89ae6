// Reads the values of a predicted row.
import type { Scenario } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import { InvalidSubmission } from '../model/errors.ts';
import { type JsonValue, rowToJson } from '../model/format.ts';
import { parseTime } from '../model/parse-time.ts';
import { parseValue } from '../model/parse-value.ts';
import type { Table } from '../model/table.ts';
import { type Column, type DataType, isTimestamp, typeName } from '../model/types.ts';
import type { Row, Value } from '../model/values.ts';
import type { WrittenCell, WrittenChange } from './changes.ts';

const NULL = /^(null|<null>|\(null\))$/i;

const DATE_OF_TIME = /^\d{4}-\d\d-\d\d(?= \d\d:\d\d:\d\d)/;

/** A scenario's own values settle what a short or careless spelling means. */
export class RowReader {
  readonly #columns: readonly Column[];
  readonly #texts: readonly string[];
  /** Set where all the scenario's times fall on one day, which the reports then leave out. */
  readonly #day: string | undefined;

  constructor(columns: readonly Column[], tables: readonly Table[], { events }: Scenario) {
    const values = events.flatMap((event): JsonValue[] =>
      event.type === 'row' ? rowToJson(event.row, tables.find(({ name }) => name === event.table)?.columns ?? []) : [],
    );
    this.#columns = columns;
    this.#texts = [...new Set(values.filter((value) => typeof value === 'string'))];
    const days = new Set(this.#texts.flatMap((text) => DATE_OF_TIME.exec(text) ?? []));
    this.#day = days.size === 1 ? [...days].join() : undefined;
  }

  read({ cells, start }: WrittenChange, line: number): Row {
    if (cells.length !== this.#columns.length) {
      const names = this.#columns.map(({ name }) => name).join(', ');
      const message = `A row has one value for each of (${names}), in that order, and this one has ${cells.length}. Put commas between them.`;
      throw new InvalidSubmission('wrong-number-of-values', message, { line, column: start + 1 });
    }
    return this.#columns.map(({ name, type }, index) => {
      const cell = at(cells, index);
      const value = this.#value(cell, type);
      if (value !== undefined) return value;
      const example = isTimestamp(type) ? ', as in 2024-03-01 09:30:00' : '';
      const message = `${name} has the type ${typeName(type)}${example}, and "${cell.text.slice(0, 60)}" is not such a value.`;
      throw new InvalidSubmission('unreadable-value', message, { line, column: cell.offset + 1 });
    });
  }

  #value({ text, quoted }: WrittenCell, type: DataType): Value | undefined {
    if (!quoted && NULL.test(text)) return null;
    const needsDay = isTimestamp(type) && this.#day !== undefined && parseTime(text) !== undefined;
    if (needsDay) return parseValue(`${this.#day} ${text}`, type);
    // Letter case counts only where the input has the word in more than one.
    const [alike, ...others] = this.#texts.filter((known) => known.toLowerCase() === text.toLowerCase());
    return parseValue(alike !== undefined && others.length === 0 && !quoted ? alike : text, type);
  }
}
