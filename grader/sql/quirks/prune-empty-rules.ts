import type { Rewriter, Rule } from '../optimize/rewrite.ts';
import { dropEmpty, emptied, isEmpty } from '../optimize/rules/empty.ts';

/** Flink still drops an INTERSECT ALL or EXCEPT ALL if only its `search` by cost finds an input empty. */
export function dropEmptyAfter(search: Rewriter): Rule {
  return (relation) => {
    if (relation.kind !== 'set-operation' || !relation.all) return undefined;
    const inputs = relation.inputs.map((input) => (isEmpty(search(input)) ? emptied(input) : input));
    return dropEmpty({ ...relation, inputs });
  };
}
