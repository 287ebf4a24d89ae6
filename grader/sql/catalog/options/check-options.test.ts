import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { screenScript } from '../../../flink/script.ts';
import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { INT, STRING, TIMESTAMP } from '../../../model/types.ts';
import { planQuery } from '../../plan-query.ts';

const TOPIC = { topic: 't', 'properties.bootstrap.servers': 'k:9092' };
const TABLES = {
  log: { connector: 'kafka', ...TOPIC, format: 'json', 'scan.startup.mode': 'earliest-offset' },
  cdc: { connector: 'kafka', ...TOPIC, format: 'debezium-json', 'scan.startup.mode': 'earliest-offset' },
  upsert: { connector: 'upsert-kafka', ...TOPIC, 'key.format': 'json', 'value.format': 'json' },
  jdbc: { connector: 'jdbc', url: 'jdbc:mysql://db/shop', 'table-name': 't' },
};

const INPUT = {
  name: 't',
  source: 'upsert',
  primaryKey: ['id'],
  columns: Object.entries({ id: INT, name: STRING, ts: TIMESTAMP }).map(([name, type]) => ({ name, type })),
  definitions: [],
  declaredByStudent: true,
};

function declare(base, edits = '', time = 'TIMESTAMP(3)') {
  const options = new Map(Object.entries(TABLES[base]));
  for (const edit of edits.split(' & ').filter(Boolean)) {
    if (edit.startsWith('-')) options.delete(edit.slice(1));
    else options.set(...edit.split(/=(.*)/, 2));
  }
  const key = base === 'log' ? '' : ', PRIMARY KEY (id) NOT ENFORCED';
  const clause = [...options].map(([name, value]) => `\n'${name}' = '${value}'`);
  return `CREATE TABLE t (id INT, name STRING, ts ${time}, twice AS id * 2${key}) WITH (${clause});`;
}

const VALUES = "VALUES (1, 'a', TIMESTAMP '2024-01-01 00:00:00')";
const read = (declaration) => ({ text: `${declaration} SELECT * FROM t`, tables: [INPUT] });
const write = (declaration) => ({ text: `${declaration} INSERT INTO t ${VALUES}`, tables: [] });

/** `screenScript` is all that stands between a submission and the stand-in connectors of `--engine flink`. */
function refusalOf(task, engine = screenScript) {
  try {
    engine(task);
    return undefined;
  } catch (error) {
    return error;
  }
}

const lines = readFileSync(new URL('verdicts.txt', import.meta.url), 'utf8').match(/^[r-].*/gm);

test.each(lines)('%s', (line) => {
  const verdict = (task, letter) => {
    const refusal = refusalOf(task);
    return refusal instanceof InvalidSubmission ? '-' : (refusal ?? letter);
  };
  const declarations = Object.keys(TABLES).map((base) => declare(base, line.slice(13)));
  expect(declarations.map((one) => verdict(read(one), 'r') + verdict(write(one), 'w')).join(' ')).toBe(
    line.slice(0, 11),
  );
});

test.each([
  ['upsert', 'connector=upsert_kafka', 'unknown-connector', 'Did you mean `upsert-kafka`?'],
  ['upsert', 'connector=kafka-upsert', 'unknown-connector', 'Did you mean `upsert-kafka`?'],
  ['upsert', 'connector=postgres', 'unknown-connector', 'Use one of: kafka, upsert-kafka, jdbc.'],
  ['upsert', 'connector=print', 'unknown-connector', "'print' cannot be a source"],
  ['upsert', '-connector & conector=kafka', 'missing-option', "Did you mean that by 'conector'?"],
  ['upsert', 'value.format=jsno', 'unknown-format', 'Did you mean `json`?'],
  ['upsert', '-value.format & value.fromat=json', 'unknown-option', 'Did you mean `value.format`?'],
  ['upsert', 'json.ignore-parse-errors=true', 'unknown-option', 'Did you mean `value.json.ignore-parse-errors`?'],
  ['upsert', 'group.id=g', 'unknown-option', 'Did you mean `properties.group.id`?'],
  ['upsert', 'scan.startup.mode=earliest-offset', 'unknown-option', 'It always reads from the earliest offset'],
  ['upsert', '-topic', 'missing-option', "Add 'topic' = 't'."],
  ['upsert', 'value.format=avro-confluent', 'missing-option', "'value.avro-confluent.url'"],
  ['upsert', 'constructor=x', 'unknown-option', 'Remove it.'],
  ['log', 'scan.startup.mode=earliest_offset', 'option-value', "Did you mean 'earliest-offset'?"],
  ['log', '-scan.startup.mode', 'missing-option', "'scan.startup.mode' = 'earliest-offset'"],
])('%s with %s is refused by both engines as %s', (base, edits, code, fix) => {
  for (const engine of [planQuery, screenScript]) {
    expect(refusalOf(read(declare(base, edits)), engine)).toMatchObject({
      code,
      message: expect.stringContaining(fix),
    });
  }
});

