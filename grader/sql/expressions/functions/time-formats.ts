import { unsupported } from '../../../model/errors.ts';
import { DAY, SECOND, type Timestamp } from '../../../model/time.ts';
import {
  BIGINT,
  type DataType,
  DOUBLE,
  dataType,
  isFloating,
  isText,
  STRING,
  TIMESTAMP,
} from '../../../model/types.ts';
import { quoted, runtimeError } from '../failures.ts';
import { inCalendar, isInCalendar, midnight } from '../values/calendar.ts';
import { converter } from '../values/convert.ts';
import { dateFormatter } from '../values/date-format.ts';
import { dateParser, type ParsedTime } from '../values/date-parse.ts';
import type { Dialect } from '../values/date-pattern.ts';
import { clockTime, fractionToMillis, parseDate } from '../values/time-text.ts';
import { toEarlierInstant, toInstant, toLocal, UTC, type Zone, zoneNamed } from '../values/time-zones.ts';
import {
  type Family,
  lastResult,
  nullable,
  type Operation,
  ownType,
  prepared,
  typeAt,
  zoneFor,
  zoneOf,
} from './definition.ts';

const DEFAULT_PATTERN = 'yyyy-MM-dd HH:mm:ss';

/** What UNIX_TIMESTAMP gives for a text that it cannot read. */
const UNREADABLE = -(2n ** 63n);

/** Builds each pattern once. One that Java refuses fails the job. */
function byPattern<T>(
  build: (pattern: string, dialect: Dialect) => T | undefined,
  dialect: Dialect,
): (pattern: string) => T {
  return lastResult((pattern) => {
    const built = build(pattern, dialect);
    if (built) return built;
    throw runtimeError(
      `${quoted(pattern)} is no valid date pattern`,
      `Flink uses Java's letters, as in '${DEFAULT_PATTERN}'; other letters go between doubled quotes.`,
    );
  });
}

/** Where a text does not fit its pattern, TO_TIMESTAMP still reads the JDBC form. */
function parseJdbc(text: string): number | null {
  const match = /^(\d{4})-(\d\d?)-(\d\d?)(?: (\d+):(\d+):(\d+)(?:\.(\d{1,9}))?)?$/.exec(text.trim());
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] =
    match?.slice(1, 7).map((n) => Number(n ?? 0)) ?? [];
  if (month < 1 || month > 12 || day < 1 || day > 31) return null;
  return inCalendar(midnight(year, month, day) + clockTime(hour, minute, second) + fractionToMillis(match?.[7] ?? ''));
}

function timestampParser(): (text: string, pattern?: string) => number | null {
  const parserOf = lastResult((pattern) => dateParser(pattern, 'modern'));
  return (text, pattern = DEFAULT_PATTERN) => {
    const parse = parserOf(pattern);
    return parse ? (parse(text)?.local ?? parseJdbc(text)) : null;
  };
}

/** It reads UTC unless told, whatever the query's own zone is. */
function instantParser(): Operation {
  const [parse, cast] = [timestampParser(), converter(STRING, TIMESTAMP)];
  const zoneCalled = lastResult((name) => zoneNamed(name.replace(/^(UTC)?(?=[+-])|^Z$/, 'GMT')));
  return (text: string, pattern?: string, zone: string = 'UTC') => {
    if (pattern === undefined) return cast(text);
    const local = parse(text, pattern);
    return local === null ? null : toEarlierInstant(local, zoneCalled(zone));
  };
}

/** Java's older classes read an offset only behind GMT, and take any other for UTC, as they do what is no name. */
function legacyZone(name: string): Zone {
  return /^(UTC[+-]|(?![A-Z]))/.test(name) ? UTC : zoneNamed(name);
}

function instantOf({ local, offset }: ParsedTime, zone: Zone = UTC): number {
  return offset === undefined ? toInstant(inCalendar(local), zone) : inCalendar(local - offset);
}

