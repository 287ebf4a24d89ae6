import type { Edit } from '../../sql/syntax/query-text.ts';
import { applyEach, type Mutant } from './mutant.ts';

/** A comment, a string, a call of a method, or an operator between spaces, which tells `a < b` from `List<T>`. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(["'`])(?:\\.|(?!\1)[^\\])*\1|Math\.m(?:in|ax)|\.\w+\(|(?<=\s)(?:[<>]=?|[=!]==|[-+])(?=\s)/g;

const SWAPS: ReadonlyMap<string, string> = new Map([
  ['<', '<='],
  ['<=', '<'],
  ['>', '>='],
  ['>=', '>'],
  ['===', '!=='],
  ['!==', '==='],
  ['+', '-'],
  ['-', '+'],
  ['Math.max', 'Math.min'],
  ['Math.min', 'Math.max'],
]);

/** The operator API's calls that have an effect. */
const EFFECTS = /^\.(collect|(?:register|delete)(?:Event|Processing)TimeTimer|update|add|put|remove|clear)\($/;

/** The near misses of a TypeScript operator. */
export function operatorMutants(text: string): Mutant[] {
  const edits = [...text.matchAll(TOKEN)].flatMap(({ 0: token, index: start }): Edit[] => {
    const place = { start, end: start + token.length };
    const [swap, effect] = [SWAPS.get(token), EFFECTS.exec(token)?.[1]];
    if (swap) return [{ name: `${token} -> ${swap}`, ...place, replacement: swap }];
    // An optional call of a method that is not there does nothing, wherever it stands.
    return effect ? [{ name: `drop ${effect}()`, ...place, replacement: '.dropped?.(' }] : [];
  });
  return applyEach(text, edits);
}