test("a refusal points at the option's line", () => {
  expect(refusalOf(read(declare('upsert', 'key.format=jsno'))).place).toEqual({ line: 5, column: 1 });
});

test.each([
  ['upsert', 'key.format=avro & value.format=avro & value.avro.encoding=json'],
  ['upsert', 'value.format=avro-confluent & value.avro-confluent.url=u & value.avro-confluent.properties.a.b=c'],
  ['cdc', 'format=debezium-avro-confluent & debezium-avro-confluent.schema-registry.url=u'],
  ['log', 'format=protobuf & protobuf.message-class-name=a.B'],
  ['log', 'sink.partitioner=com.example.Mine'],
  ['jdbc', 'url=jdbc:oceanbase://db/shop & compatible-mode=oracle'],
])('%s takes %s', (base, edits) => {
  expect([read, write].map((use) => refusalOf(use(declare(base, edits))))).toEqual([undefined, undefined]);
});

test.each(['connector=pulsar', 'connector=mysql-cdc', 'format=changelog-json'])(
  '%s exists, so it is ungraded',
  (edit) => {
    expect([read, write].map((use) => refusalOf(use(declare('cdc', edit)), planQuery))).toEqual([
      expect.any(Unsupported),
      expect.any(Unsupported),
    ]);
  },
);

test('a table is checked only once something uses it, be that a view', () => {
  const broken = declare('upsert', '-topic');
  const refusal = (rest) => refusalOf({ text: broken + rest, tables: [INPUT] }, planQuery)?.code;
  expect(refusal('SELECT 1')).toBeUndefined();
  expect(refusal(`DROP TABLE t; ${declare('upsert')} SELECT * FROM t`)).toBeUndefined();
  expect(refusal(`${declare('upsert').replace('TABLE', 'TEMPORARY TABLE')} SELECT * FROM t`)).toBeUndefined();
  expect(refusal('CREATE VIEW v AS SELECT * FROM t; SELECT 1')).toBe('missing-option');
  expect(refusal('SELECT 1 FROM (VALUES (1)) WHERE EXISTS (SELECT * FROM t)')).toBe('missing-option');
});

test.each(['PARTITIONED BY (id)', 'DISTRIBUTED BY (id) INTO 4 BUCKETS'])(
  'a topic that is %s cannot be written',
  (clause) => {
    const declaration = declare('upsert').replace(' WITH', ` ${clause} WITH`);
    expect([read, write].map((use) => refusalOf(use(declaration))?.code)).toEqual([undefined, 'conflicting-options']);
  },
);

test('CREATE TABLE … AS is checked, as far as its options alone tell', () => {
  const created = (base, edits) => {
    const text = declare(base, edits)
      .replace(/\(id.*\) WITH/, 'WITH')
      .replace(/;$/, ' AS SELECT 1 AS id');
    return refusalOf({ text, tables: [] }, planQuery)?.code;
  };
  expect(created('log', 'format=raw & key.format=raw & key.fields=id')).toBeUndefined();
  expect(created('log', 'key.format=raw & key.fields=id & key.fields-prefix=x')).toBe('conflicting-options');
});

test('Kafka has no SOURCE_WATERMARK()', () => {
  const declaration = declare('upsert', '', 'TIMESTAMP(3), WATERMARK FOR ts AS SOURCE_WATERMARK()');
  expect(refusalOf(read(declaration), planQuery).code).toBe('watermark');
});

test('an OPTIONS hint counts', () => {
  const hinted = (edits, hint) => {
    const text = `${declare('log', edits)} SELECT * FROM t /*+ OPTIONS(${hint}) */`;
    return refusalOf({ text, tables: [INPUT] }, planQuery);
  };
  expect(hinted('-scan.startup.mode', "'scan.startup.mode' = 'earliest-offset'")).toBeUndefined();
  expect(hinted('', "'scan.startup' = 'x'").code).toBe('unknown-option');
  expect(hinted('', "'format' = 'debezium-json'")).toBeInstanceOf(Unsupported);
});

test.each([
  [read, 'upsert', "METADATA FROM 'timestamp'", undefined],
  [read, 'cdc', "METADATA FROM 'value.source.timestamp' VIRTUAL", undefined],
  [read, 'upsert', "METADATA FROM 'value.source.timestamp'", 'unknown-metadata'],
  [read, 'upsert', 'METADATA', 'unknown-metadata'],
  [write, 'upsert', "METADATA FROM 'timestamp'", undefined],
  [write, 'jdbc', "METADATA FROM 'timestamp'", 'unknown-metadata'],
])('a METADATA column names what the connector has, case %#', (use, base, metadata, code) => {
  expect(refusalOf(use(declare(base, '', `TIMESTAMP(3) ${metadata}`)), planQuery)?.code).toBe(code);
});

test.each([
  ['jdbc', '', 'TIMESTAMP_LTZ(3)'],
  ['log', 'format=avro', 'TIMESTAMP(6)'],
])('%s with %j cannot hold a %s', (base, edits, type) => {
  expect(refusalOf(write(declare(base, edits, type))).message).toContain(type);
});
