import { InvalidSubmission, type Place, unsupported } from '../model/errors.ts';
import { parseDuration } from '../model/time.ts';

/** What a submission's SET statements decide for one query. */
export interface QueryConfig {
  /** In milliseconds, and 0 is for ever. */
  readonly ttl: number;
  readonly upsertMaterialize: 'auto' | 'none' | 'force';
  /** Every SET in force, as it was written. */
  readonly written: Readonly<Record<string, string>>;
}

/** The configuration of an operator, or of one input of a join, that a STATE_TTL hint may name. */
export function hinted(config: QueryConfig, ttl: number | undefined): QueryConfig {
  return ttl === undefined ? config : { ...config, ttl };
}

const TTL = 'table.exec.state.ttl';
const MATERIALIZE = 'table.exec.sink.upsert-materialize';

/**
 * The settings that can change what a query emits, each with the values at which it does not. The first match counts.
 * Every other key is accepted and changes nothing, as an unknown key does on Flink.
 */
const NEUTRAL_VALUES: readonly (readonly [RegExp, RegExp])[] = [
  [/^execution\.runtime-mode$/, /^streaming$/i],
  [/^table\.local-time-zone$/, /^(UTC|GMT|Etc\/UTC|Z|default)$/],
  [/^table\.sql-dialect$/, /^default$/i],
  [/^table\.exec\.source\.idle-timeout$/, /^0\s*[a-z]*$/i],
  [/^table\.exec\.sink\.not-null-enforcer$/, /^error$/i],
  [/^table\.exec\.sink\.type-length-enforcer$/, /^ignore$/i],
  [/^table\.exec\.legacy-cast-behaviour$/, /^disabled$/i],
  [
    /^table\.exec\.(mini-batch\.enabled|emit\..*\.enabled|source\.cdc-events-duplicate|async-state\.enabled)$/,
    /^false$/i,
  ],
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
    if (key === TTL && parseDuration(value) === undefined) {
      throw new InvalidSubmission(
        'setting',
        `'${value}' is no duration. Write a whole number and a unit: '90 s', '10 min', '2 h' or '1 d'.`,
        place,
      );
    }
    if (key === MATERIALIZE && !/^(auto|none|force)$/i.test(value)) {
      throw new InvalidSubmission('setting', `'${key}' is AUTO, NONE or FORCE.`, place);
    }
    this.#values.set(key, value);
  }

  reset(key: string | undefined): void {
    if (key === undefined) this.#values.clear();
    else this.#values.delete(key);
  }

  get config(): QueryConfig {
    const materialize = this.#values.get(MATERIALIZE)?.toLowerCase();
    return {
      ttl: parseDuration(this.#values.get(TTL) ?? '0') ?? 0,
      upsertMaterialize: materialize === 'none' || materialize === 'force' ? materialize : 'auto',
      written: Object.fromEntries(this.#values),
    };
  }
}
