// A prediction names a scenario, then lists its events by number, each with the changes that it causes.
import type { Scenario } from '../course/exercise.ts';
import type { Change } from '../model/change.ts';
import { InvalidSubmission } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Table } from '../model/table.ts';
import type { Column } from '../model/types.ts';
import { changesIn, type WrittenChange } from './changes.ts';
import { RowReader } from './rows.ts';

/** For each scenario, the changes by step: an event's number, or one more than the last for the end of input. */
export type Prediction = ReadonlyMap<Scenario, ReadonlyMap<number, readonly Change[]>>;

/** What there is to predict. */
export interface Question {
  readonly tables: readonly Table[];
  readonly scenarios: readonly Scenario[];
  readonly columns: readonly Column[];
}

const COMMENT = /(?:^|\s)(?:--|\/\/|#(?!\d)|[–—] (?![UD]\b))/gi;
const SCENARIO = /^\s*scenario\b[\s:]*(.*)/i;
const EVENT = /^[\s>]*(?:(?:event\s*|#)?(\d+)|(?:the |at )?end)\b/i;

/** What may stand around the changes on a line of their own, or for no change. */
const FILLER = /\b(?:and|then|nothing|none|no changes?)\b|[\s`*.,;:()>→•‐-―-]/gi;

export function readPrediction(text: string, question: Question): Prediction {
  const reader = new PredictionReader(question);
  for (const [index, line] of text.split('\n').entries()) reader.read(line, index + 1);
  return reader.prediction;
}

interface Section {
  readonly scenario: Scenario;
  readonly rows: RowReader;
  readonly steps: Map<number, Change[]>;
  /** Those of the event that was named last. */
  changes?: Change[];
}

class PredictionReader {
  readonly prediction = new Map<Scenario, Map<number, Change[]>>();
  readonly #question: Question;
  #section: Section | undefined;
  #line = 0;

  constructor(question: Question) {
    this.#question = question;
  }

  read(whole: string, number: number): void {
    this.#line = number;
    const [, name] = SCENARIO.exec(whole) ?? [];
    if (name !== undefined) {
      this.#open(this.#scenarioNamed(name));
      return;
    }
    const line = withoutComment(whole);
    const written = changesIn(line);
    const event = EVENT.exec(line);
    if (event) {
      this.#startEvent(event[1]);
      // The line repeats the event's own row, behind its table's name.
      const before = line.slice(event[0].length, written[0]?.start).toLowerCase().match(/\w+/g) ?? [];
      if (this.#question.tables.some(({ name }) => name.toLowerCase() === before.at(-1))) written.shift();
    } else if (outside(line, written).replace(FILLER, '') !== '') {
      const forms = 'A change is +I, -U, +U or -D and then its row in brackets, and a comment starts with --.';
      this.#refuse('unreadable-line', `This line is not an event, a change or a comment. ${forms}`);
    }
    for (const change of written) this.#add(change);
  }

  #scenarioNamed(written: string): Scenario {
    const { scenarios } = this.#question;
    const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
    const name = plain(withoutComment(written));
    const found = scenarios.find((scenario) => plain(scenario.name) === name) ?? scenarios[Number(name) - 1];
    const names = scenarios.map((scenario) => scenario.name);
    return found ?? this.#refuse('unknown-scenario', `There is no such scenario. ${suggest(written, names)}`);
  }

  #open(scenario: Scenario): Section {
    const { columns, tables } = this.#question;
    const steps = this.prediction.get(scenario) ?? new Map();
    this.prediction.set(scenario, steps);
    this.#section = { scenario, steps, rows: new RowReader(columns, tables, scenario) };
    return this.#section;
  }

  /** With no number, it is the end of input. */
  #startEvent(number: string | undefined): void {
    // The first scenario needs no heading.
    const section = this.#section ?? this.#open(this.#scenarioNamed('1'));
    const { name, events } = section.scenario;
    const step = number === undefined ? events.length + 1 : Number(number);
    if (number !== undefined && (step < 1 || step > events.length)) {
      this.#refuse('unknown-event', `The scenario "${name}" has the events 1 to ${events.length}, and then \`end\`.`);
    }
    if (section.steps.has(step)) {
      const fix = 'List each event once, and start each scenario with its line `Scenario "…"`.';
      this.#refuse('repeated-event', `This event of the scenario "${name}" is listed above already. ${fix}`);
    }
    section.changes = [];
    section.steps.set(step, section.changes);
  }

  #add(change: WrittenChange): void {
    const { changes, rows } = this.#section ?? {};
    if (!changes || !rows) {
      const fix = "Write it under the line of the event that causes it, which starts with the event's number.";
      this.#refuse('change-without-event', `This change belongs to no event. ${fix}`);
    }
    changes.push({ kind: change.kind, row: rows.read(change, this.#line) });
  }

  #refuse(code: string, message: string): never {
    throw new InvalidSubmission(code, message, { line: this.#line, column: 1 });
  }
}

/** Inside a row, a comment's mark is part of a value. */
function withoutComment(line: string): string {
  const rows = changesIn(line).filter(({ end }) => end <= line.length);
  const marks = [...line.matchAll(COMMENT)].map(({ index }) => index);
  let row = 0;
  for (const mark of marks) {
    while ((rows[row]?.end ?? Infinity) <= mark) row++;
    if (mark <= (rows[row]?.start ?? Infinity)) return line.slice(0, mark);
  }
  return line;
}

function outside(line: string, changes: readonly WrittenChange[]): string {
  return [...changes, undefined].map((change, index) => line.slice(changes[index - 1]?.end, change?.start)).join(' ');
}
