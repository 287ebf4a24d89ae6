import { at } from '../model/arrays.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { SourceKind, Table } from '../model/table.ts';
import { DAY, formatTimestamp } from '../model/time.ts';
import type { Sink } from '../model/trace.ts';
import { type DataType, isNumeric, isText, isTimestamp, partsMatch, typeName } from '../model/types.ts';
import type { SinkKind } from '../sql/catalog/connectors.ts';
import { checkConnectorKey, optionOf, sinkKindOf, sourceKindOf } from '../sql/catalog/connectors.ts';
import type { CreateTable } from '../sql/syntax/ast.ts';

/** An input table as Flink is told of it, which for a student's declaration may differ from the spec. */
export interface Input {
  readonly table: Table;
  readonly source: SourceKind;
  /** For each stored column of the declaration, its position in an event's row. */
  readonly positions: readonly number[];
  readonly hasWatermark: boolean;
}

const quoted = (name: string): string => `\`${name.replaceAll('`', '``')}\``;

/** The WITH clause that takes the place of a real connector's. */
export function replayOptions(kind: SourceKind | SinkKind | 'requested', input?: string): string {
  const reads = input === undefined ? '' : `, 'input' = '${input.replaceAll("'", "''")}'`;
  return ` WITH ('connector' = 'replay', 'kind' = '${kind}'${reads})`;
}

/** `print` takes the kinds that it is offered, and so with a key it gets a materializer, as no retract sink does. */
export function sinkOptions(table: CreateTable): string {
  const isKeyedPrint = optionOf(table, 'connector') === 'print' && table.primaryKeys.length > 0;
  return replayOptions(isKeyedPrint ? 'requested' : sinkKindOf(table));
}

export function specInput(table: Table): Input {
  const positions = table.columns.map((_, index) => index);
  return { table, source: table.source, positions, hasWatermark: table.watermark !== undefined };
}

export function specDefinition({ name, source, definitions, watermark, primaryKey }: Table): string {
  const parts = definitions.map((column) => `${quoted(column.name)} ${column.definition}\n`);
  if (watermark) {
    const delay = `${Math.floor(watermark.delay / DAY)} ${formatTimestamp(watermark.delay % DAY).slice(11)}`;
    const column = quoted(watermark.column);
    const days = watermark.delay < 100 * DAY ? 'DAY' : 'DAY(6)';
    parts.push(`WATERMARK FOR ${column} AS ${column} - INTERVAL '${delay}' ${days} TO SECOND(3)`);
  }
  if (primaryKey) parts.push(`PRIMARY KEY (${primaryKey.map(quoted).join(', ')}) NOT ENFORCED`);
  return `CREATE TABLE ${quoted(name)} (${parts.join(', ')})${replayOptions(source, name)}`;
}

export function declaredInput(table: Table, declaration: CreateTable): Input {
  checkConnectorKey(declaration);
  const positions = declaration.columns.flatMap(({ name, definition }) => {
    if (definition.kind === 'computed') return [];
    const position = table.columns.findIndex((column) => column.name === name.text);
    if (definition.kind !== 'stored') throw new Unsupported(`A replay has no values for ${name.text}.`, name.place);
    if (position >= 0 && canRead(definition.type, at(table.columns, position).type)) return [position];
    const columns = table.columns.map((column) => `${column.name} ${typeName(column.type)}`).join(', ');
    throw new InvalidSubmission('declared-column', `Declare ${table.name} with the columns ${columns}.`, name.place);
  });
  return { table, source: sourceKindOf(declaration), positions, hasWatermark: declaration.watermarks.length > 0 };
}

export function declaredSink(declaration: CreateTable): Sink {
  checkConnectorKey(declaration);
  const metadata = declaration.columns.find(({ definition }) => definition.kind === 'metadata' && !definition.virtual);
  if (metadata)
    throw new Unsupported(
      `A replay on Flink cannot write the METADATA column ${metadata.name.text}.`,
      metadata.name.place,
    );
  const primaryKey = declaration.primaryKeys[0]?.columns.map((column) => column.text);
  const [connector = '', upsert] = [optionOf(declaration, 'connector'), sinkKindOf(declaration) === 'upsert'];
  return { table: declaration.name.text, connector, upsert, ...(primaryKey && { primaryKey }) };
}

function canRead(declared: DataType, given: DataType): boolean {
  if (declared.parts) return partsMatch(declared, given, canRead);
  return declared.kind === given.kind || [isText, isNumeric, isTimestamp].some((test) => test(declared) && test(given));
}
