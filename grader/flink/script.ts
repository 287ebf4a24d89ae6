import type { Task } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { Sink } from '../model/trace.ts';
import { checkRepeatedDeclaration } from '../sql/catalog/input-tables.ts';
import { checkOptions } from '../sql/catalog/options/check-options.ts';
import { checkQueryCount } from '../sql/catalog/query-count.ts';
import type { CreateTable, Statement } from '../sql/syntax/ast.ts';
import { parseScript } from '../sql/syntax/parse.ts';
import {
  declaredInput,
  declaredSink,
  type Input,
  replayOptions,
  sinkOptions,
  specDefinition,
  specInput,
} from './inputs.ts';
import type { WireScript } from './protocol.ts';
import { screenText } from './screen-text.ts';
import { reachesFlink } from './settings.ts';

/** The part of a submission that Flink may see. */
export interface Script {
  readonly wire: WireScript;
  readonly inputs: readonly Input[];
  readonly sink?: Sink;
  readonly sinkTables?: readonly string[];
}

/** Lets through queries, views, known settings, and tables with their connector replaced. Nothing else. */
export function screenScript({ text, tables, sinkTable }: Task): Script {
  const statements = parseScript(text);
  checkQueryCount(statements);
  const like = statements.find((statement) => statement.kind === 'create-table' && statement.like);
  if (like) throw new Unsupported('CREATE TABLE … LIKE is not run on Flink, since it could copy options.', like.place);
  // Flink plans each INSERT alone, so a replay of one sink leaves the others out.
  const sinkTables = [...new Set(statements.flatMap((one) => (one.kind === 'insert' ? one.table.path.slice(-1) : [])))];
  const chosen = sinkTables.find((table) => table === sinkTable) ?? sinkTables[0];
  checkOptions(statements, tables);
  const source = screenText(text);
  const given = tables.filter((table) => !table.declaredByStudent);
  const isGiven = (name: string): boolean => given.some((table) => table.name === name);
  const inputs = new Map(given.map((table) => [table.name, specInput(table)]));
  const definitions = given.map(specDefinition);
  const declared = new Map<string, CreateTable>();
  const createdAs = new Map<string, string>();
  const settings = new Map<string, string>();

  function declare(table: CreateTable): void {
    const name = table.name.text;
    if (table.ifNotExists && declared.has(name)) return;
    const spec = tables.find((one) => one.name === name);
    // The README's CREATE TABLE may be pasted above the query.
    if (spec && !spec.declaredByStudent) {
      checkRepeatedDeclaration(spec, table);
      return;
    }
    const input = spec && declaredInput(spec, table);
    const written = statements.some((one) => one.kind === 'insert' && one.table.path.at(-1) === name);
    if (input && written)
      throw new InvalidSubmission('unknown-sink', `${name} is an input. Declare a sink.`, table.place);
    const options = input ? replayOptions(input.source, name) : written ? sinkOptions(table) : replayOptions('append');
    const head = inPlace(source, table, table.optionsSpan?.start ?? table.as?.start) + options;
    if (table.as) createdAs.set(name, `${head} ${source.slice(table.as.start, table.end)}`);
    else definitions.push(head);
    declared.set(name, table);
    if (input) inputs.set(name, input);
  }

  let script: Script | undefined;
  for (const statement of statements) {
    switch (statement.kind) {
      case 'create-table':
        declare(statement);
        break;
      case 'drop':
        if (statement.what === 'view' || !isGiven(statement.name.text)) definitions.push(inPlace(source, statement));
        if (statement.what === 'table') declared.delete(statement.name.text);
        break;
      case 'create-view':
        definitions.push(inPlace(source, statement));
        break;
      case 'query':
      case 'insert': {
        const name = statement.kind === 'insert' ? (statement.table.path.at(-1) ?? '') : undefined;
        if (name !== chosen) break;
        if (script)
          throw new Unsupported('Two INSERTs into one table are not run on Flink: they race.', statement.place);
        const target = declared.get(name ?? '');
        const result = createdAs.get(name ?? '') ?? inPlace(source, statement);
        const wire = { settings: Object.fromEntries(settings), definitions: definitions.splice(0), result };
        script = {
          wire,
          inputs: [...inputs.values()],
          sink: target && declaredSink(target),
          ...(sinkTables.length > 1 && { sinkTables }),
        };
        break;
      }
      case 'set':
        if (reachesFlink(statement.key, statement.value, statement.place)) settings.set(statement.key, statement.value);
        break;
      case 'reset':
        if (statement.key === undefined) settings.clear();
        else settings.delete(statement.key);
        break;
      case 'unsupported':
        throw new Unsupported(
          `Only queries, views and tables are run on Flink: not ${statement.feature}.`,
          statement.place,
        );
      case 'inspect':
    }
  }

  if (!script)
    throw new InvalidSubmission('no-query', 'The submission has no query. End it with a SELECT or an INSERT.');
  return definitions.length > 0 ? { ...script, wire: { ...script.wire, afterwards: definitions } } : script;
}

/** A statement's text, at its line and column, so that Flink's errors point into the submission. */
function inPlace(source: string, { place, start, end }: Statement, until: number = end): string {
  return '\n'.repeat(place.line - 1) + ' '.repeat(place.column - 1) + source.slice(start, until);
}
