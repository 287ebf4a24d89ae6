import { at } from '../model/arrays.ts';
import type { Task } from '../model/engine.ts';
import { InvalidSubmission, unsupported } from '../model/errors.ts';
import { Catalog } from './catalog/catalog.ts';
import { bindInsert, bindResult, type Destination } from './catalog/destination.ts';
import { withoutLike } from './catalog/like.ts';
import { checkOptions } from './catalog/options/check-options.ts';
import { checkQueryCount } from './catalog/query-count.ts';
import type { QueryConfig } from './config.ts';
import { Settings } from './config.ts';
import { inTimeZone } from './expressions/local-time.ts';
import type { Relation } from './logical/relation.ts';
import type { OnStage } from './phases.ts';
import { optimize } from './phases.ts';
import { identify } from './plan/explain.ts';
import { lowerQuery } from './plan/lower.ts';
import { isInsertOnly } from './plan/node.ts';
import type { SinkNode } from './plan/nodes/sink.ts';
import { foldKey, withSink } from './plan/nodes/sink.ts';
import type { Plan, PlannedOutput } from './plan/plan.ts';
import { summarize } from './plan/summary.ts';
import { monotonicityOf } from './quirks/flink-rel-md-modified-monotonicity.ts';
import { parseScript } from './syntax/parse.ts';

export interface PlanOptions {
  /** A bare SELECT is run for its full changelog, but Flink's EXPLAIN plans it with no `-U` that it can do without. */
  readonly asExplained?: boolean;
  readonly onStage?: OnStage;
}

/** One SELECT or INSERT. */
interface Planned {
  readonly destination: Destination;
  readonly config: QueryConfig;
  readonly root: SinkNode;
}

/** Runs a submission's statements in order, and plans its SELECT or its INSERTs. As on Flink, each is planned alone. */
export function planQuery({ text, tables }: Task, { asExplained, onStage }: PlanOptions = {}): Plan {
  const [catalog, settings] = [new Catalog(tables), new Settings()];
  const planned: Planned[] = [];
  let lastId = 0;
  const plan = (destination: Destination): Planned => {
    const { config } = settings;
    // A rewrite can make new calls, so the zone is written in again afterwards.
    const zoned = (relation: Relation): Relation =>
      config.timeZone === 'UTC' ? relation : inTimeZone(relation, config.timeZone);
    const query = lowerQuery(zoned(optimize(zoned(destination.relation), config, onStage)), config);
    identify(query, destination.selectPlace, () => ++lastId);
    const root = withSink(query, destination, config, monotonicityOf);
    identify(root, destination.selectPlace, () => ++lastId);
    return { destination, config, root };
  };

  const statements = withoutLike(parseScript(text), tables);
  checkQueryCount(statements);
  checkOptions(statements, tables);
  for (const statement of statements) {
    switch (statement.kind) {
      case 'set':
        settings.set(statement.key, statement.value, statement.place);
        break;
      case 'reset':
        settings.reset(statement.key);
        break;
      case 'create-table':
        catalog.createTable(statement);
        break;
      case 'create-view':
        catalog.createView(statement);
        break;
      case 'drop':
        catalog.drop(statement.name, statement);
        break;
      case 'query':
        planned.push(plan(bindResult(statement.query, catalog, asExplained ? 'anything' : 'retract')));
        break;
      case 'insert':
        planned.push(plan(bindInsert(statement, catalog)));
        break;
      case 'unsupported':
        throw unsupported(statement.feature, statement.place);
      case 'inspect':
        break;
    }
  }
  if (planned.length === 0)
    throw new InvalidSubmission('no-query', 'The submission holds no query. End it with a SELECT or an INSERT INTO.');
  const sinks = [...new Set(planned.map(({ root }) => root.table))];
  return { outputs: sinks.map((table) => outputOf(planned.filter(({ root }) => root.table === table))) };
}

function outputOf(planned: readonly Planned[]): PlannedOutput {
  const roots = planned.map(({ root }) => root);
  const { destination, config } = at(planned, 0);
  const { columns } = destination;
  const mode = roots.every(({ input }) => isInsertOnly(input)) ? 'append' : 'updating';
  const key = destination.sink && !destination.sink.upsert && roots.map(foldKey).find((each) => each);
  const sink = destination.sink && {
    ...destination.sink,
    ...(key && { upsert: true, primaryKey: key.map((position) => at(columns, position).name) }),
  };
  return { roots, outline: { mode, columns, ...(sink && { sink }), plan: summarize(roots, config) } };
}
