// The scratchpad's file, which `grade replay --input` takes too. It may hold values that do not fit yet.
import type { JsonEvent } from '../checks/finding.ts';
import { decodeText } from '../course/decode.ts';
import { eventNodes } from '../course/read-input.ts';
import { readYaml } from '../course/read-yaml.ts';
import type { YamlNode } from '../course/yaml-node.ts';
import type { RowKind } from '../model/change.ts';
import type { JsonValue } from '../model/format.ts';
import type { Table } from '../model/table.ts';

export const SCRATCH_FILE = 'scratch.yaml';

/** One event a line, so that the line in a message is the number of the event. */
export function scratchText(events: readonly JsonEvent[]): string {
  return events.length === 0 ? '[]\n' : events.map((event) => `- ${flow(event)}\n`).join('');
}

/** Every value is text, as it was typed. */
export function readScratch(content: Buffer, tables: readonly Table[]): JsonEvent[] {
  if (decodeText(content).trim() === '') return [];
  const eventOf = (node: YamlNode): JsonEvent => {
    const [wait, row] = [node.get('wait'), node.get('row')];
    if (wait) return { wait: wait.text() };
    const table = node.need('table').text();
    if (!row) return { table, watermark: node.need('watermark').text() };
    const columns = tables.find(({ name }) => name === table)?.columns ?? [];
    const cells = row.isList ? row.items() : columns.map(({ name }) => row.get(name));
    return { table, kind: (node.get('kind')?.text() ?? '+I') as RowKind, row: cells.map(valueIn) };
  };
  return readYaml(content, SCRATCH_FILE, (root) => eventNodes(root).map(eventOf));
}

function valueIn(node: YamlNode | undefined): JsonValue {
  if (!node || node.isNull) return null;
  if (node.isList) return node.items().map(valueIn);
  return node.isMap ? Object.fromEntries(node.entries().map(({ name, value }) => [name, valueIn(value)])) : node.text();
}

function flow(value: JsonValue): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (typeof value === 'object' && value !== null) {
    return `{ ${Object.entries(value)
      .map(([name, item]) => `${flow(name)}: ${flow(item)}`)
      .join(', ')} }`;
  }
  if (typeof value !== 'string' || /^(?!null$)[+-]?\w[\w.]*$/i.test(value)) return String(value);
  // The reader tidies curly quotes and odd spaces away, unless they are spelled out.
  const spelled = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\u007f-\u00bf\u2000-\u206f\u3000\ufeff-\uffff]/g, spelled);
}
