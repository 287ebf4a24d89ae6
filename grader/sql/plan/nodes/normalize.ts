import { at, partition } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { keyColumns } from '../../../model/fold.ts';
import type { QueryConfig } from '../../config.ts';
import type { Expr } from '../../expressions/expr.ts';
import { column, columnsOf, digest, replaceColumns } from '../../expressions/expr.ts';
import { and, conjuncts } from '../../expressions/simplify.ts';
import { consumesChanges, EVERYTHING, requestUpdates } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits, Unary } from '../node.ts';
import { base, inputsOf, mapInputs, none, ONE_INPUT, plainInInput, unlessExpired } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { clause, inputTerms, termsAt } from '../terms.ts';
import type { CalcNode } from './calc.ts';
import { CALC, filterFacts, whereClause } from './calc.ts';

/** Turns upserts into a full changelog. It also applies the filter that was pushed into it. */
export interface NormalizeNode extends Unary {
  readonly kind: 'normalize';
  readonly keys: readonly number[];
  readonly condition?: Expr;
  /** Set where its source may repeat a change. It then stays even where upserts would do. */
  readonly deduplicates: boolean;
  readonly ttl: number;
}

const NORMALIZE: Traits<NormalizeNode> = {
  name: () => 'ChangelogNormalize',
  title: 'upsert source',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ keys }) => [keys],
  kinds: {
    ...consumesChanges(() => EVERYTHING),
    request: (node: NormalizeNode, before, trendsOf) => {
      node.input = requestUpdates(node.input, false, trendsOf);
      return before || node.condition || node.deduplicates ? node : node.input;
    },
  },
  state: ({ ttl }) => unlessExpired('the current row of each key', 'keys', ttl),
  details: (node) => [clause('by', termsAt(node.input, node.keys)), whereClause(node)],
  facts: filterFacts,
};

/** A scan as a full changelog. The second pass of the inference takes the node out again where upserts are enough. */
export function normalized(scan: Lowered, { ttl, cdcDuplicates: deduplicates }: QueryConfig): Lowered {
  const { node: input, columns, ids } = scan;
  if (input.kind !== 'source' || !(input.source === 'upsert' || (input.source === 'retract' && deduplicates)))
    return scan;
  if (input.source === 'retract' && !input.primaryKey) {
    const message = `'table.exec.source.cdc-events-duplicate' tells repeated changes by their key, and ${input.table} has none. Declare a PRIMARY KEY.`;
    throw new InvalidSubmission('duplicates-without-key', message, input.place);
  }
  const keys = keyColumns(columns, input.primaryKey) ?? [];
  return lowered({ kind: 'normalize', ...base(NORMALIZE, columns, input.place), input, keys, deduplicates, ttl }, ids);
}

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
    ...base(CALC, columns, calc.place),
    emits: { ...normalize.input.emits },
    input: normalize.input,
    projection,
    ...where(onKey),
  };
  const keys = normalize.keys.map((key) => kept.indexOf(key));
  const input: NormalizeNode = { ...normalize, columns, keys, input: trimmed, ...where(onValues.map(moved)) };
  return { ...calc, input, projection: calc.projection.map(moved), ...where(remaining.map(moved)) };
}
