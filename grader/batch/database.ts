import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { MAX_BATCH_MEGABYTES } from './limits.ts';

let instance: Promise<DuckDBInstance> | undefined;

/** `connect` reports a failure. */
export function startSoon(): void {
  database().catch(() => undefined);
}

/** A connection to the process's one database, which can reach no file, network or extension. */
export async function connect(): Promise<DuckDBConnection> {
  return (await database()).connect();
}

function database(): Promise<DuckDBInstance> {
  instance ??= start();
  return instance;
}

async function start(): Promise<DuckDBInstance> {
  const started = await DuckDBInstance.create(':memory:', {
    // One thread also adds floating-point numbers in the same order on every run.
    threads: '1',
    memory_limit: `${MAX_BATCH_MEGABYTES}MB`,
    temp_directory: '',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
  const connection = await started.connect();
  // A query is planned once, on empty tables, so the plan must not depend on what they hold.
  await connection.run(`
    SET GLOBAL disabled_optimizers = 'statistics_propagation';
    SET GLOBAL TimeZone = 'UTC';
    SET GLOBAL Calendar = 'gregorian';
    SET enable_external_access = false;
    SET lock_configuration = true`);
  connection.closeSync();
  return started;
}
