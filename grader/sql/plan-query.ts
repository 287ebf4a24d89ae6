import type { Task } from '../model/engine.ts';
import { InvalidSubmission, unsupported } from '../model/errors.ts';
import { Catalog } from './catalog/catalog.ts';
import { bindInsert, bindResult, type Destination } from './catalog/destination.ts';
import { checkOptions } from './catalog/options/check-options.ts';
import type { QueryConfig } from './config.ts';
import { Settings } from './config.ts';
import type { OnStage } from './phases.ts';
import { optimize } from './phases.ts';
import { identify } from './plan/explain.ts';
import { lowerQuery } from './plan/lower.ts';
import { isInsertOnly } from './plan/node.ts';
import { withSink } from './plan/nodes/sink.ts';
import type { Plan, PlannedOutput } from './plan/plan.ts';
import { summarize } from './plan/summary.ts';
import { monotonicityOf } from './quirks/flink-rel-md-modified-monotonicity.ts';
import { parseScript } from './syntax/parse.ts';

export interface PlanOptions {
  /** A bare SELECT is run for its full changelog, but Flink's EXPLAIN plans it with no `-U` that it can do without. */
  readonly asExplained?: boolean;
  readonly onStage?: OnStage;
}

/** Runs a submission's statements in order, and plans the one query among them. */
export function planQuery({ text, tables }: Task, { asExplained, onStage }: PlanOptions = {}): Plan {
  const [catalog, settings] = [new Catalog(tables), new Settings()];
  let plan: PlannedOutput | undefined;
  const statements = parseScript(text);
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
      case 'insert':
        if (plan) {
          const message = 'This is a second query, and only one can be graded. Remove one, or make the first a view.';
          throw new InvalidSubmission('several-queries', message, statement.place);
        }
        plan = planFor(
          statement.kind === 'query'
            ? bindResult(statement.query, catalog, asExplained ? 'anything' : 'retract')
            : bindInsert(statement, catalog),
          settings.config,
          onStage,
        );
        break;
      case 'unsupported':
        throw unsupported(statement.feature, statement.place);
      case 'inspect':
        break;
    }
  }
  if (!plan)
    throw new InvalidSubmission('no-query', 'The submission holds no query. End it with a SELECT or an INSERT INTO.');
  return { outputs: [plan] };
}

function planFor(destination: Destination, config: QueryConfig, onStage: OnStage | undefined): PlannedOutput {
  const { relation, columns, sink, selectPlace } = destination;
  let lastId = 0;
  const nextId = (): number => ++lastId;
  const query = lowerQuery(optimize(relation, config, onStage), config);
  identify(query, selectPlace, nextId);
  const root = withSink(query, destination, config, monotonicityOf);
  identify(root, selectPlace, nextId);
  const mode = isInsertOnly(root.input) ? 'append' : 'updating';
  return { root, config, outline: { mode, columns, ...(sink && { sink }), plan: summarize(root, config) } };
}
