import type { ChangelogMode } from '../model/change.ts';
import { checkSchema } from './check-schema.ts';
import { sha256 } from './decode.ts';
import type { Language, Output, ReplaySpec, Spec } from './exercise.ts';
import { readGenerate } from './generate/read.ts';
import { readScenarios } from './read-scenarios.ts';
import { readColumns, readKey, readTables } from './read-tables.ts';
import { readYaml } from './read-yaml.ts';
import { tidyCode } from './tidy.ts';
import { validateSpec } from './validators.generated.js';
import type { YamlNode } from './yaml-node.ts';

/** Throws a `UsageError` that names `file`, the line and the fix. */
export function readSpec(content: Uint8Array | string, file: string = 'spec.yaml'): Spec {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateSpec);
    return readWhole(root, sha256(content));
  });
}

/** Reads a spec that may have no more than `tables` and `scenarios`. */
export function readReplaySpec(content: Uint8Array | string, file: string = 'spec.yaml'): ReplaySpec {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateSpec, ['version', 'output', 'batch']);
    return (root.get('output') && root.get('batch') ? readWhole : readInputs)(root, sha256(content));
  });
}

function readWhole(root: YamlNode, hash: string): Spec {
  const spec = readInputs(root, hash);
  const [batch, state] = [root.need('batch'), root.get('state')];
  return {
    ...spec,
    title: spec.title ?? '',
    output: spec.output ?? readOutput(root.need('output')),
    batch: tidyCode(batch.text(), 'sql'),
    batchLocation: batch.location,
    ...(state && { state: { clock: state.get('clock')?.text() === 'running' ? 'running' : 'frozen' } }),
  };
}

function readInputs(root: YamlNode, hash: string): ReplaySpec {
  const tables = readTables(root.need('tables'));
  const [title, accepts, outputNode] = [root.get('title'), root.get('accepts'), root.get('output')];
  const generate = root.get('generate');
  const output = outputNode && readOutput(outputNode);
  const operator = accepts?.items().find((item) => item.text() === 'ts');
  if (output?.sink)
    operator?.fail('An operator cannot declare the sink that `output.sink` asks for. Accept `sql` alone.');
  if (accepts?.items().some((item) => item.text() === 'changelog')) checkPrediction(root);
  return {
    ...(title && { title: title.text().trim() }),
    accepts: accepts?.items().map((item) => item.text() as Language) ?? ['sql'],
    tables,
    ...(output && { output }),
    scenarios: readScenarios(root.need('scenarios'), { tables, output, scenarios: [] }, 'written'),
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
