import { LINE_LENGTH } from '../limits.ts';

const DEPTH = 4;

/** The line that `console.log` prints for its arguments, much as Node would. It stops soon after the longest line. */
export function inspect(values: unknown[]): string {
  let line = '';
  try {
    for (let i = 0; i < values.length && line.length <= LINE_LENGTH; i++) line += (i ? ' ' : '') + show(values[i], 0);
  } catch {
    // A log line must never be what fails an operator.
    line += '[cannot be shown]';
  }
  return line;
}

function show(value: unknown, depth: number): string {
  if (typeof value === 'string') {
    return depth === 0 ? value.slice(0, LINE_LENGTH + 1) : `'${value.slice(0, LINE_LENGTH)}'`;
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `[Function ${value.name}]`;
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp) {
    return String(value);
  }
  if (depth > DEPTH) return '…';
  const inner = (item: unknown): string => show(item, depth + 1);
  if (Array.isArray(value)) return `[${list(value, inner)}]`;
  if (value instanceof Set) return `Set {${list(value, inner)}}`;
  if (value instanceof Map) return `Map {${list(value, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  return `{${list(Object.entries(value), ([name, item]) => `${name}: ${inner(item)}`)}}`;
}

function list<T>(items: Iterable<T>, showItem: (item: T) => string): string {
  let text = '';
  for (const item of items) {
    if (text.length > LINE_LENGTH) break;
    text += `${text ? ',' : ''} ${showItem(item)}`;
  }
  return text && `${text} `;
}
