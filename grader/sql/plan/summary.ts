import { at } from '../../model/arrays.ts';
import type {
  AggregateTerm,
  OperatorFacts,
  OperatorSummary,
  OrderTerm,
  PlanSummary,
  Term,
} from '../../model/plan-summary.ts';
import type { Expr } from '../expressions/expr.ts';
import { conjuncts } from '../expressions/simplify.ts';
import { inputsOf, isInsertOnly, type LookupJoinNode, type PlanNode, type SinkNode, type Window } from './nodes.ts';
import { lookupTerms, termOf, termsOf } from './terms.ts';
import { delayOf } from './time-offsets.ts';

export function summarize(root: SinkNode, settings: Readonly<Record<string, string>>): PlanSummary {
  return { root: summaryOf(root.input), outputs: termsOf(root.input), settings };
}

function summaryOf(node: PlanNode): OperatorSummary {
  const inputs = inputsOf(node).map(summaryOf);
  if (node.kind === 'lookup-join')
    inputs.push({ operator: 'source', table: node.table, source: 'lookup', mode: 'append', inputs: [] });
  const facts = factsOf(node);
  if (!facts) return at(inputs, 0);
  return {
    ...facts,
    mode: isInsertOnly(node) ? 'append' : 'updating',
    inputs,
    ...(node.place && { place: node.place }),
  };
}

function conditionsOf(condition: Expr | undefined, inputs: readonly Term[]): Term[] {
  return conjuncts(condition).map((expr) => termOf(expr, inputs));
}

function sizeOf(window: Window): number {
  return window.kind === 'session' ? window.gap : window.size;
}

function factsOf(node: PlanNode): OperatorFacts | undefined {
  if (node.kind === 'source') {
    const { table, source, primaryKey, watermark } = node;
    const delayed = watermark && { column: watermark.column, delay: delayOf(watermark.value) };
    return {
      operator: 'source',
      table,
      source,
      ...(primaryKey && { primaryKey }),
      ...(delayed && { watermark: delayed }),
    };
  }
  if (node.kind === 'values' || node.kind === 'union') return { operator: node.kind };
  if (node.kind === 'lookup-join') return lookupFacts(node);
  if ('left' in node) return joinFacts(node);

  const inputs = termsOf(node.input);
  const keys = 'keys' in node ? node.keys.map((key) => at(inputs, key)) : [];
  const ordered = (column: number, descending: boolean): OrderTerm => ({ ...at(inputs, column), descending });
  const aggregates: AggregateTerm[] = ('aggregates' in node ? node.aggregates : []).map(({ name, args, distinct }) => ({
    name,
    distinct,
    args: args.map((arg) => termOf(arg, inputs)),
  }));
  const ttl = 'ttl' in node ? node.ttl : 0;
  switch (node.kind) {
    case 'calc':
    case 'normalize':
      return node.condition && { operator: 'filter', conditions: conditionsOf(node.condition, inputs) };
    case 'group-aggregate':
      return { operator: node.kind, keys, aggregates, ttl };
    case 'window-aggregate':
    case 'group-window-aggregate':
      return {
        operator: 'window-aggregate',
        window: node.window.kind,
        size: sizeOf(node.window),
        time: at(inputs, 'time' in node.by ? node.by.time : node.by.end),
        keys,
        aggregates,
      };
    case 'window-assign':
      return { operator: node.kind, size: sizeOf(node.window) };
    case 'over-aggregate':
      return { operator: node.kind, keys, aggregates };
    case 'deduplicate':
    case 'window-deduplicate': {
      const operator = node.kind === 'deduplicate' ? node.kind : 'window-top-n';
      return { operator, keys, order: [ordered(node.time, node.keepLast)], limit: 1, ttl };
    }
    case 'top-n':
    case 'window-top-n':
      return {
        operator: node.kind,
        keys,
        order: node.order.map(({ column, descending }) => ordered(column, descending)),
        limit: node.last,
        ttl,
      };
    case 'limit':
      return { operator: 'limit' };
    case 'temporal-sort':
      return { operator: 'sort' };
    default:
      return undefined;
  }
}

function joinFacts(node: Extract<PlanNode, { left: PlanNode }>): OperatorFacts {
  const [left, right] = [termsOf(node.left), termsOf(node.right)];
  const ttl = node.kind === 'temporal-join' ? node.ttl : 0;
  return {
    operator: node.kind,
    joinType: node.joinType,
    keys: node.keys.map((key) => [at(left, key.left), at(right, key.right)]),
    conditions: conditionsOf(node.condition, [...left, ...right]),
    ttl: node.kind === 'regular-join' ? [node.sides[0].ttl, node.sides[1].ttl] : [ttl, ttl],
    ...(node.writtenAs && { writtenAs: node.writtenAs }),
    ...('leftTime' in node && { time: at(left, node.leftTime) }),
    ...(node.kind === 'interval-join' && { bounds: [node.lower, node.upper] }),
  };
}

function lookupFacts(node: LookupJoinNode): OperatorFacts {
  const [left, right] = [termsOf(node.input), lookupTerms(node)];
  return {
    operator: node.kind,
    joinType: node.joinType,
    keys: node.keys.map(({ column, value }) => [termOf(value, left), at(right, column)]),
    conditions: [...conditionsOf(node.filter, right), ...conditionsOf(node.condition, termsOf(node))],
    ttl: [0, 0],
    ...(node.writtenAs && { writtenAs: node.writtenAs }),
  };
}
