import { Random } from '../../model/random.ts';

const LONGEST_PATTERN = 200;
const SAMPLES = 3;

/** Texts that a constant would match as a LIKE pattern. */
export function likeMatches(text: string): string[] {
  if (!/[%_]/.test(text)) return [];
  return ['', 'xy'].map((filler) =>
    text.replace(/\\(.)|[%_]/gs, (wild, kept) => kept ?? (wild === '%' ? filler : 'z')),
  );
}

/** Texts that regular expressions match. One that JavaScript cannot read gives none. */
export async function regexMatches(patterns: readonly string[]): Promise<string[]> {
  // Counts within counts could ask for a text of any length.
  const modest = patterns.filter((pattern) => pattern.length <= LONGEST_PATTERN && repeatsIn(pattern) <= 10_000);
  if (modest.length === 0) return [];
  const { default: RandExp } = await import('randexp');
  return modest.flatMap((pattern) => {
    const random = new Random(pattern);
    try {
      const sampler = new RandExp(pattern.replace(/^\(\?[a-z]+\)/, ''));
      sampler.max = /([*+].*){6}/.test(pattern) ? 0 : 2;
      sampler.randInt = (least, most) => least + random.below(most - least + 1);
      return Array.from({ length: SAMPLES }, () => sampler.gen());
    } catch {
      return [];
    }
  });
}

function repeatsIn(pattern: string): number {
  const counts = [...pattern.matchAll(/\{(?:\d*,)?(\d+),?\}|\\\d/g)].map(([, count = 2]) => Math.max(1, Number(count)));
  return counts.reduce((product, count) => product * count, 1);
}
