// Flink holds OVER calls inside their SELECT's projection at first, and merges that with the projections around it.

import type { Expr } from '../expressions/expr.ts';
import { columnsOf } from '../expressions/expr.ts';
import { isRandom } from '../expressions/simplify.ts';
import { project, select } from '../logical/build.ts';
import { idsOf, inline, isBareLiteral, keep, readsOnly, ref } from '../logical/fields.ts';
import type { Field, Item, Relation } from '../logical/relation.ts';
import type { Over } from '../logical/relations/over.ts';
import type { Project } from '../logical/relations/project.ts';
import { fieldsOf, readBy } from '../logical/traverse.ts';
import type { Rule } from '../optimize/rewrite.ts';

/**
 * Makes OVER an operator. Flink computes what it can beneath it, and only then drops the unread columns there. With
 * nothing to compute, not even a literal, the operator gets every column that the projections had to choose from.
 */
export const splitOver: Rule = (above) => {
  if (above.kind !== 'project' || above.input.kind !== 'over' || above.input.isSplit) return undefined;
  const over = above.input;
  const { input: source, items: lower } = mergedInput(over);
  const isCall = (item: Item): boolean => item.expr.kind !== 'column' && !isBareLiteral(item);
  const plain = lower.filter((item) => !isCall(item));

  const [available, results] = [idsOf(fieldsOf(over.input)), above.items];
  const early = results.filter((item) => isCall(item) && readsOnly(item.expr, available));
  const items = results.map((item) =>
    early.includes(item) ? keep(item.field) : { ...item, expr: inline(item.expr, plain) },
  );
  const aggregations = over.aggregations.map((aggregation) => moved(aggregation, plain, source));
  const split: Over = { ...over, aggregations, isSplit: true };

  const read = new Set([...items.flatMap(({ expr }) => columnsOf(expr)), ...readBy(split)]);
  const written = new Set([...results.flatMap(({ expr }) => columnsOf(expr)), ...readBy(over)]);
  const computes =
    [...results, ...lower.filter(({ field }) => written.has(field.id))].some(({ expr }) => expr.kind !== 'column') ||
    over.aggregations.some(({ call, window }) => window.preceding || call.args.some(({ kind }) => kind === 'literal'));
  const beneath = [
    ...fieldsOf(source).map(keep),
    ...lower.filter(isCall),
    ...early.map(({ field, expr }) => ({ field, expr: inline(expr, lower) })),
  ];
  const input = computes
    ? project(
        source,
        beneath.filter(({ field }) => read.has(field.id)),
      )
    : source;
  return select({ ...split, input }, items);
};

/** Two projections that both have OVER calls stay apart, and so does one that draws a random value. */
function mergedInput({ input }: Over): Project {
  const merges =
    input.kind === 'project' && input.input.kind !== 'over' && !input.items.some(({ expr }) => isRandom(expr));
  return merges ? input : project(input, fieldsOf(input).map(keep));
}

/** The call over the fields that the items stand for. A literal is no key of a partition or an order. */
function moved(
  aggregation: Over['aggregations'][number],
  items: readonly Item[],
  source: Relation,
): Over['aggregations'][number] {
  const { call, window } = aggregation;
  const fieldsFor = (field: Field): Field[] => {
    const expr = inline(ref(field), items);
    return expr.kind === 'column' ? [fieldsOf(source).find(({ id }) => id === expr.index) ?? field] : [];
  };
  const order = window.order.flatMap((key) => fieldsFor(key.field).map((field) => ({ ...key, field })));
  return {
    ...aggregation,
    call: { ...call, args: call.args.map((arg): Expr => inline(arg, items)) },
    window: {
      ...window,
      partition: [...new Set(window.partition.flatMap(fieldsFor))],
      order: order.filter((key, i) => order.findIndex(({ field }) => field.id === key.field.id) === i),
    },
  };
}
