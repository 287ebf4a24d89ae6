// The first event that a prediction gets wrong. A rule explains that one, since the rest may only follow from it.
import { batchAnswer } from '../../batch/batch.ts';
import type { JsonChange, JsonRow } from '../../checks/finding.ts';
import { adds, type RowKind } from '../../model/change.ts';
import { rowToJson } from '../../model/format.ts';
import type { InputEvent } from '../../model/table.ts';
import type { Row } from '../../model/values.ts';
import type { Failure } from '../rule.ts';

export interface Slip {
  readonly event: number | 'end';
  readonly input: InputEvent | undefined;
  readonly changes: readonly JsonChange[];
  /** The kinds that were written, and the right ones. */
  readonly written: readonly RowKind[];
  readonly right: readonly RowKind[];
  /** The lowest watermark after the event, where there is one. */
  readonly watermark: number | undefined;
  /** The rows that the event adds to the batch answer, and those that it removes. */
  readonly enters: readonly JsonRow[];
  readonly leaves: readonly JsonRow[];
}

export async function firstSlip({ spec, scenario, trace, findings }: Failure): Promise<Slip | undefined> {
  const { events, expected } = scenario;
  if (!expected?.timed || spec.output.compare !== 'exact') return undefined;
  const index = trace.steps.findIndex(
    ({ event, changes }, step) =>
      changes.map(({ kind }) => kind).join() !== expected.steps[step]?.join() ||
      findings.some((finding) => finding.event === event),
  );
  const step = trace.steps[index];
  if (!step) return undefined;
  const json = (row: Row): JsonRow => rowToJson(row, spec.output.columns);
  const before = (await batchAnswer(spec, events.slice(0, index))).map(json);
  const after = (await batchAnswer(spec, events.slice(0, index + 1))).map(json);
  const watermarks = spec.tables.flatMap(({ name, watermark }) => (watermark ? (step.watermarks[name] ?? NaN) : []));
  const watermark = Math.min(...watermarks);
  return {
    event: step.event,
    input: events[index],
    changes: step.changes.map(({ kind, row }) => ({ kind, row: json(row) })),
    written: step.changes.map(({ kind }) => kind),
    right: expected.steps[index] ?? [],
    watermark: Number.isFinite(watermark) ? watermark : undefined,
    enters: after.filter((row) => !among(before, row)),
    leaves: before.filter((row) => !among(after, row)),
  };
}

export function among(rows: readonly JsonRow[], row: JsonRow): boolean {
  return rows.some((other) => JSON.stringify(other) === JSON.stringify(row));
}

export function addedBy({ changes }: Slip): JsonRow[] {
  return changes.filter(({ kind }) => adds(kind)).map(({ row }) => row);
}

export function removedBy({ changes }: Slip): JsonRow[] {
  return changes.filter(({ kind }) => !adds(kind)).map(({ row }) => row);
}
