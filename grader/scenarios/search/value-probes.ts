// Probes that keep the typical times, and put other values in the rows.

import { allows } from '../../course/generate/rules.ts';
import { at, distinct } from '../../model/arrays.ts';
import { toJson } from '../../model/format.ts';
import { parseValue } from '../../model/parse-value.ts';
import { Random } from '../../model/random.ts';
import type { InputEvent } from '../../model/table.ts';
import { isInteger, isText, typeName } from '../../model/types.ts';
import type { Value } from '../../model/values.ts';
import { allOf } from '../../model/words.ts';
import type { ColumnRecipe } from '../generate/column-recipe.ts';
import { roundUp } from '../generate/recipe.ts';
import { periodLength, Stream } from '../generate/stream.ts';
import { SEARCH_TEXT_LENGTH } from '../limits.ts';
import { nestedValues, type PartValues } from '../nested-values.ts';
import { alikeNumbers, edgeNumbers, gridOf, largeNumbers, numbersAround } from './numbers.ts';
import { numberIn, type ProbeKind } from './probe.ts';
import { alikeTexts, EDGE_TEXTS, textsAround, textsOfLength } from './texts.ts';
import { type Pool, rootOf, typicalValues, withValues } from './value-recipe.ts';
import { freeColumns, mapColumns, type World } from './world.ts';

/** In an aim, in place of a column: all of them, or none. */
export const [EVERY_COLUMN, NO_COLUMN] = ['any', 'none'];

export const MOST_HALVINGS = 128;

/** The length of a pool decides the number of rows. */
const [COLLIDING_VALUES, EXACT_COPIES] = [30, 16];

/** How many times closer the rows of a packed input lie. */
const PACKING = 4;

const OTHER_EDGES = ['true', 'false', '1971-01-01', '2024-02-29', '2099-12-31', '00:00:00', '23:59:59'];

/** The aim is a column. */
export const edgeProbe: ProbeKind = inColumns(edgePool);

export function edgePool(world: World): Pool {
  const pool = throughParts(
    world,
    (column) => {
      const promise = world.promiseOf(column);
      const grid = gridOf(column.type, promise);
      const texts = isText(column.type) ? EDGE_TEXTS : OTHER_EDGES;
      return [...(promise.values ?? (grid ? edgeNumbers(grid) : parsed(texts, column))), null];
    },
    true,
  );
  return (column) => (column.type.parts ? [...pool(column), null] : pool(column));
}

/** The aim is a column. */
export const alikeProbe: ProbeKind = inColumns((world) =>
  throughParts(world, (column) => {
    const grid = isInteger(column.type) && gridOf(column.type, world.promiseOf(column));
    if (!isText(column.type)) return grid ? alikeNumbers(grid) : [];
    const [typical] = typicalValues(rootOf(world, column), 1, new Random(''));
    return parsed(alikeTexts(typeof typical === 'string' ? typical : 'key'), column);
  }),
);

/** The aim is a column. With so few values, one column equals another, a row repeats, and a deleted id comes back. */
export const collisionProbe: ProbeKind = inColumns((world) =>
  throughParts(world, (column) => {
    const { unique, fresh } = world.promiseOf(column);
    const few = unique || fresh ? [] : parsed(isText(column.type) ? ['%'] : ['1', '2'], column);
    return few.length > 0 ? Array.from({ length: COLLIDING_VALUES }, (_, index) => at(few, index % few.length)) : [];
  }),
);

/** The aim is a column, and how often its type's ends are halved. */
export const largeProbe: ProbeKind = inColumns((world, aim) =>
  throughParts(world, (column) => {
    const grid = gridOf(column.type, world.promiseOf(column));
    return grid ? largeNumbers(grid, numberIn(aim, 1, 0, MOST_HALVINGS)) : [];
  }),
);

/**
 * The aim is a column and a round, then the constants: `column:text:EUR`, `column:number:5` or `column:length:20`.
 * Round 0 leaves their neighbours out and packs the rows, so that several constants often meet in one row or window.
 */
export const constantProbe: ProbeKind = inColumns(
  (world, aim) => constantPool(world, aim.slice(2), isFirstRound(aim)),
  isFirstRound,
);

function isFirstRound([, round]: readonly string[]): boolean {
  return round === '0';
}

