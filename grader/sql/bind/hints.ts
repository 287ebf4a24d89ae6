import { InvalidSubmission } from '../../model/errors.ts';
import { parseDuration } from '../../model/time.ts';
import type { Relation } from '../logical/relation.ts';
import { mapChildren } from '../logical/traverse.ts';
import type { Hint } from '../syntax/ast.ts';

/** A table as it is read under its options, or those of an OPTIONS hint. Only the idle timeout changes anything. */
export function withScanOptions(table: Relation, options: Hint['options']): Relation {
  const idleTimeout = parseDuration(options.findLast(({ key }) => key === 'scan.watermark.idle-timeout')?.value ?? '');
  if (idleTimeout === undefined) return table;
  const apply = (relation: Relation): Relation =>
    relation.kind === 'scan'
      ? { ...relation, source: { ...relation.source, idleTimeout } }
      : mapChildren(relation, apply);
  return apply(table);
}

/** The STATE_TTL hints of one SELECT. Its joins and aggregates ask for the TTL of each input, by name. */
export class TtlHints {
  readonly #hints: readonly Hint[];
  readonly #ttls = new Map<string, number>();
  readonly #inputs = new Set<string>();
  #asked = false;

  constructor(hints: readonly Hint[]) {
    this.#hints = hints.filter(({ name }) => name === 'STATE_TTL');
    for (const { options, place } of this.#hints) {
      const example = "Write it as STATE_TTL('table_or_alias' = '1h').";
      if (options.length === 0) throw new InvalidSubmission('ttl-hint', `STATE_TTL names no table. ${example}`, place);
      for (const { key, value } of options) {
        const ttl = parseDuration(value);
        if (key === undefined || ttl === undefined) {
          throw new InvalidSubmission(
            'ttl-hint',
            `STATE_TTL needs a duration for each table it names. ${example}`,
            place,
          );
        }
        if (!this.#ttls.has(key)) this.#ttls.set(key, ttl);
      }
    }
  }

  of(input: string | undefined): number | undefined {
    this.#asked = true;
    if (input === undefined) return undefined;
    this.#inputs.add(input);
    return this.#ttls.get(input);
  }

  /** As on Flink, a hint in a SELECT with no join or aggregate is ignored. */
  refuseUnmatched(): void {
    for (const { options, place } of this.#asked ? this.#hints : []) {
      const unmatched = options.find(({ key = '' }) => !this.#inputs.has(key));
      if (!unmatched) continue;
      throw new InvalidSubmission(
        'ttl-hint-table',
        `STATE_TTL names '${unmatched.key}', which is no input of a join or an aggregate in this SELECT. ` +
          `A table with an alias goes by its alias. The inputs are: ${[...this.#inputs].join(', ') || 'unnamed'}.`,
        place,
      );
    }
  }
}
