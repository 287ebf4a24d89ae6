import type { Task } from '../model/engine.ts';
import { InvalidSubmission, unsupported } from '../model/errors.ts';
import { Catalog } from './catalog/catalog.ts';
import { bindInsert, bindResult, type Destination } from './catalog/destination.ts';
import { Settings } from './catalog/settings.ts';
import { optimize } from './optimize/optimize.ts';
import { inferChangelog } from './plan/changelog.ts';
import { lowerQuery } from './plan/lower.ts';
import { isInsertOnly, type Plan } from './plan/nodes.ts';
import { summarize } from './plan/summary.ts';
import { parseScript } from './syntax/parse.ts';

/** Runs a submission's statements in order, and plans the one query among them. */
export function planQuery({ text, tables }: Task): Plan {
  const [catalog, settings] = [new Catalog(tables), new Settings()];
  let plan: Plan | undefined;
  for (const statement of parseScript(text)) {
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
          statement.kind === 'query' ? bindResult(statement.query, catalog) : bindInsert(statement, catalog),
          settings,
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
  return plan;
}

function planFor(destination: Destination, settings: Settings): Plan {
  const { columns, sink } = destination;
  const root = inferChangelog(lowerQuery(optimize(destination.relation), settings.ttl), destination, settings);
  const mode = isInsertOnly(root.input) ? 'append' : 'updating';
  return { root, outline: { mode, columns, ...(sink && { sink }), plan: summarize(root, settings.all) } };
}
