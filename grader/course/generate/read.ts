import type { Table } from '../../model/table.ts';
import { DAY, formatDuration } from '../../model/time.ts';
import { typeName } from '../../model/types.ts';
import { readDuration } from '../read-values.ts';
import type { YamlNode } from '../yaml-node.ts';
import { named, readColumnRule, readTypicalColumn } from './read-column.ts';
import { type GenerateSpec, LONGEST_GAP, type StreamRule, type TableRule } from './rules.ts';
import { comparable } from './values.ts';

/** Reads the `generate` key, which has passed its schema, and checks it for sense. */
export function readGenerate(node: YamlNode, tables: readonly Table[]): GenerateSpec {
  return { ...readStreamRule(node, tables, TYPICAL), promised: readStreamRule(node, tables, PROMISED) };
}

/** The key is read twice: with what stands under each `typical`, and without. */
interface Reading {
  get(node: YamlNode, key: string): YamlNode | undefined;
  readonly column: typeof readColumnRule;
}

const PROMISED: Reading = { get: (node, key) => node.get(key), column: readColumnRule };

const TYPICAL: Reading = {
  get(node, key) {
    const [promised, typical] = [node.get(key), node.get('typical')?.get(key)];
    if (promised) typical?.fail(`\`${key}\` is a promise already. Keep it in one of the two places.`);
    return promised ?? typical;
  },
  column: readTypicalColumn,
};

function readStreamRule(node: YamlNode, tables: readonly Table[], reading: Reading): StreamRule {
  const rules = new Map<string, TableRule>();
  for (const { key, value } of node.get('tables')?.entries() ?? []) {
    const table = named(tables, key.text(), key, 'table');
    rules.set(table.name, readTableRule(value, table, tables, reading));
    if (dependsOn(rules, table.name, table.name)) {
      key.fail(`\`${table.name}\` leads back to itself through \`references\` or \`mirrors\`. Remove one of them.`);
    }
  }
  for (const { name, value } of node.get('tables')?.entries() ?? []) {
    const mirror = sourcesOf(rules.get(name)).find((source) => rules.get(source)?.mirrors);
    if (mirror) value.fail(`\`${mirror}\` is a mirror. Name \`${rules.get(mirror)?.mirrors}\` in its place.`);
  }
  const tickNode = reading.get(node, 'tick');
  const tick = tickNode && readPositive(tickNode);
  if (tick && tick > DAY) tickNode?.fail('A tick may be 1d at most. Shorten it.');
  return {
    scenarios: node.get('scenarios')?.integer(),
    events: node.get('events')?.integer(),
    gaps: node
      .get('gaps')
      ?.items()
      .map((gap) => readGap(gap, tick)),
    tick,
    waits: reading.get(node, 'waits')?.items().map(readPositive),
    neverApart: node.get('neverApart')?.items().map(readPositive),
    disorder: node.get('disorder')?.boolean(),
    tables: rules,
  };
}

function readPositive(node: YamlNode): number {
  return readDuration(node) || node.fail('This duration is zero. Make it longer, or remove it.');
}

function readGap(node: YamlNode, tick: number = 1): number {
  const gap = readPositive(node);
  if (gap > LONGEST_GAP) node.fail(`A gap may be ${formatDuration(LONGEST_GAP)} at most. Shorten it.`);
  return gap % tick === 0
    ? gap
    : node.fail(`This is no multiple of the tick, ${formatDuration(tick)}. Shorten \`tick\`.`);
}

function readTableRule(node: YamlNode, table: Table, tables: readonly Table[], reading: Reading): TableRule {
  const mirrors = node.get('mirrors');
  if (mirrors) {
    const other = node.entries().find(({ name }) => name !== 'mirrors');
    other?.key.fail(`A mirror repeats another table, so \`${other.name}\` has no effect. Move it to that table.`);
    return { mirrors: readMirrored(mirrors, table, tables).name };
  }
  const get = (key: string): YamlNode | undefined => reading.get(node, key);
  for (const change of ['updates', 'deletes']) {
    if (table.source === 'append' && get(change)?.boolean()) {
      get(change)?.fail(`An append table has no ${change}. Remove this, or give the table another \`source\`.`);
    }
  }
  if (table.declaredByStudent && get('deletes')?.boolean()) {
    get('deletes')?.fail('A table that the student declares has no deletes. Remove this.');
  }
  if (table.source !== 'append') {
    node.get('versionedBy')?.fail('`versionedBy` is for an append table. Give this one a `primaryKey` instead.');
  }
  const columns = (node.get('columns')?.entries() ?? []).map(({ name, key, value }) => {
    const column = named(table.columns, name, key, `stored column of \`${table.name}\``);
    return [name, reading.column(value, column, table, tables)] as const;
  });
  return {
    weight: node.get('weight')?.integer(),
    updates: get('updates')?.boolean(),
    deletes: get('deletes')?.boolean(),
    ties: get('ties')?.boolean(),
    outOfOrder: get('outOfOrder')?.boolean(),
    versionedBy: node
      .get('versionedBy')
      ?.items()
      .map((item) => named(table.columns, item.text(), item, `stored column of \`${table.name}\``).name),
    columns: new Map(columns),
  };
}

function readMirrored(node: YamlNode, mirror: Table, tables: readonly Table[]): Table {
  const original = named(tables, node.text(), node, 'table');
  for (const { name, type } of mirror.columns) {
    const twin = named(original.columns, name, node, `stored column of \`${original.name}\``);
    if (!comparable(type, twin.type)) {
      node.fail(`\`${name}\` is ${typeName(twin.type)} in \`${original.name}\`. Give it that type in both tables.`);
    }
  }
  return original;
}

function sourcesOf(rule: TableRule | undefined): string[] {
  const referenced = [...(rule?.columns?.values() ?? [])].flatMap(({ references }) => references?.table ?? []);
  return rule?.mirrors ? [rule.mirrors] : referenced;
}

/** Ends, since each table is checked as it is added: any cycle passes through `target`. */
function dependsOn(rules: ReadonlyMap<string, TableRule>, table: string, target: string): boolean {
  return sourcesOf(rules.get(table)).some((source) => source === target || dependsOn(rules, source, target));
}