/** Only a FLOAT or a DOUBLE keeps its fraction of a second. */
function fromEpoch(type: DataType): Operation {
  const amountOf = converter(type, isFloating(type) ? DOUBLE : BIGINT);
  return (epoch: number | bigint, precision: number = 3) => {
    if (precision !== 0 && precision !== 3) {
      throw runtimeError(
        `TO_TIMESTAMP_LTZ is given the precision ${precision}`,
        'Use 0 for seconds or 3 for milliseconds.',
      );
    }
    const time = Math.trunc(Number(amountOf(epoch)) * (precision === 0 ? SECOND : 1)) + 0;
    return isInCalendar(time) ? time : null;
  };
}

const unixTimestamp = prepared('text?, text?', BIGINT, (call) => {
  const [parserOf, zone] = [byPattern(dateParser, 'legacy'), zoneOf(call)];
  return (text: string, pattern: string = DEFAULT_PATTERN) => {
    const time = parserOf(pattern)(text);
    return time === undefined ? UNREADABLE : BigInt(Math.trunc(instantOf(time, zone) / SECOND));
  };
});

export const timeFormats: Family = {
  DATE_FORMAT: nullable(
    prepared('timestamp, text | text, text', STRING, (call) => {
      const [ofText, zone] = [isText(ownType(call.args)), zoneFor(call, ownType(call.args))];
      const formatterOf = byPattern(dateFormatter, ofText ? 'legacy' : 'modern');
      if (!ofText) return (time: Timestamp, pattern: string) => formatterOf(pattern)(toLocal(time, zone));
      const parse = byPattern(dateParser, 'legacy')(DEFAULT_PATTERN);
      return (text: string, pattern: string) => {
        const [format, time] = [formatterOf(pattern), parse(text)];
        return time === undefined ? null : format(time.local);
      };
    }),
  ),
  TO_TIMESTAMP: nullable(prepared('text, text?', TIMESTAMP, timestampParser)),
  TO_TIMESTAMP_LTZ: nullable(
    prepared('number, integer? | text, text?, text?', dataType('TIMESTAMP_LTZ', 3), ({ args }) =>
      isText(typeAt(args, 0)) ? instantParser() : fromEpoch(typeAt(args, 0)),
    ),
  ),
  TO_DATE: nullable(
    prepared('text, text?', dataType('DATE'), () => {
      const parserOf = byPattern(dateParser, 'legacy');
      return (text: string, pattern?: string) => {
        if (pattern === undefined) return parseDate(text) ?? null;
        const time = parserOf(pattern)(text);
        if (time === undefined) throw unsupported(`TO_DATE of ${quoted(text)}, which does not fit its pattern`);
        return Math.floor(instantOf(time) / DAY);
      };
    }),
  ),
  FROM_UNIXTIME: nullable(
    prepared('bigint, text?', STRING, (call) => {
      const [formatterOf, zone] = [byPattern(dateFormatter, 'legacy'), zoneOf(call)];
      return (seconds: bigint, pattern: string = DEFAULT_PATTERN) => {
        const instant = inCalendar(Number(seconds) * SECOND);
        return formatterOf(pattern)(instant + zone(instant), zone(instant), call.zone);
      };
    }),
  ),
  CONVERT_TZ: nullable(
    prepared('text, text, text', STRING, () => {
      const parse = byPattern(dateParser, 'legacy')(DEFAULT_PATTERN);
      const format = byPattern(dateFormatter, 'legacy')(DEFAULT_PATTERN);
      const [sourceOf, targetOf] = [lastResult(legacyZone), lastResult(legacyZone)];
      return (text: string, from: string, to: string) => {
        const local = parse(text);
        if (local === undefined) return null;
        const instant = instantOf(local, sourceOf(from));
        return format(instant + targetOf(to)(instant));
      };
    }),
  ),
  UNIX_TIMESTAMP: {
    ...unixTimestamp,
    readsClock: true,
    compile: (call, args) =>
      args.length > 0
        ? unixTimestamp.compile(call, args)
        : (_, clock) => BigInt(Math.floor(clock.processingTime / SECOND)),
  },
};
