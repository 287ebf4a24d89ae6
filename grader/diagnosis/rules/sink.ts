// A result that is written to no table, or to one that cannot hold it.
import { showRow } from '../../checks/show.ts';
import { allOf } from '../../model/words.ts';
import { differenceOf } from '../difference.ts';
import type { Diagnosis, Failure } from '../rule.ts';

export function noSink({ spec, trace }: Failure): Diagnosis | undefined {
  if (!spec.output.sink || trace.sink) return undefined;
  const message =
    'A bare SELECT shows its changelog only to whoever ran it. Nothing reaches a topic without an INSERT INTO, even if its table is declared.';
  return { code: 'no-sink', message };
}

export function plainTopic(failure: Failure): Diagnosis | undefined {
  const { spec, trace } = failure;
  if (!spec.output.sink?.primaryKey || !trace.sink || trace.sink.upsert) return undefined;
  const stale = differenceOf(failure)?.extra.slice(0, 4).map(showRow) ?? [];
  if (stale.length === 0) return undefined;
  const message = `On a plain topic no record replaces another, so ${trace.sink.table} still holds ${allOf(stale)} beside the rows that are current.`;
  return { code: 'plain-topic', message };
}

export function keyIsNotTheGrain({ spec, trace, check }: Failure): Diagnosis | undefined {
  const [grain, key] = [spec.output.sink?.primaryKey, trace.sink?.upsert && trace.sink.primaryKey];
  if (!grain || !key) return undefined;
  const lacking = (a: readonly string[], b: readonly string[]): string[] =>
    a.filter((name) => !b.some((other) => other.toLowerCase() === name.toLowerCase()));
  const [absent, surplus] = [lacking(grain, key), lacking(key, grain)];
  // A key under another name is a matter of columns, which the convergence check explains.
  if (
    lacking(
      grain,
      trace.columns.map(({ name }) => name),
    ).length > 0
  )
    return undefined;
  const code = 'sink-key-is-not-the-grain';
  if (absent.length > 0) {
    const message = `The sink keeps one row for each value of (${key.join(', ')}). Two rows that differ only in ${allOf(absent)} then share a key, and the later overwrites the earlier.`;
    return { code, message };
  }
  // A key that is too wide still compacts to the right rows.
  if (surplus.length === 0 || check !== 'changelog') return undefined;
  const message = `The sink's key includes ${allOf(surplus)}, which changes. So a new value does not replace the old one: it goes under a new key, and the old key needs a tombstone. A reader cannot look a row up by ${allOf(grain)}.`;
  return { code, message };
}
