import { rowToJson } from '../../model/format.ts';
import { BIGINT, DOUBLE, dataType, INT, STRING, TIMESTAMP } from '../../model/types.ts';
import { sandboxEngine } from '../sandbox-engine.ts';

const DEFINITIONS = {
  k: ['STRING', STRING],
  v: ['INT', INT],
  t: ['TIMESTAMP(3)', TIMESTAMP],
  price: ['DECIMAL(10, 2)', dataType('DECIMAL', 10, 2)],
  big: ['BIGINT', BIGINT],
  ratio: ['DOUBLE', DOUBLE],
  day: ['DATE', dataType('DATE')],
};

function table(name, columns, delay?) {
  return {
    name,
    source: 'retract',
    definitions: columns.map((column) => ({ name: column, definition: DEFINITIONS[column][0] })),
    columns: columns.map((column) => ({ name: column, type: DEFINITIONS[column][1] })),
    ...(delay !== undefined && { watermark: { column: 't', delay } }),
    declaredByStudent: false,
  };
}

/** `a` and `b` hold (k, v, t). The watermark of `a` is its time, and that of `b` is 10 ms behind. */
const TABLES = [
  table('a', ['k', 'v', 't'], 0),
  table('b', ['k', 'v', 't'], 10),
  table('typed', ['price', 'big', 'ratio', 'day']),
];

export const a = (k = 'x', v = 0, t = 0) => ({ type: 'row', table: 'a', kind: '+I', row: [k, v, t] });
export const b = (k = 'x', v = 0, t = 0) => ({ ...a(k, v, t), table: 'b' });
export const watermark = (name, time) => ({ type: 'watermark', table: name, time });
export const wait = (duration) => ({ type: 'wait', duration });

/** An operator on table `a`, keyed by `k`. The body of processElement is on line 3. */
export function operator(body, { top = '', onTimer = '', keyBy = '{ a: (row) => row.k }' } = {}) {
  return `${top}
export default { keyBy: ${keyBy}, processElement({ table, kind, row }, ctx) {
${body}
}, onTimer(time, ctx) { ${onTimer} } };`;
}

export function prepare(text, outputColumns?) {
  return sandboxEngine.prepare({ text, file: 'submission.ts', tables: TABLES, outputColumns });
}

export async function replay(text, events = [a()], { columns, ...options } = {}) {
  return (await prepare(text, columns)).replay(events, options);
}

export async function logsOf(text, events?, options?) {
  return (await replay(text, events, options)).steps.flatMap(({ logs = [] }) => logs);
}

export function rowsOf({ steps, columns }) {
  return steps.flatMap(({ changes }) => changes.map(({ row }) => rowToJson(row, columns)));
}

export function errorOf(text, events?, options?) {
  return replay(text, events, options).then(
    () => undefined,
    (error) => error,
  );
}
