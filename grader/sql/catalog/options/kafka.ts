// What the factories of flink-connector-kafka 5.0 check, and what its source and sink check as they start.
import { suggest } from '../../../model/suggest.ts';
import { type ChosenFormat, chosenFormat } from './formats.ts';
import type { Connector, TableUse } from './table-use.ts';
import { duration, int, itemsIn, long, matching, millisecondsIn, type OptionTypes, oneOf, text } from './values.ts';

const SERVERS = 'properties.bootstrap.servers';
const GROUP = 'properties.group.id';
const PREFIX = 'key.fields-prefix';
const INCLUDE = 'value.fields-include';
const GUARANTEE = 'sink.delivery-guarantee';
const FLUSH_ROWS = 'sink.buffer-flush.max-rows';
const FLUSH_INTERVAL = 'sink.buffer-flush.interval';

const SHARED: OptionTypes = {
  topic: text,
  'topic-pattern': javaPattern,
  [SERVERS]: text,
  [GROUP]: text,
  'key.format': text,
  'value.format': text,
  [PREFIX]: text,
  [INCLUDE]: oneOf('ALL', 'EXCEPT_KEY'),
  'scan.bounded.mode': oneOf('unbounded', 'latest-offset', 'group-offsets', 'timestamp', 'specific-offsets'),
  'scan.bounded.specific-offsets': text,
  'scan.bounded.timestamp-millis': long,
  'scan.topic-partition-discovery.interval': duration,
  'scan.parallelism': int,
  'sink.parallelism': int,
  [GUARANTEE]: oneOf('none', 'at-least-once', 'exactly-once'),
  'sink.transactional-id-prefix': text,
  'sink.transaction-naming-strategy': oneOf('INCREMENTING', 'POOLING'),
};

const METADATA = {
  sink: ['topic', 'headers', 'timestamp'],
  source: ['topic', 'partition', 'headers', 'leader-epoch', 'offset', 'timestamp', 'timestamp-type'],
};

export const kafka: Connector = {
  options: (use) => ({
    ...SHARED,
    format: text,
    'key.fields': text,
    'scan.startup.mode': oneOf('earliest-offset', 'latest-offset', 'group-offsets', 'timestamp', 'specific-offsets'),
    'scan.startup.specific-offsets': text,
    'scan.startup.timestamp-millis': long,
    'sink.partitioner': text,
    'sink.semantic': text,
    ...chosenFormat(use, 'key.format')?.options,
    ...chosenFormat(use, valueKeyOf(use))?.options,
  }),
  passesOn: 'properties.',
  lacks: Object.fromEntries([FLUSH_ROWS, FLUSH_INTERVAL].map((key) => [key, "Only 'upsert-kafka' has it. Remove it."])),
  metadata(use) {
    const ofFormat = use.role === 'source' ? chosenFormat(use, valueKeyOf(use))?.cdc?.metadata : undefined;
    return [...METADATA[use.role], ...(ofFormat ?? []).map((key) => `value.${key}`)];
  },
  check(use) {
    checkAddress(use);
    use.need(valueKeyOf(use), 'which says how a record is written', 'json');
    const key = itemsIn(use.get('key.fields') ?? '');
    if (use.has('key.fields')) use.need('key.format', "which says how the 'key.fields' are written", 'json');
    if (use.has('key.format') && key.length === 0) {
      use.refuse(
        'key.format',
        "'key.format' needs 'key.fields', the columns of a record's key. Add it, or remove this.",
      );
    }
    checkRecord(use, key, valueKeyOf(use));
    if (use.role === 'source') {
      checkOffsets(use, 'startup', 'group-offsets');
      checkSource(use);
    } else {
      checkPartitioner(use);
      checkSink(use);
    }
  },
};

export const upsertKafka: Connector = {
  options: (use) => ({
    ...SHARED,
    [FLUSH_ROWS]: int,
    [FLUSH_INTERVAL]: duration,
    ...chosenFormat(use, 'key.format')?.options,
    ...chosenFormat(use, 'value.format')?.options,
  }),
  passesOn: 'properties.',
  lacks: {
    format: "A record's key and its value each have a format: write 'key.format' and 'value.format'.",
    'key.fields': "A record's key is the PRIMARY KEY. Remove the option.",
    'scan.startup.mode': 'It always reads from the earliest offset, or keys would be missing. Remove the option.',
    'sink.partitioner': "It always partitions by the key, which keeps each key's changes in order. Remove the option.",
  },
  metadata: (use) => METADATA[use.role],
  check(use) {
    checkAddress(use);
    use.need('key.format', "which says how a record's key is written", 'json');
    use.need('value.format', "which says how a record's value is written", 'json');
    refuseCdc(
      use,
      'value.format',
      "'upsert-kafka' tells the kind of a change by itself. Use 'json', or the connector 'kafka'.",
    );
    checkRecord(use, use.table.primaryKeys[0]?.columns.map((name) => name.text) ?? [], 'value.format');
    if (use.role === 'source') {
      checkSource(use);
    } else {
      checkFlush(use);
      checkSink(use);
    }
  },
};

/** 'format' wins, and Flink then never looks at 'value.format'. */
function valueKeyOf(use: TableUse): string {
  return use.has('value.format') && !use.has('format') ? 'value.format' : 'format';
}

function checkAddress(use: TableUse): void {
  if (!use.has('topic-pattern')) use.need('topic', 'the name of its Kafka topic', use.name);
  else if (use.has('topic')) use.refuse('topic-pattern', "Give 'topic' or 'topic-pattern', not both.");
  use.need(SERVERS, "the address of Kafka's brokers", 'kafka:9092');
}

