import { InvalidSubmission } from '../../../model/errors.ts';
import { keyColumns } from '../../../model/fold.ts';
import { formatDuration } from '../../../model/time.ts';
import type { QueryConfig } from '../../config.ts';
import type { Scan, TableSource } from '../../logical/relations/scan.ts';
import { EVERYTHING, INSERTS } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Node, Traits } from '../node.ts';
import { base, NO_INPUT, nodesOf, none } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { storedTerm } from '../terms.ts';
import { dropUpdateBefore } from './drop-update-before.ts';

/** Emits a table's events, each followed by the watermark. A table read twice has two of these. */
export interface SourceNode extends Node, TableSource {
  readonly kind: 'source';
  readonly idleTimeout: number;
  /** Under mini-batch, it sends a watermark only when that enters a new period of this length. */
  watermarkPeriod?: number;
}

const SOURCE: Traits<SourceNode> = {
  name: () => 'TableSourceScan',
  title: 'source',
  inputs: NO_INPUT,
  terms: ({ table, columns }) => columns.map((column) => storedTerm(table, column)),
  whyPlain: ({ table, watermark }) => {
    const fix = watermark ? `Use ${watermark.column}, which has one.` : 'Declare a WATERMARK FOR it.';
    return `In the table ${table} it has no watermark, so Flink cannot tell when all earlier rows have come. ${fix}`;
  },
  windowing: none,
  upsertKeys: ({ columns, primaryKey }) => [keyColumns(columns, primaryKey)].filter((key) => key !== undefined),
  kinds: {
    modifies: ({ source }) => (source === 'upsert' || source === 'retract' ? EVERYTHING : INSERTS),
    whyUpdating: ({ table }) => `the table ${table} is a changelog, with updates and deletes`,
    canOmitBefore: () => true,
    request: (node, before) => (node.source !== 'retract' || before ? node : dropUpdateBefore(node)),
  },
  state: none,
  details: ({ table, watermark, idleTimeout }) => [
    table,
    watermark ? `watermark ${formatDuration(watermark.delay)} behind ${watermark.column}` : '',
    idleTimeout > 0 ? `idle after ${formatDuration(idleTimeout)}` : '',
  ],
  facts: ({ table, source, primaryKey, watermark, idleTimeout }) => ({
    operator: 'source',
    table,
    source,
    ...(primaryKey && { primaryKey }),
    ...(idleTimeout > 0 && { idleTimeout }),
    ...(watermark && { watermark: { column: watermark.column, delay: watermark.delay } }),
  }),
};

export function lowerScan({ source, fields, place }: Scan, config: QueryConfig): Lowered {
  const idleTimeout = source.watermark ? (source.idleTimeout ?? config.idleTimeout) : 0;
  const columns = fields.map(({ name, type }) => ({ name, type }));
  return lowered(
    { kind: 'source', ...base(SOURCE, columns, place), ...source, idleTimeout },
    fields.map(({ id }) => id),
  );
}

export function sourcesOf(node: PlanNode): SourceNode[] {
  return nodesOf(node).filter((each) => each.kind === 'source');
}

/** A lookup join has taken its table in by now, so one that is left is read as a stream. */
export function refuseLookupScans(root: PlanNode): void {
  const scanned = sourcesOf(root).find(({ source }) => source === 'lookup');
  if (!scanned) return;
  throw new InvalidSubmission(
    'lookup-table-scanned',
    `${scanned.table} is a lookup table, which has no stream of changes to read. Join it with FOR SYSTEM_TIME AS OF a PROCTIME() column.`,
    scanned.place,
  );
}
