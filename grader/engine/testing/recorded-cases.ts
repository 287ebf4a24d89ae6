import { readdirSync, readFileSync } from 'node:fs';
import { parseRecordings, type RecordedOutput, type Recording, recordedOutput } from '../../differential/recording.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { JsonValue } from '../../model/format.ts';
import { replaySql } from './replay-sql.ts';

const FIXTURES = new URL('../fixtures/', import.meta.url);

export function recordedCases(): Recording[] {
  return readdirSync(FIXTURES).flatMap((file) => parseRecordings(readFileSync(new URL(file, FIXTURES), 'utf8')));
}

/** What Flink did, as lines to compare. */
export function flinkOutcome({ refused, outputs, compare }: Recording): string[] {
  return refused
    ? [`refused as ${refused.code}`]
    : Object.values(outputs).flatMap((output) => linesOf(output, compare));
}

/** What the reference engine does, in the same form. A refusal that Flink does not share is thrown. */
export async function referenceOutcome(recording: Recording): Promise<string[]> {
  try {
    const sinks = recording.refused ? [''] : Object.keys(recording.outputs);
    const traces = await Promise.all(sinks.map((sinkTable) => replaySql({ ...recording, sinkTable })));
    return traces.flatMap((trace) => linesOf(recordedOutput(trace), recording.compare));
  } catch (error) {
    if (error instanceof InvalidSubmission && recording.refused) return [`refused as ${error.code}`];
    throw error;
  }
}

function linesOf({ mode, columns, changelog }: RecordedOutput, compare: string): string[] {
  const schema = columns.map(
    ({ name, type }) => `${name} ${type.replace(/\b(VAR)?CHAR\(\d+\)/g, 'STRING').replace(/ NOT NULL|[ `]/g, '')}`,
  );
  const floating = columns.map(({ type }) => /^(DOUBLE|FLOAT)/.test(type));
  const byKey = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
  const text = (row: readonly JsonValue[]): string =>
    JSON.stringify(
      row.map((value, i) => (value !== null && floating[i] ? Number(value).toPrecision(10) : value)),
      byKey,
    );

  let lines = changelog.map(({ event, kind, row }) => `event ${String(event).padStart(3, '0')} ${kind} ${text(row)}`);
  if (compare === 'folded') {
    const counts = new Map<string, number>();
    for (const { kind, row } of changelog)
      counts.set(text(row), (counts.get(text(row)) ?? 0) + (kind[0] === '+' ? 1 : -1));
    lines = [...counts].filter(([, count]) => count !== 0).map(([row, count]) => `${count} x ${row}`);
  }
  return [mode, schema.join(', '), ...(compare === 'in-order' ? lines : lines.sort())];
}