function refuseCdc(use: TableUse, key: string, fix: string): ChosenFormat | undefined {
  const format = chosenFormat(use, key);
  if (format?.cdc) use.refuse(key, `'${key}' cannot be '${format.name}', which is a format for changes. ${fix}`);
  return format;
}

/** How the columns are split between a record's key and its value. */
function checkRecord(use: TableUse, key: readonly string[], valueKey: string): void {
  const [prefix, apart] = [use.get(PREFIX) ?? '', use.is(INCLUDE, 'EXCEPT_KEY')];
  const bare = key.find((name) => !name.startsWith(prefix));
  if (bare) use.refuse(PREFIX, `The key ${bare} does not begin with '${prefix}'. Remove '${PREFIX}'.`);
  if (prefix !== '' && !apart) {
    use.refuse(PREFIX, `'${PREFIX}' needs '${INCLUDE}' = 'EXCEPT_KEY'. Add it, or remove this.`);
  }
  const keyFormat = refuseCdc(use, 'key.format', "A key is a plain value: use 'json'.");
  const { columns } = use;
  const names = columns?.map(({ name }) => name);
  const stray = names && key.find((name) => !names.includes(name));
  if (stray && use.has('key.fields')) {
    const fix = stray.includes(',') ? 'Put a semicolon between names.' : suggest(stray, names);
    use.refuse('key.fields', `The key field ${stray} is no stored column of ${use.name}. ${fix}`);
  }
  // A PRIMARY KEY that is missing, or names no column, has a message of its own.
  if (stray || (keyFormat && key.length === 0)) return;
  keyFormat?.check(columns?.filter(({ name }) => key.includes(name)));
  chosenFormat(use, valueKey)?.check(columns?.filter(({ name }) => !(apart && key.includes(name))));
}

function checkSource(use: TableUse): void {
  checkOffsets(use, 'bounded', 'unbounded');
  use.checkAtLeast('scan.parallelism', 1);
  for (const key of ['properties.enable.auto.commit', 'properties.commit.offsets.on.checkpoint']) {
    if (use.is(key, 'true')) use.need(GROUP, 'the consumer group whose offsets it commits', 'some-group');
  }
}

const OFFSETS = matching(
  /^partition:[-+]?\d+,offset:[-+]?\d+,*(;partition:[-+]?\d+,offset:[-+]?\d+,*)*;*$/,
  "Write it like 'partition:0,offset:42;partition:1,offset:300'.",
);

/** Where a source starts or stops. */
function checkOffsets(use: TableUse, end: 'startup' | 'bounded', byDefault: string): void {
  const [modeKey, offsets] = [`scan.${end}.mode`, `scan.${end}.specific-offsets`];
  const mode = use.get(modeKey)?.toLowerCase() ?? byDefault;
  const what = `because '${modeKey}' is '${mode}'`;
  if (mode === 'timestamp') {
    use.need(`scan.${end}.timestamp-millis`, what, '1700000000000');
  } else if (mode === 'specific-offsets') {
    use.need(offsets, what, 'partition:0,offset:42');
    use.checkValue(offsets, OFFSETS);
    if (!hasOneTopic(use)) use.refuse(offsets, `'${offsets}' is for a single 'topic'. Name one.`);
  } else if (mode === 'group-offsets') {
    const unless = `to know where to start. Or read the whole topic, with '${modeKey}' = 'earliest-offset'`;
    use.need(GROUP, use.has(modeKey) ? what : unless, 'some-group');
    if (end === 'startup') use.checkValue('properties.auto.offset.reset', oneOf('earliest', 'latest', 'none'));
  }
}

function checkPartitioner(use: TableUse): void {
  const key = 'sink.partitioner';
  use.checkValue(
    key,
    matching(/^(default|fixed|round-robin)$|\./, "Write 'default', 'fixed', 'round-robin' or a class."),
  );
  if (use.get(key) === 'round-robin' && use.has('key.fields')) {
    use.refuse(key, "'round-robin' is for records with no key. Remove it, or 'key.fields'.");
  }
}

function checkFlush(use: TableUse): void {
  const rows = Number(use.get(FLUSH_ROWS) ?? 0);
  const interval = millisecondsIn(use.get(FLUSH_INTERVAL) ?? '0') ?? 0;
  if (Math.sign(rows) === Math.sign(interval)) return;
  const key = use.has(FLUSH_ROWS) ? FLUSH_ROWS : FLUSH_INTERVAL;
  use.refuse(key, `A buffer needs both '${FLUSH_ROWS}' and '${FLUSH_INTERVAL}' above zero. Give both, or neither.`);
}

function checkSink(use: TableUse): void {
  use.checkValue('sink.semantic', matching(/^(none|at[-_]least[-_]once|exactly[-_]once)$/i, `Use '${GUARANTEE}'.`));
  if ([GUARANTEE, 'sink.semantic'].some((key) => /^exactly/i.test(use.get(key) ?? ''))) {
    use.need('sink.transactional-id-prefix', 'to name the transactions of exactly-once delivery', use.name);
  }
  if (hasOneTopic(use) || use.metadata.some(({ key }) => key === 'topic')) return;
  const key = use.has('topic') ? 'topic' : 'topic-pattern';
  use.refuse(key, `${use.name} does not say which topic a record goes to, so the job would fail. Name one 'topic'.`);
}

function hasOneTopic(use: TableUse): boolean {
  return itemsIn(use.get('topic') ?? '').length === 1;
}

function javaPattern(value: string): string | undefined {
  // What only Java's patterns have is taken on trust.
  if (/\(\?|\\[A-Zp]|[*+?}]\+/.test(value)) return undefined;
  try {
    RegExp(value);
    return undefined;
  } catch {
    return "Write a regular expression, such as 'orders-.*'.";
  }
}
