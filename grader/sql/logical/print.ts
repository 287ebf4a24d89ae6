import { drawTree } from '../../model/tree.ts';
import type { Expr } from '../expressions/expr.ts';
import { printExpr } from '../expressions/print.ts';
import { withoutSearch } from '../expressions/simplify.ts';
import type { Relation } from './relation.ts';
import { childrenOf, fieldsOf, traitsOf } from './traverse.ts';

/** A relation as a tree. Two fields of one name are told apart by a number: `k`, `k#2`. */
export function printRelation(root: Relation): string[] {
  const names = new Map<number, string>();
  const counts = new Map<string, number>();
  const nameFields = (relation: Relation): void => {
    childrenOf(relation).forEach(nameFields);
    for (const { id, name } of fieldsOf(relation)) {
      if (names.has(id)) continue;
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      names.set(id, count === 1 ? name : `${name}#${count}`);
    }
  };
  nameFields(root);
  const show = (expr: Expr): string => printExpr(withoutSearch(expr), (id) => names.get(id) ?? '?');
  return drawTree(root, childrenOf, (relation) => [`${relation.kind} ${traitsOf(relation).print(relation, show)}`]);
}
