import { KAFKA_CDC, UPSERT_KAFKA } from '../../sql/testing/connectors.ts';
import { Dice } from './dice.ts';
import { nearMiss } from './near-miss.ts';
import { OPERATORS, type OperatorName, WEIGHTED } from './operators/index.ts';
import { columnList, derive, type Relation, values } from './relation.ts';
import { sinkFor, withCopy } from './sink.ts';
import { sql } from './sql.ts';
import { STREAMS, type TableSpec, tableRelation, tableSpec } from './tables.ts';
import { type Layout, Writer } from './writer.ts';

export interface Step {
  readonly operator: OperatorName | 'nearMiss';
  readonly seed: string;
  readonly careless?: boolean;
  readonly plain?: boolean;
}

/** All that decides a query. Shrinking takes parts out of it, and writes the query again. */
export interface Recipe {
  readonly table: string;
  readonly steps: readonly Step[];
  readonly layout: Layout;
  /** The seed of the sink, where there is one. */
  readonly sink?: string | undefined;
  /** The seed of a second sink, for one of the relations on the way. */
  readonly copy?: string | undefined;
  /** A time to live that is never reached still changes what Flink emits. */
  readonly ttl?: boolean;
  readonly cdcDuplicates?: boolean;
  readonly miniBatch?: boolean;
  /** A setting that must change nothing. */
  readonly neutral?: string | undefined;
  /** Where it is set, every event time is a TIMESTAMP_LTZ. */
  readonly zone?: string | undefined;
  /** The WITH options, where the query declares `rates` itself. */
  readonly declaration?: string | undefined;
}

export interface Query {
  readonly tables: Readonly<Record<string, TableSpec>>;
  readonly sql: string;
  /** The DuckDB query that it converges to on an input without disorder, where there is one. */
  readonly batch: string | undefined;
  readonly netOnly: boolean;
  readonly secondSink: string | undefined;
}

const MINI_BATCH = Object.entries({ enabled: 'true', 'allow-latency': '20 min', size: '1000' }).map(
  ([key, value]) => `SET 'table.exec.mini-batch.${key}' = '${value}'`,
);

/** No input waits, so no table goes idle. */
const NEUTRAL = [
  "'table.exec.source.idle-timeout' = '1 min'",
  "'table.exec.mini-batch.enabled' = 'false'",
  "'table.exec.state.ttl' = '0 ms'",
  "'table.local-time-zone' = 'UTC'",
  "'table.exec.sink.upsert-materialize' = 'AUTO'",
];

const DECLARATIONS = [UPSERT_KAFKA, KAFKA_CDC];

/** Two to four operators on top of each other. Some have a second input, which may be an operator too. */
export function generateRecipe(seed: string, { miss }: { miss: boolean }): Recipe {
  const dice = new Dice(seed);
  let recipe: Recipe = { table: dice.pick(STREAMS), steps: [], layout: dice.pick(['subqueries', 'ctes', 'views']) };
  const depth = miss ? 1 : dice.pick([2, 2, 3, 3, 4]);
  for (let tries = 0; recipe.steps.length < depth; tries++) {
    const longer = { ...recipe, steps: [...recipe.steps, { operator: dice.pick(WEIGHTED), seed: `${seed} ${tries}` }] };
    if (writeQuery(longer)) recipe = longer;
  }
  // Flink cannot read back a view that holds a pattern.
  if (recipe.steps.some(({ operator }) => operator === 'match')) recipe = { ...recipe, layout: 'ctes' };
  if (miss) return withSlip(dice, recipe, seed);
  return {
    ...recipe,
    sink: dice.chance(28) ? seed : undefined,
    copy: dice.chance(40) ? `${seed} copy` : undefined,
    neutral: dice.chance(5) ? dice.pick(NEUTRAL) : undefined,
    ttl: dice.chance(8),
    declaration: dice.chance(15) ? dice.pick(DECLARATIONS) : undefined,
    cdcDuplicates: dice.chance(8),
    miniBatch: dice.chance(8),
    zone: dice.chance(8) ? dice.pick(['Asia/Kathmandu', 'America/New_York', 'GMT+00:20']) : undefined,
  };
}

