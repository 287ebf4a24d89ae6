// Reads an answer's constants as the things that they may measure.

import type { Submission } from '../../course/exercise.ts';
import { distinct } from '../../model/arrays.ts';
import { parseTimestamp } from '../../model/parse-time.ts';
import type { OperatorSummary } from '../../model/plan-summary.ts';
import { DAY, HOUR, MINUTE, parseDuration, SECOND } from '../../model/time.ts';
import type { Outline } from '../../model/trace.ts';
import { SEARCH_AIMS, SEARCH_TEXT_LENGTH } from '../limits.ts';
import { type Constant, constantsOf } from './constants.ts';
import { EARLIEST, LATEST, YEAR } from './time-probes.ts';
import { EVERY_COLUMN } from './value-probes.ts';
import { freeColumns, type World } from './world.ts';

export interface Aim {
  /** As a constants probe takes them: each in the columns that it stands beside, and each in any column. */
  readonly placed: readonly string[];
  readonly loose: readonly string[];
  readonly durations: readonly number[];
  readonly moments: readonly number[];
  /** Whole numbers that may bound a number of rows, and those that are compared with one. */
  readonly counts: readonly number[];
  readonly exactCounts: readonly number[];
  /** Whole numbers that may pick out one row in so many. */
  readonly periods: readonly number[];
  /** The first numbers that its casts cannot hold. */
  readonly overflows: readonly number[];
  /** Whether it takes a time apart into months, hours and so on. */
  readonly readsCalendar: boolean;
}

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/second|unix_timestamp|epoch/, SECOND],
  [/minute/, MINUTE],
  [/\bhours?\b/, HOUR],
  [/\bdays?\b/, DAY],
  [/week/, 7 * DAY],
  [/month/, 30 * DAY],
  [/year/, YEAR],
];

/** A count wraps around in a SMALLINT, and the rounding of an average adds up over many rows. */
const IMPLIED_COUNTS: readonly (readonly [RegExp, number])[] = [
  [/\bSMALLINT\b/i, 2 ** 15],
  [/\bAVG\b/i, 2500],
];

const CALENDAR = /\b(?:extract|date_format|dayof\w+|quarter|week|month|hour|minute|second)\s*\(|\bDate\b/i;

export async function aimOf(world: World, submission: Submission, outline: Outline): Promise<Aim> {
  const constants = [...(await constantsOf(submission, outline)), ...constantsOfBatch(world)];
  const numbers = constants.filter(({ kind, value }) => kind === 'number' && Number.isFinite(Number(value)));
  const whole = (near: RegExp): number[] =>
    numbers.flatMap(({ value, beside }) => (near.test(beside) && /^-?\d+$/.test(value) ? Math.abs(Number(value)) : []));
  const lengths = whole(/char|length|substr|slice|left|right|pad/).filter((n) => n <= SEARCH_TEXT_LENGTH);
  const names = distinct(freeColumns(world).map(({ name }) => name));
  const sql = submission.language === 'sql' ? submission.text : '';
  const casts = [...sql.matchAll(/\b(?:DECIMAL|DEC|NUMERIC)\s*\(\s*(\d+)\s*(?:,\s*(\d+))?/gi)];
  return {
    placed: distinct(
      constants.flatMap(({ kind, value, beside }) => {
        const words = beside.split(/[^\p{L}\p{N}_]+/u);
        return names.filter((name) => words.includes(name.toLowerCase())).map((name) => `${name}:${kind}:${value}`);
      }),
    ),
    loose: [
      ...distinct(constants.map(({ kind, value }) => `${EVERY_COLUMN}:${kind}:${value}`)),
      ...largest(lengths).map((length) => `${EVERY_COLUMN}:length:${length}`),
    ],
    durations: largest([...durationsOfPlan(outline.plan?.root), ...constants.flatMap((c) => durationsOf(c, !sql))]),
    moments: largest(constants.flatMap(momentsOf).filter((time) => EARLIEST + YEAR < time && time < LATEST)),
    counts: largest([...whole(/(?:)/), ...IMPLIED_COUNTS.flatMap(([word, count]) => (word.test(sql) ? count : []))]),
    exactCounts: largest(whole(/count|length|size|\bn\b|row_number/)),
    periods: largest(whole(/%|\bmod\b|[^&]&[^&]|==|[^=]>|</)),
    overflows: largest([
      ...casts.map(([, precision, scale = 0]) => 10 ** (Number(precision) - Number(scale))),
      ...(/\bAS\s+INT(?:EGER)?\b/i.test(sql) ? [2 ** 31] : []),
    ]),
    readsCalendar: CALENDAR.test(submission.text),
  };
}

/** One aim for all that several answers say. */
export function joinAims(first: Aim, others: readonly Aim[]): Aim {
  const all = [first, ...others];
  const each = <T>(read: (aim: Aim) => readonly T[]): T[] => distinct(all.flatMap(read));
  return {
    placed: each(({ placed }) => placed),
    loose: each(({ loose }) => loose),
    durations: each(({ durations }) => durations),
    moments: each(({ moments }) => moments),
    counts: first.counts,
    periods: first.periods,
    exactCounts: each(({ exactCounts }) => exactCounts),
    overflows: each(({ overflows }) => overflows),
    readsCalendar: all.some(({ readsCalendar }) => readsCalendar),
  };
}

/** An answer may be wrong about a constant that it never names. */
function constantsOfBatch({ model }: World): Constant[] {
  return model.comparisons.map(({ column, constant }) => ({
    kind: model.texts.includes(constant) ? 'text' : 'number',
    value: constant,
    beside: column,
  }));
}

function largest(numbers: readonly number[]): number[] {
  return distinct(numbers)
    .filter((number) => number !== 0 && Number.isFinite(number))
    .sort((a, b) => b - a)
    .slice(0, SEARCH_AIMS);
}

function durationsOf({ kind, value, beside }: Constant, inMilliseconds: boolean): number[] {
  if (kind === 'text') return /[a-z]/i.test(value) ? [parseDuration(value) ?? 0] : [];
  const number = Math.abs(Number(value));
  if (inMilliseconds) return number >= SECOND && Number.isInteger(number) ? [number] : [];
  return UNITS.filter(([unit]) => unit.test(beside)).map(([, size]) => Math.round(number * size));
}

function durationsOfPlan(operator: OperatorSummary | undefined): number[] {
  if (!operator) return [];
  const own = [
    'ttl' in operator ? operator.ttl : [],
    'bounds' in operator ? (operator.bounds ?? []) : [],
    'size' in operator ? operator.size : [],
  ];
  return [...own.flat().map(Math.abs), ...operator.inputs.flatMap(durationsOfPlan)];
}

function momentsOf({ kind, value, beside }: Constant): number[] {
  const year = /^(19|2\d)\d\d$/.test(value) && (kind === 'text' || /year|utc|date/.test(beside));
  if (year) return [0, 1].map((later) => Date.UTC(Number(value) + later, 0, 1));
  if (kind === 'text') return [parseTimestamp(value) ?? parseTimestamp(`${value}-01`) ?? 0];
  // As epoch seconds or milliseconds.
  const number = Number(value);
  if (!Number.isSafeInteger(number) || number < 1e9) return [];
  return number < 1e10 ? [number * SECOND] : number > 5e11 ? [number] : [];
}
