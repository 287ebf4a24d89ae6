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

/** `2024-03-01 09:30:00.000`, in UTC. */
export function formatTimestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace('T', ' ').slice(0, -1);
}