function withSlip(dice: Dice, recipe: Recipe, seed: string): Recipe {
  const timed = dice.pick([
    'windowAggregate',
    'over',
    'intervalJoin',
    'temporalJoin',
    'lookupJoin',
    'groupWindow',
  ] as const);
  const careless = { ...recipe, steps: [...recipe.steps, { operator: timed, seed, careless: true }] };
  if (dice.chance(50) && writeQuery(careless)) return careless;
  return { ...recipe, steps: [...recipe.steps, { operator: 'nearMiss', seed }] };
}

/** Undefined where an operator does not apply to what is below it. */
export function writeQuery(recipe: Recipe): Query | undefined {
  const writer = new Writer(recipe.layout);
  let relation: Relation | undefined = tableRelation(recipe.table);
  const onTheWay: Relation[] = [];
  for (const { operator, seed, careless, plain } of recipe.steps) {
    if (relation) onTheWay.push(relation);
    const write = operator === 'nearMiss' ? nearMiss : OPERATORS[operator][0];
    relation = relation && write(relation, writer.context(new Dice(seed, plain), careless));
  }
  if (!relation) return undefined;

  const sink =
    recipe.sink === undefined
      ? undefined
      : sinkFor(
          new Dice(recipe.sink),
          { ...relation, fields: values(relation) },
          writer.finish(relation.sql.flink).query.includes('MATCH_'),
        );
  const result = readable(writer, relation, sink?.key ?? []);
  const copy = sink && recipe.copy ? new Dice(recipe.copy) : undefined;
  const copied = copy?.any(onTheWay);
  const copiedSql = copied && readable(writer, copied, []).sql.flink;
  const { views, query } = writer.finish(result.sql.flink);
  const writes = sink?.statements(query) ?? [query];
  const declares = recipe.declaration !== undefined && !recipe.zone && relation.tables.includes('rates');
  const statements = [
    ...(recipe.neutral ? [`SET ${recipe.neutral}`] : []),
    ...(recipe.ttl ? ["SET 'table.exec.state.ttl' = '1 d'"] : []),
    ...(recipe.cdcDuplicates ? ["SET 'table.exec.source.cdc-events-duplicate' = 'true'"] : []),
    ...(recipe.miniBatch ? MINI_BATCH : []),
    ...(recipe.zone ? [`SET 'table.local-time-zone' = '${recipe.zone}'`] : []),
    ...(declares ? [declareRates(recipe.declaration)] : []),
    ...views,
    ...(copy && copied && copiedSql ? withCopy(copy, writes, copied, writer.finish(copiedSql).query) : writes),
  ];
  const tables = Object.fromEntries(
    relation.tables.map((name) => [name, recipe.zone ? inLocalTime(tableSpec(name)) : tableSpec(name)]),
  );
  if (declares) tables.rates = { ...tableSpec('rates'), declaredBy: 'student' };
  return {
    tables,
    sql: statements.join(';\n'),
    batch: sink || recipe.zone ? undefined : result.sql.duck,
    netOnly: relation.netOnly,
    secondSink: copied && 'copied',
  };
}

/** A query without processing time among its columns, and without a NULL in the sink's key. */
function readable(writer: Writer, relation: Relation, key: readonly string[]): Relation {
  const fields = values(relation);
  if (!relation.isTable && fields.length === relation.fields.length && key.length === 0) return relation;
  const from = writer.context(new Dice('')).from(relation);
  const where = key.length > 0 ? ` WHERE ${key.map((name) => `${name} IS NOT NULL`).join(' AND ')}` : '';
  return derive([relation], sql`SELECT ${columnList(fields)} FROM ${from}${where}`, fields);
}

function inLocalTime(table: TableSpec): TableSpec {
  return table.watermark
    ? { ...table, columns: { ...table.columns, [table.watermark.column]: 'TIMESTAMP_LTZ(3)' } }
    : table;
}

function declareRates(options: string | undefined): string {
  const columns = Object.entries(tableSpec('rates').columns).map((column) => column.join(' '));
  const rest = "WATERMARK FOR rate_time AS rate_time - INTERVAL '1' MINUTE, PRIMARY KEY (rate_key) NOT ENFORCED";
  return `CREATE TABLE rates (${columns.join(', ')}, ${rest}) WITH (${options})`;
}
