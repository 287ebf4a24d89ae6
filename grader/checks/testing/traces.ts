import { parseValue } from '../../model/parse-value.ts';
import { parseType } from '../../sql/syntax/parse.ts';

/** A trace from one text for each event and one for the end, such as `-U(x,1) +U(x,2)`. */
export function traceOf(steps, { columns = { name: 'STRING', n: 'BIGINT' }, ...outline } = {}) {
  const typed = (Array.isArray(columns) ? columns : Object.entries(columns)).map(([name, type]) => ({
    name,
    type: parseType(type),
  }));
  const rowOf = (text) =>
    text.split(',').map((value, i) => (value === 'NULL' ? null : parseValue(value, typed[i].type)));
  return {
    engine: 'reference',
    columns: typed,
    state: [],
    steps: steps.map((text, index) => ({
      event: index === steps.length - 1 ? 'end' : index + 1,
      changes: [...text.matchAll(/([+-][IUD])\((.*?)\)/g)].map(([, kind, row]) => ({ kind, row: rowOf(row) })),
      watermarks: {},
    })),
    ...outline,
  };
}
