import { basename } from 'node:path';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import type { Content } from './decode.ts';
import type { ReplaySpec, Scenario } from './exercise.ts';
import { formatSize, MAX_YAML_BYTES } from './limits.ts';
import { csvEventNodes } from './read-csv-events.ts';
import { readEvents } from './read-scenarios.ts';
import { readYaml } from './read-yaml.ts';
import type { YamlNode } from './yaml-node.ts';

/** `emits` may come along with events that were copied from a spec. */
const EVENT_KEYS = ['table', 'row', 'kind', 'watermark', 'wait', 'emits'];

/** A student's own events, as a scenario with the file's name: a CSV file, or else a YAML list as in a spec. */
export function readInput(content: Content, file: string, spec: ReplaySpec): Scenario {
  if (content.length > MAX_YAML_BYTES) {
    throw new UsageError(`${file} is over the limit of ${formatSize(MAX_YAML_BYTES)}. Use fewer events.`);
  }
  const events = /\.[ct]sv(\.txt)?$/i.test(file)
    ? readEvents(csvEventNodes(content, file, spec.tables), spec)
    : readYaml(content, file, (root) => readEvents(eventNodes(root), spec));
  return { name: basename(file), origin: 'written', events, disorder: true };
}

/** The events in a YAML file, with their keys checked. */
export function eventNodes(root: YamlNode): readonly YamlNode[] {
  // A whole scenario, copied from a spec, holds the list under `events`.
  const scenario = root.isList && root.items().length === 1 ? root.items()[0] : root;
  const list = (scenario?.isMap && scenario.get('events')) || root;
  if (!list.isList) list.fail('Write a list of events, each as `- { table: name, row: [1, 2] }`, or name a .csv file.');
  for (const { name, key } of list.items().flatMap((item) => item.entries())) {
    if (!EVENT_KEYS.includes(name)) key.fail(`\`${name}\` is not a key of an event. ${suggest(name, EVENT_KEYS)}`);
  }
  return list.items();
}
