import { at, partition } from '../../model/arrays.ts';
import { column, columnsOf, digest, type Expr, replaceColumns } from '../expressions/expr.ts';
import { and, conjuncts } from '../expressions/simplify.ts';
import { base } from './lowered.ts';
import { type CalcNode, inputsOf, mapInputs, type NormalizeNode, type PlanNode } from './nodes.ts';

type Reader = CalcNode & { readonly input: NormalizeNode };

function isReader(node: PlanNode): node is Reader {
  return node.kind === 'calc' && node.input.kind === 'normalize';
}

function readersIn(node: PlanNode): Reader[] {
  return isReader(node) ? [node] : inputsOf(node).flatMap(readersIn);
}

function tableOf({ input: { input } }: Reader): string | undefined {
  return input.kind === 'source' ? input.table : undefined;
}

/**
 * Moves the filter above an upsert table into its ChangelogNormalize, and drops the unread columns beneath it. A row that
 * an update takes out of the filter then leaves as `-D`, and an update of unread columns is no change at all.
 */
export function pushIntoNormalize(root: PlanNode): PlanNode {
  const readers = readersIn(root);
  const rewrite = (node: PlanNode): PlanNode => {
    if (!isReader(node)) return mapInputs(node, rewrite);
    // Where a table is read twice, Flink pushes only what both filters have in common.
    const others = readers.filter((other) => other !== node && tableOf(other) === tableOf(node));
    const isCommon = (expr: Expr): boolean =>
      others.every(({ condition }) => conjuncts(condition).map(digest).includes(digest(expr)));
    const [pushed, remaining] = partition(conjuncts(node.condition), isCommon);
    return others.length > 0 && pushed.length === 0 ? node : push(node, pushed, remaining);
  };
  return rewrite(root);
}

function push(reader: Reader, pushed: readonly Expr[], remaining: readonly Expr[]): PlanNode {
  const { condition: whole, input: normalize, ...calc } = reader;
  const read = [...calc.projection, ...conjuncts(whole)].flatMap(columnsOf);
  const kept = [...new Set([...normalize.keys, ...read])].sort((a, b) => a - b);
  const columns = kept.map((position) => at(normalize.columns, position));
  const moved = (expr: Expr): Expr => replaceColumns(expr, ({ index, type }) => column(kept.indexOf(index), type));
  const where = (exprs: readonly Expr[]): { condition?: Expr } => {
    const condition = and(exprs);
    return condition ? { condition } : {};
  };

  const [onKey, onValues] = partition(pushed, (expr) =>
    columnsOf(expr).every((position) => normalize.keys.includes(position)),
  );
  const projection = kept.map((position, i) => column(position, at(columns, i).type));
  const trimmed: CalcNode = {
    kind: 'calc',
    ...base(columns, calc.place),
    emits: { ...normalize.input.emits },
    input: normalize.input,
    projection,
    ...where(onKey),
  };
  const keys = normalize.keys.map((key) => kept.indexOf(key));
  const input: NormalizeNode = { ...normalize, columns, keys, input: trimmed, ...where(onValues.map(moved)) };
  return { ...calc, input, projection: calc.projection.map(moved), ...where(remaining.map(moved)) };
}
