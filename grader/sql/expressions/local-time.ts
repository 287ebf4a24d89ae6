import { type DataType, isTimestamp } from '../../model/types.ts';
import { castCall } from './cast.ts';
import type { Expr } from './expr.ts';
import { isComparison } from './simplify.ts';

/**
 * A relation, or any tree, with every expression in it evaluated in a zone other than UTC. It finds them by their shape, so no kind
 * of relation can be forgotten. What holds none stays the very same object, and a second call changes nothing more.
 */
export function inTimeZone<Tree extends object>(tree: Tree, zone: string): Tree {
  const done = new Map<object, unknown>();
  const visit = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (!done.has(part)) done.set(part, isCall(part) ? exprInZone(part, zone) : withParts(part, visit));
    return done.get(part);
  };
  return visit(tree) as Tree;
}

function isCall(part: object): part is Expr {
  return 'kind' in part && part.kind === 'call' && 'type' in part;
}

function withParts(whole: object, change: (part: unknown) => unknown): object {
  const changed = Object.entries(whole).flatMap(([key, part]) =>
    Object.is(change(part), part) ? [] : [[key, change(part)]],
  );
  if (changed.length === 0) return whole;
  return Object.assign(Array.isArray(whole) ? [...whole] : { ...whole }, Object.fromEntries(changed));
}

/** Whether its value can differ from one `table.local-time-zone` to another. */
export function dependsOnZone(expr: Expr): boolean {
  if (expr.kind !== 'call') return false;
  const own = /UNIX|^LOCAL|^CURRENT_/.test(expr.name) || [expr, ...expr.args].some(({ type }) => holdsInstant(type));
  return own || expr.args.some(dependsOnZone);
}

function holdsInstant({ kind, parts = [] }: DataType): boolean {
  return kind === 'TIMESTAMP_LTZ' || parts.some(({ type }) => holdsInstant(type));
}

/**
 * The expression as it is evaluated in a zone other than UTC. Each call that may need the zone names it, and a TIMESTAMP
 * that is compared with a TIMESTAMP_LTZ is cast, since the two are no longer held alike.
 */
function exprInZone(expr: Expr, zone: string): Expr {
  if (expr.kind !== 'call' || !dependsOnZone(expr)) return expr;
  const compares = isComparison(expr.name) || expr.name.endsWith('DISTINCT FROM');
  const mixed =
    compares && expr.args.every(({ type }) => isTimestamp(type)) && expr.args.some(({ type }) => holdsInstant(type));
  const args = expr.args.map((arg) =>
    mixed && arg.type.kind === 'TIMESTAMP' ? castCall('CAST', arg, { ...arg.type, kind: 'TIMESTAMP_LTZ' }) : arg,
  );
  return { ...expr, args: args.map((arg) => exprInZone(arg, zone)), zone };
}
