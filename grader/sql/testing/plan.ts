import type { OperatorSummary } from '../../model/plan-summary.ts';
import type { Table } from '../../model/table.ts';
import { MINUTE } from '../../model/time.ts';
import { INT, STRING, TIMESTAMP } from '../../model/types.ts';
import { planQuery } from '../plan-query.ts';

const stored = {
  columns: [
    { name: 'id', type: INT },
    { name: 'k', type: STRING },
    { name: 't', type: TIMESTAMP },
  ],
  definitions: Object.entries({ id: 'INT', k: 'STRING', t: 'TIMESTAMP(3)', p: 'AS PROCTIME()' }).map(
    ([name, definition]) => ({ name, definition }),
  ),
  declaredByStudent: false,
};
const watermark = { column: 't', delay: 10 * MINUTE };

export const tables: Table[] = [
  { ...stored, name: 'orders', source: 'append', watermark },
  { ...stored, name: 'log', source: 'append', watermark },
  { ...stored, name: 'rates', source: 'upsert', primaryKey: ['k'], watermark },
  { ...stored, name: 'stock', source: 'upsert', primaryKey: ['k'] },
  { ...stored, name: 'products', source: 'lookup', primaryKey: ['k'] },
  { ...stored, name: 'own', source: 'upsert', primaryKey: ['k'], watermark, declaredByStudent: true },
];

export function plan(text: string) {
  return planQuery({ text, file: 'submission.sql', tables }).outputs[0];
}

export function refusalOf(text: string) {
  try {
    plan(text);
  } catch (error) {
    return error;
  }
  throw new Error('The query was accepted');
}

/** From the root down. */
export function operatorsOf(text: string) {
  const walk = ({ operator, inputs }: OperatorSummary): string[] => [operator, ...inputs.flatMap(walk)];
  return walk(plan(text).outline.plan.root);
}
