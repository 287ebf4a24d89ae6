// A scenario's `csv`: tables whose rows stand in files, as in a dbt seed.
import { dirname, join, posix, win32 } from 'node:path';
import { adds } from '../model/change.ts';
import { suggest } from '../model/suggest.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { eventTimeOf } from '../sql/tables.ts';
import type { Scenario } from './exercise.ts';
import { isFile, namesIn, readUpTo } from './files.ts';
import { formatSize, MAX_YAML_BYTES } from './limits.ts';
import { csvEventNodes } from './read-csv-events.ts';
import type { YamlNode } from './yaml-node.ts';

export interface CsvFile {
  /** From the folder of the spec or rubric that names it, with `/`. */
  readonly path: string;
  readonly events: readonly YamlNode[];
}

export function readCsvFiles(csv: YamlNode, tables: readonly Table[]): CsvFile[] {
  const names = tables.map(({ name }) => name);
  return csv.entries().map(({ name, key, value }) => {
    const table = tables[names.indexOf(name)] ?? key.fail(`There is no table \`${name}\`. ${suggest(name, names)}`);
    const path = posix.normalize(value.text().replaceAll('\\', '/'));
    // A release takes it along with that folder.
    if (win32.isAbsolute(path) || path.startsWith('../')) value.fail('Name a file in this folder, or below it.');
    const file = join(dirname(csv.file), path);
    if (!isFile(file)) {
      const beside = namesIn(dirname(file)).filter((other) => /\.[ct]sv\b/i.test(other));
      value.fail(`There is no file ${file}. ${suggest(posix.basename(path), beside)}`.trim());
    }
    const content = readUpTo(file, MAX_YAML_BYTES);
    if (content.length > MAX_YAML_BYTES)
      value.fail(`${file} is over the limit of ${formatSize(MAX_YAML_BYTES)}. Use fewer rows.`);
    return { path, events: csvEventNodes(content, file, [table]) };
  });
}

export function csvFilesOf(scenarios: readonly Scenario[]): string[] {
  return [...new Set(scenarios.flatMap(({ files }) => files ?? []))];
}

interface Timed {
  readonly node: YamlNode;
  readonly time: number;
  readonly adds: boolean;
}

/** What has no event time waits for nothing. */
const AT_ONCE = Number.NEGATIVE_INFINITY;

/**
 * Always takes the earliest of the lists' next events, and of equal ones that of the first list. A seed has no order,
 * so a file is sorted first, unless `disorder` asks for its own or a row in it takes back an earlier one.
 */
export function mergeByEventTime(
  written: readonly YamlNode[],
  files: readonly CsvFile[],
  {
    tables,
    disorder,
    readEvent,
  }: { tables: readonly Table[]; disorder: boolean; readEvent(node: YamlNode): InputEvent },
): YamlNode[] {
  const clocks = new Map(tables.map((table) => [table.name, eventTimeOf(table)]));
  const timed = (node: YamlNode): Timed => {
    const event = readEvent(node);
    if (event.type !== 'row') return { node, time: event.type === 'watermark' ? event.time : AT_ONCE, adds: true };
    return { node, time: clocks.get(event.table)?.(event.row) ?? AT_ONCE, adds: adds(event.kind) };
  };
  const lists = files.map(({ events }) => events.map(timed));
  for (const list of lists) if (!disorder && list.every((event) => event.adds)) list.sort(byTime);
  // An event cannot leave before the latest of those in front of it, so that is its time for a stable sort.
  return [written.map(timed), ...lists]
    .flatMap((list) => {
      let latest = AT_ONCE;
      return list.map((event) => {
        latest = Math.max(latest, event.time);
        return { ...event, time: latest };
      });
    })
    .sort(byTime)
    .map(({ node }) => node);
}

function byTime(a: Timed, b: Timed): number {
  return a.time === b.time ? 0 : a.time - b.time;
}
