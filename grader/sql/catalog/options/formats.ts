// The formats in which a Kafka record's key and value can be written, with what their factories check.
import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { suggest } from '../../../model/suggest.ts';
import { type Column, type DataType, isText, isTimestamp, typeName } from '../../../model/types.ts';
import { FILE_FORMATS, OTHER_FORMATS } from './other-names.ts';
import type { TableUse } from './table-use.ts';
import { boolean, exactly, matching, type OptionTypes, oneOf, text } from './values.ts';

interface Format {
  /** Without their prefix. */
  readonly options: OptionTypes;
  /** Set for change data capture, whose records say what kind of change they are: the metadata that they hold. */
  readonly cdc?: { readonly metadata: readonly string[] };
  /** Whether it can write a column of this type, or a part of one. */
  holds?(type: DataType, use: TableUse, prefix: string): boolean;
  check?(use: TableUse, prefix: string, columns: readonly Column[] | undefined): void;
}

const JSON_OPTIONS: OptionTypes = {
  'ignore-parse-errors': boolean,
  'timestamp-format.standard': exactly('SQL', 'ISO-8601'),
  'map-null-key.mode': text,
  'map-null-key.literal': text,
  'encode.decimal-as-plain-number': boolean,
  'encode.ignore-null-fields': boolean,
};

function json(options: OptionTypes, metadata?: readonly string[]): Format {
  return {
    options: { ...JSON_OPTIONS, ...options },
    ...(metadata && { cdc: { metadata } }),
    holds: hasTextKeys,
    check(use, prefix) {
      const schema = `${prefix}schema-include`;
      const [strict, lax] = [`${prefix}fail-on-missing-field`, `${prefix}ignore-parse-errors`];
      if (use.role === 'sink') {
        use.checkValue(`${prefix}map-null-key.mode`, oneOf('FAIL', 'DROP', 'LITERAL'));
        if (use.is(schema, 'true')) use.refuse(schema, `Flink can read a schema, but writes none. Remove '${schema}'.`);
      } else if (use.is(strict, 'true') && use.is(lax, 'true')) {
        use.refuse(strict, `'${strict}' and '${lax}' cannot both be true. Remove one.`);
      }
    },
  };
}

const ONE_CHARACTER = matching(/^.$/s, 'Write one character.');

const csv: Format = {
  options: {
    'field-delimiter': matching(
      /^(.|\\.|\\u+[\da-f]{4}|\\[0-7]{2,3})$/is,
      'Write one character, or an escape like \\t.',
    ),
    'quote-character': ONE_CHARACTER,
    'escape-character': ONE_CHARACTER,
    'array-element-delimiter': ONE_CHARACTER,
    'null-literal': text,
    'disable-quote-character': boolean,
    'allow-comments': boolean,
    'ignore-parse-errors': boolean,
    'write-bigdecimal-in-scientific-notation': boolean,
  },
  holds: ({ kind }) => kind !== 'MAP' && kind !== 'MULTISET',
  check(use, prefix) {
    const [quote, disable] = [`${prefix}quote-character`, `${prefix}disable-quote-character`];
    if (use.has(quote) && use.is(disable, 'true')) use.refuse(quote, `'${disable}' rules out '${quote}'. Remove one.`);
  },
};

const raw: Format = {
  options: { charset: text, endianness: oneOf('big-endian', 'little-endian') },
  holds: ({ kind }) => /^((VAR)?(CHAR|BINARY)|BOOLEAN|(TINY|SMALL|BIG)?INT|FLOAT|DOUBLE)$/.test(kind),
  check(use, prefix, columns) {
    if (!columns || columns.length === 1) return;
    const key = prefix.replace('raw.', 'format');
    use.refuse(key, `The format 'raw' holds one column, and here it gets ${columns.length}. Use 'json'.`);
  },
};

const avro: Format = {
  options: { encoding: oneOf('binary', 'json'), codec: text, 'timestamp_mapping.legacy': boolean },
  holds: (type, use, prefix) =>
    hasTextKeys(type) &&
    (!isTimestamp(type) ||
      (use.is(`${prefix}timestamp_mapping.legacy`, 'false') ? type.precision <= 6 : isLegacyTimestamp(type))),
};

