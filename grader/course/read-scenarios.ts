import { at } from '../model/arrays.ts';
import { adds, type RowKind } from '../model/change.ts';
import { Fold, keyColumns } from '../model/fold.ts';
import { suggest } from '../model/suggest.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { mergeByEventTime, readCsvFiles } from './csv-scenario.ts';
import type { ExpectedKinds, Output, ReplaySpec, Scenario, SinkPart } from './exercise.ts';
import { MAX_CONVERGING_EVENTS, MAX_SCENARIO_EVENTS } from './limits.ts';
import { eventReader } from './read-events.ts';
import type { YamlNode } from './yaml-node.ts';

/** Reads a spec's written scenarios, or a rubric's hidden ones. `spec.scenarios` are those read so far. */
export function readScenarios(
  node: YamlNode,
  spec: Pick<ReplaySpec, 'tables' | 'output' | 'sinks' | 'scenarios'>,
  origin: 'written' | 'hidden',
): Scenario[] {
  const readEvent = eventReader(spec.tables);
  const names = new Set(spec.scenarios.map(({ name }) => name));
  return node.items().map((item) => {
    const name = item.need('name').text();
    if (names.has(name)) item.need('name').fail('Another scenario has this name. Rename one of them.');
    names.add(name);

    const [csv, disorder] = [item.get('csv'), item.get('disorder')?.boolean() ?? false];
    const written = (csv ? item.get('events') : item.need('events'))?.items() ?? [];
    const files = csv && readCsvFiles(csv, spec.tables);
    const nodes = files ? mergeByEventTime(written, files, { tables: spec.tables, disorder, readEvent }) : written;
    const events = readEvents(nodes, spec, readEvent);
    const bySink = spec.sinks && readExpectedBySink(item, spec.sinks);
    const expected = bySink ? bySink.get(spec.sinks?.[0]?.sinkTable ?? '') : readExpected(item, spec.output);
    const paths = files?.map(({ path }) => path);
    return {
      name,
      origin,
      events,
      ...(expected && { expected }),
      ...(bySink && { expectedBySink: bySink }),
      disorder,
      ...(paths && { files: paths }),
    };
  });
}

/** The events of one scenario. */
export function readEvents(
  nodes: readonly YamlNode[],
  spec: Pick<ReplaySpec, 'tables' | 'output' | 'sinks'>,
  readEvent: (node: YamlNode) => InputEvent = eventReader(spec.tables),
): InputEvent[] {
  const most = (spec.sinks ?? [spec]).some(({ output }) => output?.converge === 'every-event')
    ? MAX_CONVERGING_EVENTS
    : MAX_SCENARIO_EVENTS;
  nodes[most]?.fail(`A scenario of this exercise may have ${most} events at most. Split this one.`);
  const events = nodes.map(readEvent);
  if (spec.output) for (const table of spec.tables) checkRetractions(table, events, nodes);
  return events;
}

/** Each event's `emits`, then `atEnd`. */
function timedLists(scenario: YamlNode): (YamlNode | undefined)[] {
  return [...(scenario.get('events')?.items() ?? []).map((event) => event.get('emits')), scenario.get('atEnd')];
}

/** A sink that the scenario never names has no expected kinds in it. */
function readExpectedBySink(scenario: YamlNode, sinks: readonly SinkPart[]): Map<string, ExpectedKinds> {
  const names = sinks.map(({ sinkTable }) => sinkTable);
  for (const lists of [scenario.get('kinds'), ...timedLists(scenario)]) {
    if (lists?.isList) lists.fail(`With \`sinks\`, say whose kinds these are, as in { ${names[0]}: [+I] }.`);
    const stray = lists?.entries().find(({ name }) => !names.includes(name));
    stray?.key.fail(`\`${stray.name}\` is not one of \`sinks\`. ${suggest(stray.name, names)}`);
  }
  return new Map(
    sinks.flatMap(({ sinkTable, output }) => {
      const expected = readExpected(scenario, output, (lists) => lists?.get(sinkTable));
      return expected ? [[sinkTable, expected] as const] : [];
    }),
  );
}

function readExpected(
  scenario: YamlNode,
  output: Output | undefined,
  pick: (lists: YamlNode | undefined) => YamlNode | undefined = (list) => list,
): ExpectedKinds | undefined {
  const steps = timedLists(scenario).map(pick);
  const timed = steps.some((step) => step !== undefined);
  const kinds = pick(scenario.get('kinds'));
  if (timed)
    scenario.get('csv')?.fail('A row in a CSV file cannot say what it emits. Use `kinds`, not `emits` or `atEnd`.');
  if (kinds && timed) kinds.fail('This scenario has `kinds` and also `emits` or `atEnd`. Keep one of the two forms.');
  if (kinds) return { timed: false, kinds: readKinds(kinds, output) };
  return timed ? { timed, steps: steps.map((step) => (step ? readKinds(step, output) : [])) } : undefined;
}

function readKinds(node: YamlNode, output: Output | undefined): RowKind[] {
  if (node.isMap) node.fail('This spec has one output, so its kinds are a list, as in [+I, -U, +U].');
  return node.items().map((item) => {
    const kind = item.text() as RowKind;
    if (output?.mode === 'append' && kind !== '+I') {
      item.fail(`An append output never emits ${kind}. Expect only +I, or set \`output.mode: updating\`.`);
    }
    if (output?.compare === 'net' && kind.endsWith('U')) {
      item.fail('With `compare: net`, write -D for each row that leaves the result and +I for each that enters it.');
    }
    return kind;
  });
}

/** An input that takes back a row that is not there has no batch answer. */
function checkRetractions(table: Table, events: readonly InputEvent[], nodes: readonly YamlNode[]): void {
  if (table.source !== 'retract') return;
  const fold = new Fold(keyColumns(table.columns, table.primaryKey));
  events.forEach((event, index) => {
    if (event.type !== 'row' || event.table !== table.name) return;
    if (fold.apply(event) || adds(event.kind)) return;
    at(nodes, index).fail(
      `This ${event.kind} takes back a row that \`${table.name}\` does not hold. Add the row first.`,
    );
  });
}