export function constantPool(world: World, constants: readonly string[], exactly: boolean = false): Pool {
  const entries = constants.map((constant) => /^(.*?):(text|number|length):(.*)$/s.exec(constant) ?? []);
  return throughParts(world, (column) => {
    const grid = gridOf(column.type, world.promiseOf(column));
    const values = entries.flatMap(([, target, kind, text = '']): Value[] => {
      const loosely = target === EVERY_COLUMN;
      if (!loosely && target !== column.name) return [];
      if (exactly) return parsed(Array(EXACT_COPIES).fill(text), column);
      if (grid) return kind === 'length' || (loosely && kind === 'text') ? [] : numbersAround(grid, text, loosely);
      if (kind === 'length') return parsed(textsOfLength(numberIn([text], 0, 0, SEARCH_TEXT_LENGTH)), column);
      return loosely && kind === 'number' ? [] : parsed(textsAround(text).slice(loosely ? 1 : 0), column);
    });
    // Beside a factor of 1, a constant also turns up as the product.
    const factors = entries.some(([, target]) => target === EVERY_COLUMN) ? Math.ceil(values.length / 3) : 0;
    return [...values, ...(grid?.values(Array(factors).fill(grid.one)) ?? [])];
  });
}

/** A nested column gets the pool's values in each of its parts, beside typical ones. */
function throughParts(world: World, pool: Pool, edges: boolean = false): Pool {
  return (column) => {
    const { id, type, source } = column;
    if (!type.parts || source.kind !== 'values') return type.parts ? [] : pool(column);
    const promised = world.promiseOf(column).values;
    if (promised) return edges ? promised : [];
    let found = false;
    const valuesOf: PartValues = (part, held) => {
      const typical = distinct(held).filter((value) => value !== null);
      const own = pool({
        ...column,
        id: `${id}.${part.name}`,
        type: part.type,
        source: { kind: 'values', values: typical },
        link: undefined,
      });
      found ||= own.length > 0;
      return [...own, ...typical.slice(0, 2)];
    };
    const values = nestedValues(type, source.values, valuesOf, edges);
    return found ? values : [];
  };
}

function inColumns(
  poolFor: (world: World, aim: readonly string[]) => Pool,
  isPacked: (aim: readonly string[]) => boolean = () => false,
): ProbeKind {
  return {
    events(world, aim, random) {
      const pool = poolFor(world, aim);
      const aimed: Pool = (column) => (aimsAt(world, aim, column) ? pool(column) : []);
      return eventsWith(world, aimed, isPacked(aim), random);
    },
    allowed(world, aim) {
      const pool = poolFor(world, aim);
      const columns = freeColumns(world).filter((column) => aimsAt(world, aim, column) && pool(column).length > 0);
      if (columns.length === 0) return 'The exercise does not rule out rows that tie, repeat, change or match nothing.';
      return `The exercise lets ${allOf(distinct(columns.map((column) => liberty(world, column))))}.`;
    },
    narrower(world, aim) {
      if (aim[0] !== EVERY_COLUMN) return [];
      const pool = poolFor(world, aim);
      const used = freeColumns(world).filter((column) => pool(column).length > 0);
      const roots = distinct(used.map((column) => rootOf(world, column).id));
      return [NO_COLUMN, ...roots].map((column) => aim.with(0, column));
    },
  };
}

function aimsAt(world: World, [target]: readonly string[], column: ColumnRecipe): boolean {
  return target === EVERY_COLUMN || target === rootOf(world, column).id;
}

function eventsWith(world: World, pool: Pool, packed: boolean, random: Random): InputEvent[] {
  const { recipe, rows } = withValues(world, pool, random);
  const gap = Math.max(...recipe.gaps);
  const stream = new Stream(packed ? mapColumns(recipe, unlinked) : recipe);
  stream.add({
    period: {
      start: roundUp(recipe.start, recipe.tick),
      length: periodLength(recipe, packed ? gap / PACKING : gap, rows),
    },
    random,
    rows: () => rows,
    lag: () => 0,
    waits: [],
    late: recipe.disorder,
  });
  return stream.events;
}

/** In a packed input rows meet anyway, so a column takes its values freely, and many more rows match nothing. */
function unlinked(column: ColumnRecipe): ColumnRecipe {
  const { source, link } = column;
  return source.kind === 'values' && link?.misses && !link.unique ? { ...column, link: undefined } : column;
}

function parsed(texts: readonly string[], { type }: ColumnRecipe): Value[] {
  return texts.map((text) => parseValue(text, type)).filter((value) => value !== undefined);
}

function liberty(world: World, column: ColumnRecipe): string {
  const { name, type, source } = column;
  const promise = world.promiseOf(column);
  const { values, range, unique, rising = true } = promise;
  const shown = (value: Value): string => JSON.stringify(toJson(value, type)).replaceAll('"', isText(type) ? "'" : '');
  const orNull = type.nullable && allows(promise, null) ? ' or NULL' : '';
  if (values) return `\`${name}\` be any of ${values.length} values that the spec lists`;
  if (range) return `\`${name}\` be anything from ${shown(range[0])} to ${shown(range[1])}${orNull}`;
  const order = unique ? (rising ? '' : ', in any order') : source.kind === 'unique' ? ', even a repeated one' : '';
  return `\`${name}\` be any ${typeName(type)}${orNull}${order}`;
}
