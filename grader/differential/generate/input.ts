import type { RowKind } from '../../model/change.ts';
import type { JsonValue } from '../../model/format.ts';
import { formatTimestamp, MINUTE, parseDuration } from '../../model/time.ts';
import type { Dice } from './dice.ts';
import { type Field, values } from './relation.ts';
import { fieldsOf, type TableSpec, tableSpec } from './tables.ts';

/** An event as a spec writes it. */
export type EventSpec =
  | { readonly table: string; readonly kind?: RowKind; readonly row: readonly JsonValue[] }
  | { readonly table: string; readonly watermark: string };

/** What happens to a table. Kinds are worked out later, so that any subset of edits is a well-formed input. */
export type Edit =
  | { readonly table: string; readonly row: readonly JsonValue[]; readonly deletes: boolean }
  | { readonly table: string; readonly watermark: string };

const START = Date.UTC(2024, 2, 1, 9);
const TEXTS = ['ada', 'bo', 'cy'];

/** Ties, NULLs and deletes always. With `disorder`, also late rows and versions out of order. */
export function generateEdits(dice: Dice, tables: readonly string[], disorder: boolean): Edit[] {
  let now = START;
  return Array.from({ length: 10 + 5 * tables.length }, (_, index): Edit => {
    const table = dice.pick(tables);
    const spec = tableSpec(table);
    const delay = parseDuration(spec.watermark?.delay ?? '0') ?? 0;
    const versioned = spec.primaryKey !== undefined && !disorder;
    now += dice.pick(versioned ? [1, 5, 10] : [0, 0, 1, 4, 5, 10]) * MINUTE;
    if (spec.watermark && dice.chance(8)) return { table, watermark: formatTimestamp(now - 1) };
    const lag = disorder ? dice.pick([0, 0, 0, 0, MINUTE, 5 * MINUTE, delay, 25 * MINUTE]) : 0;
    const early = disorder || versioned ? 0 : dice.pick([0, 0, delay - MINUTE]);
    const row = values({ fields: fieldsOf(table) }).map((field) => {
      if (field.role) return field.role === 'arrival' ? index + 1 : formatTimestamp(now - lag + early);
      return !spec.primaryKey?.includes(field.name) && dice.chance(12) ? null : generateValue(dice, field);
    });
    return { table, row, deletes: spec.primaryKey !== undefined && dice.chance(22) };
  });
}

function generateValue(dice: Dice, { type }: Field): JsonValue {
  switch (type) {
    case 'text':
      return dice.pick(TEXTS);
    case 'boolean':
      return dice.chance(50);
    case 'decimal':
      return dice.pick(['1.00', '2.50', '2.50', '7.25', '-3.10', '19.99']);
    // Quarters add up exactly, in any order.
    case 'double':
      return dice.pick([0.25, 1.5, 2, 2, 8.75]);
    case 'array':
      return dice.pick([[], ['ada'], ['ada'], ['bo', 'ada'], ['cy', null, 'cy']]);
    case 'map':
      return dice.pick<JsonValue>([{}, { ada: 1 }, { ada: 2, bo: null }, { cy: 3, ada: 1 }]);
    case 'row':
      return [dice.pick([...TEXTS, null]), 1 + dice.below(2)];
    case 'json':
      return dice.pick(['{"name":"ada","n":1}', '{"n":2,"list":["bo",1]}', '{"name":"bo","at":{"n":3}}', '[]', 'ada']);
    default:
      return 1 + dice.below(3);
  }
}

/** Every key is its table's first column. */
export function toEvents(edits: readonly Edit[], tables: Readonly<Record<string, TableSpec>>): EventSpec[] {
  const current = new Map<string, readonly JsonValue[]>();
  return edits.flatMap((edit): EventSpec[] => {
    const { table } = edit;
    const spec = tables[table];
    if (!spec) return [];
    if ('watermark' in edit) return [edit];
    if (!spec.primaryKey) return [{ table, row: edit.row }];
    const key = `${table} ${edit.row[0]}`;
    const before = current.get(key);
    if (before && edit.deletes && !spec.declaredBy) {
      current.delete(key);
      // A versioned table's delete carries the time at which it happens, in the last column.
      return [{ table, kind: '-D', row: spec.watermark ? before.with(-1, edit.row.at(-1) ?? null) : before }];
    }
    current.set(key, edit.row);
    if (!before) return [{ table, row: edit.row }];
    const update: EventSpec = { table, kind: '+U', row: edit.row };
    return spec.source === 'retract' ? [{ table, kind: '-U', row: before }, update] : [update];
  });
}
