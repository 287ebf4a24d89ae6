import { at } from '../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../model/errors.ts';
import { parseDuration } from '../model/time.ts';
import { isRegion } from './expressions/values/time-zones.ts';

/** What a submission's SET statements decide for one query. */
export interface QueryConfig {
  /** In milliseconds, and 0 is for ever. */
  readonly ttl: number;
  readonly upsertMaterialize: string;
  /** Whether a sink leaves out a row that breaks NOT NULL. */
  readonly dropsNulls: boolean;
  /** Whether a retract source may repeat its changes, and so must be normalized. */
  readonly cdcDuplicates: boolean;
  /** A name for `zoneNamed`. */
  readonly timeZone: string;
  /** How long a table may be silent before the others' watermarks go on without it. 0 is for ever. */
  readonly idleTimeout: number;
  /** A batch ends with its event, or once it has `size` rows. A watermark is sent only once in each `latency`. */
  readonly miniBatch: { readonly latency: number; readonly size: number } | undefined;
  /** Every SET in force, as it was written. */
  readonly written: Readonly<Record<string, string>>;
}

/** The configuration of an operator, or of one input of a join, that a STATE_TTL hint may name. */
export function hinted(config: QueryConfig, ttl: number | undefined): QueryConfig {
  return ttl === undefined ? config : { ...config, ttl };
}

/** A setting that the engine follows. */
interface Setting<T> {
  readonly key: string;
  readonly byDefault: string;
  /** Undefined for a value that Flink refuses. */
  readonly read: (value: string) => T | undefined;
  readonly expected: string;
}

function duration(key: string): Setting<number> {
  const expected = "a whole number and a unit: '90 s', '10 min', '2 h' or '1 d'";
  return { key, byDefault: '0', read: parseDuration, expected };
}

/** The first is the default. */
function oneOf(key: string, ...choices: readonly string[]): Setting<string> {
  const read = (value: string): string | undefined => choices.find((choice) => choice === value.toLowerCase());
  return { key, byDefault: at(choices, 0), read, expected: choices.map((choice) => `'${choice}'`).join(' or ') };
}

const FOLLOWED = {
  ttl: duration('table.exec.state.ttl'),
  materialize: oneOf('table.exec.sink.upsert-materialize', 'auto', 'none', 'force'),
  notNull: oneOf('table.exec.sink.not-null-enforcer', 'error', 'drop'),
  duplicates: oneOf('table.exec.source.cdc-events-duplicate', 'false', 'true'),
  idleTimeout: duration('table.exec.source.idle-timeout'),
  miniBatch: oneOf('table.exec.mini-batch.enabled', 'false', 'true'),
  latency: duration('table.exec.mini-batch.allow-latency'),
  size: {
    key: 'table.exec.mini-batch.size',
    byDefault: '-1',
    read: (value: string) => (/^-?\d+$/.test(value) ? Number(value) : undefined),
    expected: 'a whole number',
  },
  timeZone: {
    key: 'table.local-time-zone',
    byDefault: 'UTC',
    read: sessionZone,
    expected: "a region such as 'Europe/Berlin', or an offset such as 'GMT+08:00'",
  },
};

/**
 * The other settings that can change what a query emits, each with the values at which it does not. The first match counts.
 * Every other key is accepted and changes nothing, as an unknown key does on Flink.
 */
const NEUTRAL_VALUES: readonly (readonly [RegExp, RegExp])[] = [
  [/^execution\.runtime-mode$/, /^streaming$/i],
  [/^table\.sql-dialect$/, /^default$/i],
  [/^table\.exec\.deduplicate\.mini-batch\.compact-changes-enabled$/, /^false$/i],
  [/^table\.exec\.sink\.type-length-enforcer$/, /^ignore$/i],
  [/^table\.exec\.legacy-cast-behaviour$/, /^disabled$/i],
  [/^table\.exec\.(emit\..*\.enabled|async-state\.enabled)$/, /^false$/i],
  [/^table\.optimizer\.(join-reorder-enabled|multi-join\.enabled|distinct-agg\.split\.enabled)$/, /^false$/i],
  [/^table\.exec\.deduplicate\.insert-update-after-sensitive-enabled$/, /^true$/i],
  [/^table\.exec\.(emit\.allow-lateness|interval-join\.min-cleanup-interval)$/, /^0\s*[a-z]*$/i],
  [/^table\.exec\.unbounded-over\.version$/, /^2$/],
  [/^table\.optimizer\.non-deterministic-update\.strategy$/, /^ignore$/i],
];

/** The submission's SET statements so far. */
export class Settings {
  readonly #values = new Map<string, string>();

  set(key: string, value: string, place: Place): void {
    const neutral = NEUTRAL_VALUES.find(([pattern]) => pattern.test(key))?.[1];
    if (neutral && !neutral.test(value.trim())) throw unsupported(`SET '${key}' = '${value}'`, place);
    const setting = Object.values(FOLLOWED).find((each) => each.key === key);
    if (setting && setting.read(value) === undefined)
      throw new InvalidSubmission('setting', `'${key}' cannot be '${value}'. Write ${setting.expected}.`, place);
    this.#values.set(key, value);
  }

  reset(key: string | undefined): void {
    if (key === undefined) this.#values.clear();
    else this.#values.delete(key);
  }

  get config(): QueryConfig {
    return {
      ttl: this.#get(FOLLOWED.ttl),
      upsertMaterialize: this.#get(FOLLOWED.materialize),
      dropsNulls: this.#get(FOLLOWED.notNull) === 'drop',
      cdcDuplicates: this.#get(FOLLOWED.duplicates) === 'true',
      timeZone: this.#get(FOLLOWED.timeZone),
      idleTimeout: this.#get(FOLLOWED.idleTimeout),
      miniBatch: this.#get(FOLLOWED.miniBatch) === 'true' ? this.#miniBatch() : undefined,
      written: Object.fromEntries(this.#values),
    };
  }

  #miniBatch(): QueryConfig['miniBatch'] {
    const [latency, size] = [this.#get(FOLLOWED.latency), this.#get(FOLLOWED.size)];
    if (latency > 0 && size > 0) return { latency, size };
    const message = `Mini-batch needs both its limits. Also set '${FOLLOWED.latency.key}' to a time such as '5 s', and '${FOLLOWED.size.key}' to a number such as '5000'.`;
    throw new InvalidSubmission('setting', message);
  }

  /** `set` has refused whatever cannot be read. */
  #get<T>({ key, byDefault, read }: Setting<T>): T {
    return read(this.#values.get(key) ?? byDefault) as T;
  }
}

/** Flink takes only the names that Java's old and new time classes read alike, so neither `UTC+8` nor `PST`. */
function sessionZone(name: string): string | undefined {
  if (/^(UTC|GMT|Etc\/(UTC|GMT)|default)$/.test(name)) return 'UTC';
  if (/^GMT[+-](0?\d|1[0-8])(:[0-5]\d)?$/.test(name)) return name;
  return isRegion(name) ? name : undefined;
}
