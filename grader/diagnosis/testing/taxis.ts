// An instructor's own exercises, about taxis: no rule may need the shipped course.
import { batchAnswer } from '../../batch/batch.ts';
import { inspectBatch } from '../../batch/model.ts';
import { checkChanges, checkOutline } from '../../checks/changelog.ts';
import { checkConvergence } from '../../checks/convergence.ts';
import type { Finding } from '../../checks/finding.ts';
import { checkState } from '../../checks/state.ts';
import type { CheckName, Spec } from '../../course/exercise.ts';
import { readSpec } from '../../course/read-spec.ts';
import { submissionFrom } from '../../course/submission.ts';
import { referenceEngine } from '../../engine/reference-engine.ts';
import { at } from '../../model/arrays.ts';
import { diagnose } from '../diagnose.ts';
import type { Failure } from '../rule.ts';

export const TABLES = {
  trips: {
    columns: {
      trip_id: 'INT',
      area: 'STRING',
      km: 'INT',
      promo: 'STRING',
      started: 'TIMESTAMP(3)',
      proc: 'AS PROCTIME()',
    },
    watermark: { column: 'started', delay: '10min' },
  },
  reviews: {
    columns: { review_id: 'INT', trip_id: 'INT', stars: 'INT', written: 'TIMESTAMP(3)' },
    watermark: { column: 'written', delay: '10min' },
  },
  tariffs: {
    source: 'upsert',
    columns: { area: 'STRING', price: 'INT', since: 'TIMESTAMP(3)' },
    primaryKey: ['area'],
    watermark: { column: 'since', delay: '5min' },
  },
  price_list: { source: 'lookup', columns: { area: 'STRING', price: 'INT' }, primaryKey: ['area'] },
};

const time = (clock: string): string => `2024-05-06 ${clock}:00`;

export function trip(id: number, area: string, km: number, clock: string, promo: string | null = 'none'): object {
  return { table: 'trips', row: [id, area, km, promo, time(clock)] };
}

export function review(id: number, tripId: number, stars: number, clock: string): object {
  return { table: 'reviews', row: [id, tripId, stars, time(clock)] };
}

export function tariff(area: string, price: number, clock: string, kind: string = '+I'): object {
  return { table: 'tariffs', kind, row: [area, price, time(clock)] };
}

export interface Sketch {
  readonly tables?: object;
  readonly output: object;
  readonly batch: string;
  readonly events: readonly object[];
  readonly atEnd?: readonly string[];
  readonly state?: object;
}

export function specOf({ tables = TABLES, events, atEnd, ...rest }: Sketch): Spec {
  const scenarios = [{ name: 'a morning', events, atEnd }];
  return readSpec(JSON.stringify({ version: 1, title: 'Taxis', tables, scenarios, ...rest }));
}

/** Throws where the check passes: a rule's silence means something only on a failure. */
export async function failureOf(sketch: Sketch, check: CheckName, sql: string): Promise<Failure> {
  const spec = specOf(sketch);
  const submission = submissionFrom('submission.sql', sql);
  const program = await referenceEngine.prepare({ text: sql, file: submission.file, tables: spec.tables });
  const scenario = at(spec.scenarios, 0);
  const trace = await program.replay(scenario.events);
  const findings = await {
    changelog: () => [...checkOutline(spec, trace), ...checkChanges(spec, scenario, trace)],
    convergence: () => checkConvergence(spec, scenario, trace),
    state: () => checkState(spec, submission, program, 1),
  }[check]();
  if (findings.length === 0) throw new Error(`The ${check} check passed.`);
  const [model, expected] = [await inspectBatch(spec.batch), await batchAnswer(spec, scenario.events)];
  return { spec, model, submission, scenario, trace, expected, check, findings };
}

/** The diagnosis as `code: message`. */
export async function why(sketch: Sketch, check: CheckName, sql: string): Promise<string | undefined> {
  const [finding]: (Finding | undefined)[] = await diagnose(await failureOf(sketch, check, sql));
  return finding && `${finding.code}: ${finding.message}`;
}
