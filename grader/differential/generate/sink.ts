import { KAFKA_LOG, UPSERT_KAFKA } from '../../sql/testing/connectors.ts';
import type { Dice } from './dice.ts';
import { type FieldType, groupable, NESTED_TYPES, names, type Relation, values } from './relation.ts';

const SINK_TYPES: Readonly<Record<FieldType, string>> = {
  int: 'INT',
  bigint: 'BIGINT',
  decimal: 'DECIMAL(20, 4)',
  double: 'DOUBLE',
  text: 'STRING',
  time: 'TIMESTAMP(3)',
  boolean: 'BOOLEAN',
  ...NESTED_TYPES,
};

const ANY_CHANGES = ["'connector' = 'print'", "'connector' = 'blackhole'"];

/** A table named `results` for the relation. Now and then its key, or its connector, does not suit it. */
export function sinkFor(
  dice: Dice,
  relation: Relation,
  hasPattern: boolean,
): { readonly statements: (query: string) => string[]; readonly key: readonly string[] } | undefined {
  // Flink loses a pattern's tables in CREATE TABLE … AS.
  if (dice.chance(15) && !hasPattern) {
    const options = dice.pick(relation.updating ? ANY_CHANGES : [KAFKA_LOG, ...ANY_CHANGES]);
    return { key: [], statements: (query) => [`CREATE TABLE results WITH (${options}) AS ${query}`] };
  }
  const anyKey = relation.shuffled ? [] : names(dice.some(groupable(relation), 1));
  const key = dice.chance(relation.updating ? 10 : 60) ? [] : dice.chance(75) && relation.key ? relation.key : anyKey;
  if (relation.updating && key.length === 0 && dice.chance(80)) return undefined;
  const parts = relation.fields.map(({ name, type }) => `${name} ${SINK_TYPES[type]}`);
  if (key.length > 0) parts.push(`PRIMARY KEY (${key.join(', ')}) NOT ENFORCED`);
  const options = dice.chance(20) ? dice.pick(ANY_CHANGES) : key.length > 0 ? UPSERT_KAFKA : KAFKA_LOG;
  const definition = `CREATE TABLE results (${parts.join(', ')}) WITH (${options})`;
  return { key, statements: (query) => [definition, `INSERT INTO results ${query}`] };
}

/** Adds a second sink, `copied`, to the statements of the first. Their INSERTs may share a statement set. */
export function withCopy(dice: Dice, statements: readonly string[], relation: Relation, query: string): string[] {
  const columns = values(relation).map(({ name, type }) => `${name} ${SINK_TYPES[type]}`);
  const options = dice.pick(relation.updating ? ANY_CHANGES : [KAFKA_LOG, ...ANY_CHANGES]);
  const all = [...statements, `CREATE TABLE copied (${columns.join(', ')}) WITH (${options})`];
  const inserts = [...all.filter((one) => one.startsWith('INSERT')), `INSERT INTO copied ${query}`];
  const definitions = all.filter((one) => !inserts.includes(one));
  const isSet = inserts.length > 1 && dice.chance(60);
  return [...definitions, ...(isSet ? [`EXECUTE STATEMENT SET BEGIN\n${inserts.join(';\n')};\nEND`] : inserts)];
}
