import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import type { SourceKind } from '../../model/table.ts';
import type { CreateTable } from '../syntax/ast.ts';
import { isCdcFormat } from './options/formats.ts';

// No connector is ever contacted. Its name and format only tell which kinds of change it carries.

export function optionOf({ options }: CreateTable, key: string): string | undefined {
  return options.findLast((option) => option.key === key)?.value;
}

function carriesChanges(table: CreateTable): boolean {
  return isCdcFormat(optionOf(table, 'format') ?? optionOf(table, 'value.format') ?? '');
}

export function sourceKindOf(table: CreateTable): SourceKind {
  const connector = optionOf(table, 'connector');
  if (connector === 'upsert-kafka') return 'upsert';
  if (connector === 'jdbc') return 'lookup';
  return carriesChanges(table) ? 'retract' : 'append';
}

/** What a sink takes: only inserts, changes by its key, all four kinds, or the fewest that the query can manage. */
export type SinkKind = 'append' | 'upsert' | 'retract' | 'anything';

export function sinkKindOf(table: CreateTable): SinkKind {
  const connector = optionOf(table, 'connector');
  switch (connector) {
    case undefined:
      throw new InvalidSubmission(
        'sink-without-connector',
        `${table.name.text} needs a connector: add WITH ('connector' = '…').`,
        table.place,
      );
    case 'upsert-kafka':
      return 'upsert';
    case 'kafka':
    case 'filesystem':
      return carriesChanges(table) ? 'retract' : 'append';
    case 'jdbc':
      return table.primaryKeys.length > 0 ? 'upsert' : 'append';
    case 'blackhole':
      return table.primaryKeys.length > 0 ? 'upsert' : 'anything';
    case 'print':
      return 'retract';
    default:
      throw unsupported(`a sink with the connector '${connector}'`, table.place);
  }
}

/** The Kafka connectors' own rules for keys, for sources and sinks alike. */
export function checkConnectorKey(table: CreateTable): void {
  const [connector, [key]] = [optionOf(table, 'connector'), table.primaryKeys];
  if (connector === 'upsert-kafka' && !key) {
    throw new InvalidSubmission(
      'upsert-table-without-key',
      `${table.name.text} is an upsert-kafka table, in which a record replaces the last one with the same key, but it has no key. ` +
        'Add PRIMARY KEY (…) NOT ENFORCED.',
      table.place,
    );
  }
  if (connector === 'kafka' && key && !carriesChanges(table)) {
    throw new InvalidSubmission(
      'append-table-with-key',
      `${table.name.text} is a kafka table whose format only appends, so it cannot keep one row for each PRIMARY KEY. ` +
        "For a keyed changelog, use 'upsert-kafka' or a CDC format such as 'debezium-json'. For a plain log, remove the key.",
      key.place,
    );
  }
}
