import { SHOWN_VALUE_LENGTH, shortened } from '../model/snapshot.ts';
import { type Data, Fields, isList, pairsOf, Tagged } from './data.ts';

/** As `console.log` would print it, cut to what a person will read. */
export function showData(data: Data): string {
  return shortened(typeof data === 'string' ? data : show(data));
}

function show(data: Data): string {
  if (typeof data === 'string') return `'${shortened(data)}'`;
  if (isList(data)) return `[${list(data, show)}]`;
  if (data instanceof Fields) return `{${list(data.names, (name, index) => `${name}: ${show(data.values[index])}`)}}`;
  return data instanceof Tagged ? showTagged(data) : `${data}`;
}

function showTagged({ kind, parts }: Tagged): string {
  const [first] = parts;
  const pairs = (items: readonly Data[], arrow: string, showKey: (key: Data) => string): string =>
    list(pairsOf(items), ([key, value]) => `${showKey(key)}${arrow}${show(value)}`);
  switch (kind) {
    case 'value':
      return show(first);
    case 'seen':
      return '[the same again]';
    case 'bigint':
      return `${first}n`;
    case 'Date':
      return new Date(Number(first)).toJSON() ?? 'Invalid Date';
    case 'Map':
      return `Map {${pairs(parts, ' => ', show)}}`;
    case 'Object':
      return `{${pairs(parts, ': ', String)}}`;
    case 'Array':
      return `[${pairs(parts.slice(1), ': ', String)}]`;
    default:
      return `${kind} {${list(parts, show)}}`;
  }
}

function list<T>(items: readonly T[], showItem: (item: T, index: number) => string): string {
  let text = '';
  for (const [index, item] of items.entries()) {
    if (text.length > SHOWN_VALUE_LENGTH) break;
    text += `${text ? ',' : ''} ${showItem(item, index)}`;
  }
  return text && `${text} `;
}
