import { at } from '../../model/arrays.ts';
import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import { cast } from '../expressions/cast.ts';
import { dependsOnZone } from '../expressions/local-time.ts';
import { simplify } from '../expressions/simplify.ts';
import { MAX_OPERATORS, queryTooLarge } from '../limits.ts';
import { ONE_ROW, project, select } from '../logical/build.ts';
import { define, keep } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import { fieldsOf, sizeOf } from '../logical/traverse.ts';
import type { Ordered, Query, Values, With } from '../syntax/ast.ts';
import { bindExpression } from './expression.ts';
import { renamed } from './from.ts';
import { orderingOf } from './over.ts';
import { type Environment, scopeOf } from './scope.ts';
import { bindSelect, type Sortable, sortField } from './select.ts';
import { aligned, bindSetOperation } from './set-operation.ts';

/** Resolves a query's names and types. As on Flink, ORDER BY without LIMIT counts only in the outermost query. */
export function bindQuery(query: Query, environment: Environment, outermost: boolean = false): Relation {
  const relation = bindByKind(query, environment, outermost);
  if (sizeOf(relation) > MAX_OPERATORS) throw queryTooLarge('operators', MAX_OPERATORS, query.place);
  return relation;
}

function bindByKind(query: Query, environment: Environment, outermost: boolean): Relation {
  switch (query.kind) {
    case 'select':
      return bindSelect(query, [], environment).relation;
    case 'set-operation':
      return bindSetOperation(query, [bindQuery(query.left, environment), bindQuery(query.right, environment)]);
    case 'values':
      return bindValues(query);
    case 'with':
      return bindQuery(query.body, withCtes(query, environment), outermost);
    case 'ordered':
      return bindOrdered(query, environment, outermost);
    case 'unsupported':
      throw unsupported(query.feature, query.place);
  }
}

function withCtes({ items }: With, outer: Environment): Environment {
  const ctes = new Map<string, Relation>();
  const environment: Environment = {
    ...outer,
    resolve: (path, place) => (path.length === 1 && ctes.get(at(path, 0))) || outer.resolve(path, place),
  };
  for (const { name, columns, query } of items) {
    ctes.set(name.text, renamed(bindQuery(query, environment), columns, name.place));
  }
  return environment;
}

function bindValues({ rows, place }: Values): Relation {
  const site = { scope: { sources: [], visible: [] }, clause: 'VALUES' };
  const bound = rows.map((row) => row.map((node, i) => define(`EXPR$${i}`, bindExpression(node, site))));
  const { fields, inputs } = aligned(
    bound.map((items) => project(ONE_ROW, items)),
    place,
  );
  const cells = bound.map((items) => items.map(({ expr }, i) => cast(expr, at(fields, i).type)));
  // The zone is not known yet, and a nested value or the clock never becomes a literal.
  const values = cells.map((row) => row.map((cell) => (dependsOnZone(cell) ? cell : simplify(cell))));
  if (values.every((row) => row.every((cell) => cell.kind === 'literal'))) {
    return { kind: 'values', fields, rows: values.map((row) => row.map(({ value }) => value)) };
  }
  return inputs.length === 1 ? at(inputs, 0) : { kind: 'union', fields, inputs, place };
}

function bindOrdered(node: Ordered, environment: Environment, outermost: boolean): Relation {
  const { limit, offset = 0 } = node;
  const { place } = node.orderBy[0]?.expression ?? node;
  const { relation, outputs, order } =
    node.query.kind === 'select'
      ? bindSelect(node.query, node.orderBy, environment)
      : sortableResult(node, environment);
  if (limit === undefined && offset > 0) {
    throw new InvalidSubmission('offset-without-limit', 'On a stream, OFFSET needs a LIMIT. Add one.', place);
  }
  const sorts = limit !== undefined || (outermost && order.length > 0);
  return select(sorts ? { kind: 'sort', input: relation, order, limit, offset, place } : relation, outputs.map(keep));
}

function sortableResult({ query, orderBy }: Ordered, environment: Environment): Sortable {
  const input = bindQuery(query, environment);
  const outputs = fieldsOf(input);
  const items = outputs.map(keep);
  const site = { scope: scopeOf({ name: undefined, fields: outputs }), clause: 'ORDER BY' };
  const order = orderBy.map((item) => orderingOf(sortField(item, items, outputs.length, site), item));
  return { relation: select(input, items), outputs, order };
}
