import type { ChangelogMode } from '../model/change.ts';
import { checkSchema } from './check-schema.ts';
import { sha256 } from './decode.ts';
import type { Language, Output, ReplaySpec, SinkPart, Spec } from './exercise.ts';
import { readGenerate } from './generate/read.ts';
import { readScenarios } from './read-scenarios.ts';
import { readColumns, readKey, readTables } from './read-tables.ts';
import { readYaml } from './read-yaml.ts';
import { tidyCode, withoutComments } from './tidy.ts';
import { validateSpec } from './validators.generated.js';
import type { YamlNode } from './yaml-node.ts';

const RESULT_KEYS = {
  output: 'What a right answer emits: its `mode` and `columns`.',
  batch: 'The DuckDB query whose answer the stream must converge to.',
};

/** Throws a `UsageError` that names `file`, the line and the fix. */
export function readSpec(content: Uint8Array | string, file: string = 'spec.yaml'): Spec {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateSpec);
    if (!root.get('sinks'))
      for (const [key, what] of Object.entries(RESULT_KEYS))
        if (!root.get(key)) root.fail(`\`${key}\` is missing. Add it. ${what}`);
    return readWhole(root, sha256(content));
  });
}

/** Reads a spec that may have no more than `tables` and `scenarios`. */
export function readReplaySpec(content: Uint8Array | string, file: string = 'spec.yaml'): ReplaySpec {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateSpec, ['version']);
    return (root.get('sinks') || (root.get('output') && root.get('batch')) ? readWhole : readInputs)(
      root,
      sha256(content),
    );
  });
}

function readWhole(root: YamlNode, hash: string): Spec {
  const spec = readInputs(root, hash);
  const state = root.get('state');
  return {
    ...spec,
    title: spec.title ?? '',
    ...(spec.sinks?.[0] ?? { output: spec.output ?? readOutput(root.need('output')), ...readBatch(root) }),
    ...(state && { state: { clock: state.get('clock')?.text() === 'running' ? 'running' : 'frozen' } }),
  };
}

/** What is left of a dbt model that was pasted as it stands. */
const JINJA = /\{\{-?\s*(ref|source|config|var)\s*\(.*?(\}\}|$)|\{%-?\s*(if|for|set)\s.*?%\}/m;

function readBatch(node: YamlNode): Pick<SinkPart, 'batch' | 'batchLocation'> {
  const batch = node.need('batch');
  const sql = tidyCode(batch.text(), 'sql');
  const [jinja] = JINJA.exec(withoutComments(sql, 'sql')) ?? [];
  if (jinja)
    batch.fail(`\`${jinja}\` is dbt's Jinja. Write plain SQL, with a table's name in place of each ref or source.`);
  return { batch: sql, batchLocation: batch.location };
}

function readSinks(root: YamlNode): SinkPart[] | undefined {
  const sinks = root.get('sinks');
  if (!sinks) return undefined;
  (root.get('output') ?? root.get('batch'))?.fail(
    'With `sinks`, each sink has its own output and batch. Move this there.',
  );
  const other = root
    .get('accepts')
    ?.items()
    .find((item) => item.text() !== 'sql');
  other?.fail('Only SQL can write to the tables of `sinks`. Accept `sql` alone.');
  return sinks
    .entries()
    .map(({ name, value }) => ({ sinkTable: name, output: readOutput(value), ...readBatch(value) }));
}

function readInputs(root: YamlNode, hash: string): ReplaySpec {
  const tables = readTables(root.need('tables'));
  const [title, accepts, outputNode] = [root.get('title'), root.get('accepts'), root.get('output')];
  const generate = root.get('generate');
  const sinks = readSinks(root);
  const output = sinks?.[0]?.output ?? (outputNode && readOutput(outputNode));
  const operator = accepts?.items().find((item) => item.text() === 'ts');
  if (output?.sink)
    operator?.fail('An operator cannot declare the sink that `output.sink` asks for. Accept `sql` alone.');
  if (accepts?.items().some((item) => item.text() === 'changelog')) checkPrediction(root);
  return {
    ...(title && { title: title.text().trim() }),
    accepts: accepts?.items().map((item) => item.text() as Language) ?? ['sql'],
    tables,
    ...(output && { output }),
    ...(sinks && { sinks }),
    scenarios: readScenarios(root.need('scenarios'), { tables, output, sinks, scenarios: [] }, 'written'),
    ...(generate && { generate: readGenerate(generate, tables) }),
    sha256: hash,
  };
}

/** A student can predict only the events that they are shown. */
function checkPrediction(root: YamlNode): void {
  root.need('accepts').items()[1]?.fail('A prediction is an exercise of its own. Accept `changelog` alone.');
  const other = root.get('generate') ?? root.get('state') ?? root.get('output')?.get('sink');
  other?.fail('A prediction is only the changes of the written scenarios, so this cannot be checked. Remove it.');
}

function readOutput(node: YamlNode): Output {
  const columnsNode = node.need('columns');
  const columns = readColumns(columnsNode);
  const computed = columnsNode.entries().find(({ name }) => !columns.some((column) => column.name === name));
  computed?.value.fail('An output column cannot be computed. Give its type.');
  const sink = node.get('sink');
  const key = sink?.get('primaryKey');
  const connector = sink?.need('connector').text();
  if (connector === 'upsert-kafka' && !key) sink?.fail('An upsert-kafka sink needs a key. Add `primaryKey: [column]`.');
  return {
    mode: node.need('mode').text() as ChangelogMode,
    columns,
    ...(connector && { sink: { connector, ...(key && { primaryKey: readKey(key, columns) }) } }),
    compare: node.get('compare')?.text() === 'net' ? 'net' : 'exact',
    converge: node.get('converge')?.text() === 'every-event' ? 'every-event' : 'at-end',
  };
}
