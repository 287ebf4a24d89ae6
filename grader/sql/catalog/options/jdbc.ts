// What the factory of flink-connector-jdbc 4.1 checks.
import { type DataType, typeName } from '../../../model/types.ts';
import type { Connector, TableUse } from './table-use.ts';
import { boolean, duration, int, long, matching, millisecondsIn, type OptionTypes, oneOf, text } from './values.ts';

const DIALECTS = ['mysql', 'postgresql', 'oracle', 'sqlserver', 'db2', 'derby', 'crate', 'oceanbase', 'trino'];
const [LOWER, UPPER] = ['scan.partition.lower-bound', 'scan.partition.upper-bound'];
const CACHE_BOUNDS = ['max-rows', 'expire-after-write', 'expire-after-access'].map(
  (key) => `lookup.partial-cache.${key}`,
);

const OPTIONS: OptionTypes = {
  url: matching(
    new RegExp(`^jdbc:(${DIALECTS.join('|')}):`),
    `Write it like 'jdbc:postgresql://db/shop', with one of: ${DIALECTS.join(', ')}.`,
  ),
  'table-name': text,
  driver: text,
  'compatible-mode': text,
  username: text,
  password: text,
  'connection.max-retry-timeout': (value) => ((millisecondsIn(value) ?? 0) < 1000 ? "Write '1 s' or more." : undefined),
  'scan.partition.column': text,
  'scan.partition.num': int,
  [LOWER]: long,
  [UPPER]: long,
  'scan.fetch-size': int,
  'scan.auto-commit': boolean,
  'filter.handling.policy': oneOf('always', 'never'),
  'lookup.cache': oneOf('NONE', 'PARTIAL', 'FULL'),
  'lookup.partial-cache.max-rows': long,
  'lookup.partial-cache.expire-after-write': duration,
  'lookup.partial-cache.expire-after-access': duration,
  'lookup.partial-cache.cache-missing-key': boolean,
  'lookup.cache.max-rows': long,
  'lookup.cache.ttl': duration,
  'lookup.cache.caching-missing-key': boolean,
  'lookup.max-retries': int,
  'sink.buffer-flush.max-rows': int,
  'sink.buffer-flush.interval': duration,
  'sink.max-retries': int,
  'sink.parallelism': int,
};

export const jdbc: Connector = {
  options: () => OPTIONS,
  lacks: {
    user: "Did you mean 'username'?",
    table: "Did you mean 'table-name'?",
    format: 'A database holds rows, not records in a format. Remove the option.',
  },
  metadata: () => [],
  check(use) {
    const [, dialect] = use.need('url', 'the address of its database', 'jdbc:postgresql://db/shop').split(':');
    use.need('table-name', 'the name of the table in the database', use.name);
    use.checkAllOrNone('username', 'password');
    use.checkAllOrNone('lookup.cache.max-rows', 'lookup.cache.ttl');
    use.checkAllOrNone('scan.partition.column', 'scan.partition.num', LOWER, UPPER);
    if (Number(use.get(LOWER)) > Number(use.get(UPPER)))
      use.refuse(LOWER, `'${LOWER}' is above '${UPPER}'. Swap them.`);
    use.checkAtLeast('lookup.max-retries', 0);
    use.checkAtLeast('sink.max-retries', 0);
    if (use.has('compatible-mode') && dialect !== 'oceanbase') {
      use.refuse('compatible-mode', "Only OceanBase has a 'compatible-mode'. Remove it.");
    }
    if (use.role === 'source' && use.is('lookup.cache', 'PARTIAL') && !CACHE_BOUNDS.some((key) => use.has(key))) {
      use.need('lookup.partial-cache.max-rows', 'or an expiry, to bound its cache', '10000');
    }
    if (dialect === 'mysql' || dialect === 'postgresql') checkColumns(use, dialect);
  },
};

function checkColumns(use: TableUse, dialect: 'mysql' | 'postgresql'): void {
  const lacks = ({ kind, precision }: DataType): boolean =>
    ['ROW', 'MAP', 'MULTISET', 'BINARY'].includes(kind) ||
    (kind === 'TIMESTAMP' && precision > 6) ||
    (dialect === 'mysql' && (kind === 'TIMESTAMP_LTZ' || kind === 'ARRAY'));
  const odd = use.columns?.find(({ type }) => lacks(type));
  if (odd) use.refuse('url', `Flink has no ${typeName(odd.type)} for ${dialect}. Give ${odd.name} another type.`);
}
