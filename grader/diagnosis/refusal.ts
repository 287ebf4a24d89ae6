import { batchAnswer } from '../batch/batch.ts';
import { showRow } from '../checks/show.ts';
import type { Spec } from '../course/exercise.ts';
import { compareRows } from '../model/compare-rows.ts';
import type { InvalidSubmission } from '../model/errors.ts';
import { rowToJson } from '../model/format.ts';
import type { Row } from '../model/values.ts';
import { allOf } from '../model/words.ts';

const SHOWN_EVENTS = 8;

/** What to add to a refusal, where the exercise's own rows make it concrete. */
export async function explainRefusal(spec: Spec, error: InvalidSubmission): Promise<string | undefined> {
  if (error.code === 'unknown-table') return warehouseOnly(spec, error);
  return error.code === 'updating-query-into-append-sink' ? plainTopic(spec) : undefined;
}

function warehouseOnly({ tables }: Spec, { message }: InvalidSubmission): string | undefined {
  const words = message.split(/\W+/);
  for (const { name } of tables) {
    const view = [`${name}_versions`, `${name}_history`].find((candidate) => words.includes(candidate));
    if (view) return `${view} exists only for the batch model. A streaming query reads the changes of ${name} itself.`;
  }
  return undefined;
}

async function plainTopic(spec: Spec): Promise<string | undefined> {
  const [scenario] = spec.scenarios;
  if (!spec.output.sink?.primaryKey || !scenario) return undefined;
  const { columns } = spec.output;
  const events = scenario.events.slice(0, SHOWN_EVENTS);
  const records: Row[] = [];
  let current: readonly Row[] = [];
  for (let length = 1; length <= events.length; length++) {
    const next = await batchAnswer(spec, events.slice(0, length));
    records.push(...(compareRows(next, current, columns)?.missing ?? []));
    current = next;
  }
  const stale = compareRows(records, current, columns)?.missing;
  if (!stale) return undefined;
  const show = (rows: readonly Row[]): string => allOf(rows.map((row) => showRow(rowToJson(row, columns))));
  return `In the scenario "${scenario.name}", a plain topic would come to hold ${show(records)}, with nothing to say that ${show(stale)} no longer ${stale.length === 1 ? 'counts' : 'count'}.`;
}
