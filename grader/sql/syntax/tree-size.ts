import { LimitExceeded, type Place } from '../../model/errors.ts';
import { MAX_TREE_DEPTH, MAX_TREE_SIZE } from './limits.ts';

export function tooDeep(place: Place | undefined): LimitExceeded {
  const message = `This chain of operators, joins or unions is more than ${MAX_TREE_DEPTH} long. Shorten it.`;
  return new LimitExceeded('nesting-limit', message, place);
}

/** Refuses a tree that a recursive pass could not walk within the stack, or in good time. */
export function checkTreeSize(tree: unknown): void {
  let size = 0;
  const visit = (value: unknown, depth: number, outer: Place | undefined): void => {
    if (typeof value !== 'object' || value === null) return;
    const { kind, place = outer } = value as { kind?: string; place?: Place };
    if (depth > MAX_TREE_DEPTH) throw tooDeep(place);
    if (kind && ++size > MAX_TREE_SIZE) {
      throw new LimitExceeded('query-size-limit', `The SQL has more than ${MAX_TREE_SIZE} parts. Shorten it.`, place);
    }
    for (const child of Object.values(value)) if (child !== place) visit(child, kind ? depth + 1 : depth, place);
  };
  visit(tree, 0, undefined);
}
