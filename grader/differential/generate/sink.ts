import { KAFKA_LOG, UPSERT_KAFKA } from '../../sql/testing/connectors.ts';
import type { Dice } from './dice.ts';
import { type FieldType, groupable, NESTED_TYPES, names, type Relation } from './relation.ts';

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

/** A table named `results` for the relation. Now and then its key, or its connector, does not suit it. */
export function sinkFor(
  dice: Dice,
  relation: Relation,
): { readonly definition: string; readonly key: readonly string[] } | undefined {
  const anyKey = relation.shuffled ? [] : names(dice.some(groupable(relation), 1));
  const key = dice.chance(relation.updating ? 10 : 60) ? [] : dice.chance(75) && relation.key ? relation.key : anyKey;
  if (relation.updating && key.length === 0 && dice.chance(80)) return undefined;
  const parts = relation.fields.map(({ name, type }) => `${name} ${SINK_TYPES[type]}`);
  if (key.length > 0) parts.push(`PRIMARY KEY (${key.join(', ')}) NOT ENFORCED`);
  return {
    key,
    definition: `CREATE TABLE results (${parts.join(', ')}) WITH (${key.length > 0 ? UPSERT_KAFKA : KAFKA_LOG})`,
  };
}
