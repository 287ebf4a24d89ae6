import { expect, it } from 'vitest';
import { operator, prepare } from '../testing/run.ts';

const constantsIn = async (body, top = '') => (await prepare(operator(body, { top }))).outline.constants;

it.each([
  ['row.v > 24 * 60 * 60 * 1000', '', 86_400_000],
  ['row.v >= 2 ** 31 - 1', '', 2_147_483_647],
  ['row.v < -Math.pow(2, 10)', '', -1024],
  ['row.v & ((1 << 16) - 1)', '', 65_535],
  ['row.v > 1_000n', '', 1000],
  ['row.v / 1000 / 60', '', 60_000],
  ['row.t < Date.UTC(2030, 0, 1)', '', 1_893_456_000_000],
  ['row.v > 7 * DAY', 'const DAY = 24 * 3_600_000;', 604_800_000],
  ['late()', 'const late = () => 3 * LATER; const LATER = 1001;', 3003],
  ['row.v > 2 * Time.HOUR', 'namespace Time { export const MINUTE = 60_000, HOUR = 60 * MINUTE; }', 7_200_000],
  ['row.v > 2 * Size.Large', 'enum Size { Small = 49, Large }', 100],
  ['row.v > LIMITS.rows + 1', 'const LIMITS = { rows: 500 } as const;', 501],
])('folds %s', async (body, top, number) => {
  expect((await constantsIn(body, top)).numbers).toContain(number);
});

it("has what the operator compares with, and nothing of a comment, a type, a state's name or esbuild", async () => {
  const top = `// 41 'comment'
    type Side = 'type' | 43; const RATES = { EUR: 1.5 }, MINUTE = 60 * 1000;`;
  const body = `using _ = null; ctx.valueState('name'); ctx.collect(row, '+I');
    row.k === "it's" || /^a+$/i.test(row.k) || new RegExp('b|c').test(row.k) || \`\${row.k}:\``;
  expect(await constantsIn(body, top)).toEqual({
    numbers: [1.5, 60_000],
    strings: ['EUR', "it's", 'b|c', ':'],
    patterns: ['^a+$', 'b|c'],
  });
});
