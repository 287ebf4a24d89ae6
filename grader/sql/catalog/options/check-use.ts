import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { nearest } from '../../../model/nearest.ts';
import { suggest } from '../../../model/suggest.ts';
import { jdbc } from './jdbc.ts';
import { kafka, upsertKafka } from './kafka.ts';
import { OTHER_CONNECTORS, SINKS_ONLY, SOURCES_ONLY } from './other-names.ts';
import type { Connector, TableUse } from './table-use.ts';
import { duration, int, type OptionTypes, oneOf, text } from './values.ts';

const CONNECTORS: ReadonlyMap<string, Connector> = new Map(
  Object.entries({ kafka, 'upsert-kafka': upsertKafka, jdbc }),
);

const ALIGNMENT = 'scan.watermark.alignment.';

/** Flink's `FactoryUtil` takes these for any connector. */
const COMMON: OptionTypes = {
  connector: text,
  'property-version': int,
  'scan.watermark.emit.strategy': oneOf('on-event', 'on-periodic'),
  'scan.watermark.idle-timeout': duration,
  [`${ALIGNMENT}group`]: text,
  [`${ALIGNMENT}max-drift`]: duration,
  [`${ALIGNMENT}update-interval`]: duration,
};

/** Refuses what the connector's factory would. A misspelt name comes first, since it explains what is then missing. */
export function checkUse(use: TableUse): void {
  const connector = connectorOf(use);
  if (!connector) return;
  const types = new Map(Object.entries({ ...COMMON, ...connector.options(use) }));
  const open = [...types.keys()].filter((key) => key.endsWith('*')).map((key) => key.slice(0, -1));
  if (connector.passesOn) open.push(connector.passesOn);
  const stray = use.keys.find((key) => !types.has(key) && !open.some((prefix) => key.startsWith(prefix)));
  if (stray !== undefined) refuseOption(use, connector, stray, [...types.keys()]);
  for (const [key, type] of types) use.checkValue(key, type);
  connector.check(use);
  if (use.role === 'sink') checkSink(use);
  else checkWatermark(use);
  if (use.keys.some((key) => key.startsWith(ALIGNMENT))) {
    use.need(`${ALIGNMENT}group`, 'to align watermarks', 'some-group');
    use.need(`${ALIGNMENT}max-drift`, 'to align watermarks', '1 min');
  }
  checkMetadata(use, connector.metadata(use));
}

/** Undefined for a sink whose options we do not know: `sinkKindOf` says whether we can stand in for it. */
function connectorOf(use: TableUse): Connector | undefined {
  if (use.role === 'sink' && !use.has('connector') && !nearest('connector', use.keys)) return undefined;
  const name = use.need('connector', 'which says where its rows are', 'kafka');
  const [connector, place] = [CONNECTORS.get(name), use.placeOf('connector')];
  if (connector) return connector;
  const modelled = [...CONNECTORS.keys()];
  if (!OTHER_CONNECTORS.includes(name)) {
    const meant =
      nearest(name, [...modelled, ...OTHER_CONNECTORS]) ?? nearest(name.split(/[-_ ]/).reverse().join('-'), modelled);
    const fix = meant ? `Did you mean \`${meant}\`?` : suggest(name, modelled);
    throw new InvalidSubmission('unknown-connector', `No connector is called '${name}'. ${fix}`, place);
  }
  if ((use.role === 'source' ? SINKS_ONLY : SOURCES_ONLY).includes(name)) {
    const message = `'${name}' cannot be a ${use.role}. Use one of: ${modelled.join(', ')}.`;
    throw new InvalidSubmission('unknown-connector', message, place);
  }
  if (use.role === 'sink') return undefined;
  throw new Unsupported(`rowkind does not model '${name}' as a source. It models: ${modelled.join(', ')}.`, place);
}

function refuseOption(use: TableUse, { lacks = {} }: Connector, key: string, known: readonly string[]): never {
  // People leave out a prefix, as in 'group.id', or put one too many.
  const meant =
    nearest(key, known) ??
    known.findLast((other) => other.endsWith(`.${key}`) || (other.includes('.') && key.endsWith(`.${other}`)));
  const fix = Object.hasOwn(lacks, key) ? lacks[key] : meant ? `Did you mean \`${meant}\`?` : 'Remove it.';
  const message = `The connector '${use.get('connector')}' has no option '${key}'. ${fix}`;
  throw new InvalidSubmission('unknown-option', message, use.placeOf(key));
}

function checkWatermark(use: TableUse): void {
  const [watermark] = use.table.watermarks;
  if (watermark?.expression.kind !== 'call' || watermark.expression.name !== 'SOURCE_WATERMARK') return;
  const fix = `Write ${watermark.column.text} - INTERVAL '5' SECOND, with the delay that the rows need.`;
  const message = `The connector '${use.get('connector')}' has no watermark of its own, so the job would fail. ${fix}`;
  throw new InvalidSubmission('watermark', message, watermark.expression.place);
}

function checkSink(use: TableUse): void {
  use.checkAtLeast('sink.parallelism', 1);
  const { partitionKeys, distribution } = use.table;
  const split = partitionKeys?.[0] ?? distribution;
  if (!split) return;
  const clause = split === distribution ? 'DISTRIBUTED' : 'PARTITIONED BY';
  const message = `Flink cannot write to a '${use.get('connector')}' table that is ${clause}. Remove the clause.`;
  throw new InvalidSubmission('conflicting-options', message, split.place);
}

function checkMetadata(use: TableUse, known: readonly string[]): void {
  const stray = use.metadata.find(({ key }) => !known.includes(key));
  if (!stray) return;
  const verb = use.role === 'source' ? 'read' : 'write';
  const fix = suggest(stray.key, known) || 'Make it a plain column.';
  throw new InvalidSubmission(
    'unknown-metadata',
    `${use.name} has no METADATA '${stray.key}' to ${verb}. ${fix}`,
    stray.place,
  );
}