const REGISTRY_OPTIONS = [
  ...['url', 'subject', 'schema'].flatMap((key) => [key, `schema-registry.${key}`]),
  ...['keystore', 'truststore'].flatMap((store) => [`ssl.${store}.location`, `ssl.${store}.password`]),
  ...['basic-auth.credentials-source', 'basic-auth.user-info', 'bearer-auth.credentials-source', 'bearer-auth.token'],
  'properties',
  'properties.*',
];

const registry: Format = {
  options: Object.fromEntries(REGISTRY_OPTIONS.map((key) => [key, text])),
  holds: hasTextKeys,
  check(use, prefix) {
    if (use.has(`${prefix}schema-registry.url`)) return;
    use.need(`${prefix}url`, 'the address of the schema registry', 'http://registry:8081');
  },
};

const protobuf: Format = {
  options: {
    'message-class-name': text,
    'ignore-parse-errors': boolean,
    'read-default-values': boolean,
    'write-null-string-literal': text,
  },
  check: (use, prefix) => use.need(`${prefix}message-class-name`, "the message's Java class", 'com.example.Row'),
};

const DEBEZIUM = [
  'schema',
  'ingestion-timestamp',
  ...['timestamp', 'database', 'schema', 'table', 'properties'].map((key) => `source.${key}`),
];

const FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries({
    json: json({ 'fail-on-missing-field': boolean, 'decode.json-parser.enabled': boolean }),
    csv,
    raw,
    avro,
    'avro-confluent': registry,
    protobuf,
    'debezium-json': json({ 'schema-include': boolean }, DEBEZIUM),
    'debezium-avro-confluent': { ...registry, cdc: { metadata: DEBEZIUM } },
    'canal-json': json({ 'database.include': text, 'table.include': text }, [
      'database',
      'table',
      'sql-type',
      'pk-names',
      'ingestion-timestamp',
      'event-timestamp',
    ]),
    'maxwell-json': json({}, ['database', 'table', 'primary-key-columns', 'ingestion-timestamp']),
    'ogg-json': json({}, ['table', 'primary-keys', 'ingestion-timestamp', 'event-timestamp']),
  }),
);

export function isCdcFormat(name: string): boolean {
  return FORMATS.get(name)?.cdc !== undefined;
}

/** The format that an option names. */
export interface ChosenFormat extends Pick<Format, 'cdc'> {
  readonly name: string;
  /** With their prefix: `value.json.` under 'value.format', and `json.` under 'format'. */
  readonly options: OptionTypes;
  check(columns: readonly Column[] | undefined): void;
}

export function chosenFormat(use: TableUse, key: string): ChosenFormat | undefined {
  const name = use.get(key);
  if (name === undefined) return undefined;
  const format = FORMATS.get(name) ?? refuseFormat(use, key, name);
  const prefix = `${key.replace(/format$/, '')}${name}.`;
  const holds = (type: DataType): boolean =>
    (format.holds?.(type, use, prefix) ?? true) && (type.parts ?? []).every((part) => holds(part.type));
  return {
    name,
    ...(format.cdc && { cdc: format.cdc }),
    options: Object.fromEntries(Object.entries(format.options).map(([option, type]) => [prefix + option, type])),
    check(columns) {
      format.check?.(use, prefix, columns);
      const odd = columns?.find(({ type }) => !holds(type));
      if (!odd) return;
      use.refuse(key, `The format '${name}' cannot hold ${odd.name}, which is ${typeName(odd.type)}. Change either.`);
    },
  };
}

function refuseFormat(use: TableUse, key: string, name: string): never {
  const place = use.placeOf(key);
  if (OTHER_FORMATS.includes(name)) {
    throw new Unsupported(`rowkind does not model the format '${name}'. It knows Flink's own, such as 'json'.`, place);
  }
  const problem = FILE_FORMATS.includes(name)
    ? `'${name}' is for files, not records.`
    : `No format is called '${name}'.`;
  throw new InvalidSubmission('unknown-format', `${problem} ${suggest(name, [...FORMATS.keys()])}`, place);
}

function hasTextKeys({ kind, parts }: DataType): boolean {
  const key = kind === 'MAP' || kind === 'MULTISET' ? parts?.[0]?.type : undefined;
  return !key || isText(key);
}

function isLegacyTimestamp({ kind, precision }: DataType): boolean {
  return kind === 'TIMESTAMP' && precision <= 3;
}
