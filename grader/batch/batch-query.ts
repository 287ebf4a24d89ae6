import {
  type DuckDBAppender,
  type DuckDBConnection,
  type DuckDBPreparedStatement,
  type DuckDBResultReader,
  quotedIdentifier,
  StatementType,
} from '@duckdb/node-api';
import type { Spec } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import type { InputEvent } from '../model/table.ts';
import { timeOut } from '../model/time-out.ts';
import { type Column, rowOf, sameType, typeName } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { stopwatch } from '../model/watchdog.ts';
import { connect } from './database.ts';
import { appendValue, duckdbType, fromDuckdb, hasNanoseconds, inMicroseconds } from './duckdb-values.ts';
import { MAX_BATCH_ROWS, MAX_BATCH_SECONDS } from './limits.ts';
import { inspectBatch } from './model.ts';
import { CLOCK, type Relation, relationsOf } from './relations.ts';

/** Runs a spec's `batch` on one input. Calls must not overlap. */
export type BatchQuery = (events: readonly InputEvent[], store?: Storage) => Promise<Row[]>;

/** Puts a table's rows in the order in which they are to be stored. */
export type Storage = (rows: Row[]) => Row[];

/** DuckDB's nanoseconds reach only from 1677 to 2262, so an input gets them only if it needs them. */
export async function prepareBatch(spec: Spec): Promise<BatchQuery> {
  const relations = await relationsFor(spec);
  const usual = await prepareOn(
    spec,
    relations.map((relation) => ({ ...relation, columns: relation.columns.map(inMicroseconds) })),
  );
  const fine = relations.filter(({ columns }) =>
    columns.some((column) => !sameType(column.type, inMicroseconds(column).type)),
  );
  let exact: BatchQuery | undefined;
  return async (events, store) => {
    const needed = fine.some(({ rows, columns }) => rows(events).some((row) => hasNanoseconds(row, rowOf(columns))));
    if (!needed) return usual(events, store);
    exact ??= await prepareOn(spec, relations);
    return exact(events, store);
  };
}

/** It gets a connection of its own, whose temporary tables no other spec sees. */
async function prepareOn(spec: Spec, relations: readonly Relation[]): Promise<BatchQuery> {
  const connection = await connect();
  const inputs: { relation: Relation; appender: DuckDBAppender }[] = [];
  for (const relation of relations) {
    const columns = relation.columns.map(({ name, type }) => `${quotedIdentifier(name)} ${duckdbType(type)}`);
    await connection.run(`CREATE TEMP TABLE ${quotedIdentifier(relation.name)} (${columns.join(', ')})`);
    inputs.push({ relation, appender: await connection.createAppender(relation.name, 'main', 'temp') });
  }
  const query = await withinTime(connection, () => prepareSelect(connection, spec.batch));
  const [begin, rollback] = [await connection.prepare('BEGIN'), await connection.prepare('ROLLBACK')];

  return async (events, store = (rows) => rows) => {
    // Rolling the rows back is cheaper than deleting them.
    await begin.run();
    try {
      for (const { relation, appender } of inputs) load(appender, store(relation.rows(events)), relation.columns);
      const result = await withinTime(connection, () => query.streamAndReadUntil(MAX_BATCH_ROWS + 1));
      return readRows(result, spec.output.columns);
    } finally {
      await rollback.run();
    }
  };
}

/** Only those that the query reads, if it parses. A table's own name wins over another's `_history` or `_versions`. */
async function relationsFor({ tables, batch }: Spec): Promise<Relation[]> {
  const model = await inspectBatch(batch);
  const all = tables.map(relationsOf);
  const named = [CLOCK, ...all.flatMap((relations) => relations.slice(1)), ...all.map((relations) => at(relations, 0))];
  return [...new Map(named.map((relation) => [relation.name.toLowerCase(), relation]))]
    .filter(([name]) => model.tables.size === 0 || model.tables.has(name))
    .map(([, relation]) => relation);
}

async function prepareSelect(connection: DuckDBConnection, sql: string): Promise<DuckDBPreparedStatement> {
  const statements = await connection.extractStatements(sql);
  const query = statements.count === 1 ? await statements.prepare(0) : undefined;
  if (query?.statementType !== StatementType.SELECT) throw new Error('It must be one SELECT. Use WITH for its steps.');
  return query;
}

function load(appender: DuckDBAppender, rows: readonly Row[], columns: readonly Column[]): void {
  for (const row of rows) {
    for (const [index, { type }] of columns.entries()) appendValue(appender, row[index] ?? null, type, index);
    appender.endRow();
  }
  appender.flushSync();
}

async function withinTime<T>(connection: DuckDBConnection, action: () => Promise<T>): Promise<T> {
  let late = false;
  const interrupt = (): void => {
    late = true;
    connection.interrupt();
  };
  // An interrupt that falls between two of DuckDB's steps is lost, so it is repeated.
  const cancel = timeOut(MAX_BATCH_SECONDS * 1000, interrupt, stopwatch());
  const tooSlow = (): Error =>
    new Error(`It ran for more than ${MAX_BATCH_SECONDS} s. Look for a join with no condition.`);
  try {
    const result = await action();
    if (late) throw tooSlow();
    return result;
  } catch (error) {
    throw late ? tooSlow() : error;
  } finally {
    cancel();
  }
}

function readRows(result: DuckDBResultReader, columns: readonly Column[]): Row[] {
  if (result.currentRowCount > MAX_BATCH_ROWS) {
    throw new Error(`It gave more than ${MAX_BATCH_ROWS} rows. Look for a join with no condition.`);
  }
  const names = result.columnNames();
  const positions = columns.map(({ name }) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()));
  if (positions.includes(-1) || names.length !== columns.length) {
    const wanted = columns.map(({ name }) => name).join(', ');
    throw new Error(
      `Its columns are (${names.join(', ')}), but \`output.columns\` has (${wanted}). Name them with AS.`,
    );
  }
  const types = result.columnTypes();
  return result.getRows().map((row) =>
    columns.map(({ name, type }, index) => {
      const position = at(positions, index);
      const value = fromDuckdb(row[position] ?? null, at(types, position), type);
      if (value !== undefined) return value;
      throw new Error(`Its \`${name}\` is ${types[position]}, but \`output.columns\` says ${typeName(type)}. Cast it.`);
    }),
  );
}
