// What an answer says, and where. It only aims the search: a constant that is missed or misread costs no soundness.
import type { Submission } from '../../course/exercise.ts';
import type { Outline } from '../../model/trace.ts';
import { tokenize, unquoted } from '../../sql/syntax/tokens.ts';
import { SEARCH_CONSTANTS } from '../limits.ts';
import { likeMatches, regexMatches } from './patterns.ts';

export interface Constant {
  readonly kind: 'number' | 'text';
  readonly value: string;
  /** The conditions and expressions that it stands in, in lower case. */
  readonly beside: string;
}

/** Where one condition or expression ends, in SQL or in TypeScript. */
const BREAK = /\b(?:and|or|when|then|else|where|having|on|from|select|group|order)\b|&&|\|\||[;{}\n]|\s[?:]\s/;
const LONGEST_CONSTANT = 1000;

export async function constantsOf({ text, language }: Submission, outline: Outline): Promise<Constant[]> {
  // The plan has what the planner worked out, such as 50 * 100.
  const source =
    language === 'sql' ? [text, ...textsIn(outline.plan?.root), ...textsIn(outline.plan?.outputs)] : [text];
  const { numbers, strings, patterns } = outline.constants ?? sqlConstants(source);
  const clauses = source
    .join('\n')
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, '')
    .split(BREAK);
  const constant = (kind: Constant['kind'], value: string, spelling: string = value): Constant => {
    const sought = spelling.toLowerCase().replace(/^-/, '');
    const holds = (clause: string): boolean =>
      kind === 'number' ? clause.split(/[^\w.]+/).includes(sought) : clause.includes(sought);
    return { kind, value, beside: clauses.filter(holds).join('\n') };
  };
  const few = <T>(items: readonly T[]): T[] => [...new Set(items)].slice(0, SEARCH_CONSTANTS / 2);
  const matches = await Promise.all(
    few(patterns).map(async (pattern) => ({ pattern, all: await regexMatches([pattern]) })),
  );
  return [
    ...few(numbers.map(String)).map((number) => constant('number', number)),
    ...few(strings).flatMap((string) => [string, ...likeMatches(string)].map((one) => constant('text', one, string))),
    ...matches.flatMap(({ pattern, all }) => all.map((one) => constant('text', one, pattern))),
  ]
    .filter(({ value }) => value.length <= LONGEST_CONSTANT && !/\p{Surrogate}|\0/u.test(value))
    .slice(0, SEARCH_CONSTANTS);
}

function sqlConstants(texts: readonly string[]): Record<'numbers' | 'strings' | 'patterns', string[]> {
  const [numbers, strings]: [string[], string[]] = [[], []];
  for (const tokens of texts.map(tokenize)) {
    for (const [index, token] of tokens.entries()) {
      const [before, after] = [tokens[index - 1], tokens[index + 1]];
      const isOption = [1, -1].some(
        (side) => tokens[index + side]?.text === '=' && tokens[index + 2 * side]?.kind === 'string',
      );
      if (token.kind === 'number') numbers.push(token.text, ...(before?.text === '-' ? [`-${token.text}`] : []));
      if (token.kind !== 'string' || isOption) continue;
      const isInterval = before?.text.toUpperCase() === 'INTERVAL' && after?.kind === 'word';
      (isInterval ? numbers : strings).push(unquoted(token));
    }
  }
  const usesPatterns = texts.some((text) => /regexp|similar/i.test(text));
  const patterns = usesPatterns ? strings.filter((text) => /[\\^$.|?*+([]/.test(text)) : [];
  return { numbers, strings, patterns: patterns.map((pattern) => pattern.replaceAll('%', '.*')) };
}

/** Every expression of a plan, as SQL. */
function textsIn(part: unknown): string[] {
  if (typeof part !== 'object' || part === null) return [];
  return 'text' in part && typeof part.text === 'string' ? [part.text] : Object.values(part).flatMap(textsIn);
}
