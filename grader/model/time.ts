export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|millis?|milliseconds?)?$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|min|minutes?)$/, MINUTE],
  [/^(h|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
];

const ISO_DURATION = /^P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d*)?)S)?)?$/i;

/** Reads a duration as Flink does (`5s`, `10min`, `2 h`, `1d`, `PT1H30M`), in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const iso = ISO_DURATION.exec(text.trim());
  if (iso)
    return [DAY, HOUR, MINUTE, SECOND].reduce((sum, size, i) => sum + Math.round(Number(iso[i + 1] ?? 0) * size), 0);
  const [, amount, label = ''] = /^(\d+)\s*([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const unit = UNITS.find(([pattern]) => pattern.test(label));
  return amount && unit ? Number(amount) * unit[1] : undefined;
}

/** In the largest unit that divides it. */
export function formatDuration(milliseconds: number): string {
  if (milliseconds === 0) return '0s';
  for (const [label, size] of Object.entries({ d: DAY, h: HOUR, min: MINUTE, s: SECOND })) {
    if (milliseconds % size === 0) return `${milliseconds / size}${label}`;
  }
  return `${milliseconds}ms`;
}

/** A number of milliseconds since 1970 or, only where that would not be whole, a bigint of nanoseconds. */
export type Timestamp = number | bigint;

export const NANOS_PER_MILLI = 1_000_000;

const MILLI = BigInt(NANOS_PER_MILLI);

/** `nanos` is what follows the millisecond, from 0 to 999,999. */
export function timestampOf(milliseconds: number, nanos: number): Timestamp {
  return nanos === 0 ? milliseconds : BigInt(milliseconds) * MILLI + BigInt(nanos);
}

export function fromNanos(nanoseconds: bigint): Timestamp {
  return nanoseconds % MILLI === 0n ? Number(nanoseconds / MILLI) : nanoseconds;
}

/** Rounded down. */
export function millisOf(time: Timestamp): number {
  return typeof time === 'number' ? time : Number((time - BigInt(nanosOf(time))) / MILLI);
}

/** What follows the millisecond. */
export function nanosOf(time: Timestamp): number {
  return typeof time === 'number' ? 0 : Number(((time % MILLI) + MILLI) % MILLI);
}

/** Changes the milliseconds, and keeps what follows them. */
export function withMillis(time: Timestamp, change: (milliseconds: number) => number): Timestamp {
  return timestampOf(change(millisOf(time)), nanosOf(time));
}

/** Drops what is finer than a millisecond and than this many digits behind the second. */
export function withNanosTo(precision: number, time: Timestamp): Timestamp {
  const nanos = nanosOf(time);
  return timestampOf(millisOf(time), nanos - (nanos % 10 ** (9 - precision)));
}

/** `2024-03-01 09:30:00.000`, in UTC. A finer time has six or nine digits behind the second. */
export function formatTimestamp(time: Timestamp): string {
  const text = new Date(millisOf(time)).toISOString().replace('T', ' ').slice(0, -1);
  return typeof time === 'number' ? text : text + String(nanosOf(time)).padStart(6, '0').replace(/000$/, '');
}
