// Names that the operator uses and that stand for nothing, and tables that it leaves out.

import { nearest } from '../../model/nearest.ts';
import type { Table } from '../../model/table.ts';
import { allOf } from '../../model/words.ts';
import { shorten } from '../../sandbox/log.ts';
import { CONTEXT_VALUES } from '../../sandbox/not-a-function.ts';
import type { Diagnosis } from '../rule.ts';
import { showEvent } from '../words.ts';
import { type Deed, deeds, type Observed, whereOf } from './observed.ts';

/** JavaScript itself asks any object for these. */
const PROBED = ['then', 'toJSON'];

const ELEMENT = ['table', 'kind', 'row'];

export function unknownName(observed: Observed): Diagnosis | undefined {
  // A column of another table may be how the operator tells its rows apart.
  const columns = observed.spec.tables.flatMap(namesOf);
  const miss = deeds(observed.calls, 'miss').find(
    ({ of, name }) => of !== 'operator' && !PROBED.includes(name) && !(of === 'row' && columns.includes(name)),
  );
  if (!miss) return undefined;
  const name = shorten(miss.name);
  const read = `At ${showEvent(miss.call.event)} the operator read \`${name}\` from`;
  const where = whereOf(observed, miss);
  if (miss.of === 'row') return { code: 'unknown-column', message: `${read} ${aboutRow(observed, miss)}`, ...where };
  const [what, members] = miss.of === 'ctx' ? ['`ctx`', CONTEXT_VALUES] : ['the element', ELEMENT];
  const column = miss.of === 'element' && columns.includes(name) ? ` The column is \`row.${name}\`.` : '';
  return {
    code: 'unknown-member',
    message: `${read} ${what}, which has no such value, so it got undefined. It has ${allOf(members)}.${column}`,
    ...where,
  };
}

function aboutRow({ spec }: Observed, { name, call }: Deed<'miss'>): string {
  const known = spec.tables.filter((table) => call.timer || table.name === call.table).flatMap(namesOf);
  const meant = nearest(name, known);
  const advice = ELEMENT.includes(name)
    ? `\`${name}\` comes beside the row: processElement({ table, kind, row }, ctx).`
    : meant
      ? `Did you mean \`${meant}\`?`
      : `The columns are ${allOf(known)}.`;
  return `a row, which has no such column, so it got undefined. ${advice}`;
}

export function tableNotRead({ spec, model, program }: Observed): Diagnosis | undefined {
  const used = ({ name }: Table): boolean =>
    ['', '_history', '_versions'].some((ending) => model.tables.has(name.toLowerCase() + ending));
  const unread = spec.tables.find((table) => used(table) && !program.reads.includes(table.name));
  if (!unread) return undefined;
  return {
    code: 'table-not-read',
    message:
      `The batch model reads ${unread.name}, but \`keyBy\` has no function for it. An operator gets the rows of ` +
      'only those tables that `keyBy` names.',
  };
}

export function neverCollects({ allCalls, lost, module }: Observed): Diagnosis | undefined {
  if (lost.length === 0 || deeds(allCalls, 'collect').length > 0 || /\bcollect\b/.test(module.code)) return undefined;
  return {
    code: 'never-collects',
    message: 'The operator never calls ctx.collect, so it emits nothing. What a handler returns is ignored.',
  };
}

function namesOf({ definitions }: Table): string[] {
  return definitions.map(({ name }) => name);
}
