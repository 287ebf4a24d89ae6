import { at } from '../../model/arrays.ts';
import type { Place } from '../../model/errors.ts';
import type { Call, Expression } from './ast.ts';
import { MAX_TREE_DEPTH } from './limits.ts';
import { tooDeep } from './tree-size.ts';

/** An expression as the grammar reads it: operands and operators in a flat list. */
export type Part =
  | { readonly role: 'operand'; readonly expression: Expression }
  | { readonly role: 'prefix' | 'infix'; readonly name: string; readonly place: Place }
  | { readonly role: 'postfix'; readonly name: string; readonly apply: (operand: Expression) => Expression };

const NOT_LEVEL = 3;
const COMPARISON_LEVEL = 5;
const SIGN_LEVEL = 9;

/** Higher binds tighter. As on Flink, `||` binds like `*`, and `a = b IS NULL` tests the comparison. */
const LEVELS: Readonly<Record<string, number>> = {
  OR: 1,
  AND: 2,
  IS: 4,
  IN: 6,
  BETWEEN: 6,
  LIKE: 6,
  '+': 7,
  '-': 7,
  '*': 8,
  '/': 8,
  '%': 8,
  '||': 8,
};

export function call(name: string, args: readonly Expression[], place: Place): Call {
  return { kind: 'call', name, args, place };
}

export function byPrecedence(parts: readonly Part[]): Expression {
  let position = 0;

  function operand(depth: number): Expression {
    const part = at(parts, position++);
    if (part.role === 'operand') return part.expression;
    if (part.role !== 'prefix') throw new Error(`${part.name} stands where an operand must`);
    if (depth > MAX_TREE_DEPTH) throw tooDeep(part.place);
    return prefixed(part.name, climb(part.name === 'NOT' ? NOT_LEVEL : SIGN_LEVEL, depth + 1), part.place);
  }

  function climb(above: number, depth: number): Expression {
    let left = operand(depth);
    for (let part = parts[position]; part && part.role !== 'operand'; part = parts[position]) {
      const level = LEVELS[part.name] ?? COMPARISON_LEVEL;
      if (level <= above) break;
      position++;
      if (part.role === 'postfix') left = part.apply(left);
      else {
        const args = [left, climb(level, depth)];
        while ((part.name === 'AND' || part.name === 'OR') && repeats(part.name)) args.push(climb(level, depth));
        left = call(part.name, args, left.place);
      }
    }
    return left;
  }

  function repeats(name: string): boolean {
    const part = parts[position];
    if (part?.role !== 'infix' || part.name !== name) return false;
    position++;
    return true;
  }

  return climb(0, 0);
}

/** A sign becomes part of a number, so that -2147483648 is an INT. */
function prefixed(name: string, operand: Expression, place: Place): Expression {
  if (name === 'NOT' || operand.kind !== 'literal' || operand.type !== 'number') return call(name, [operand], place);
  if (name === '+') return { ...operand, place };
  return { ...operand, place, text: operand.text.startsWith('-') ? operand.text.slice(1) : `-${operand.text}` };
}
