import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keepRepliesIn, keptReply } from './kept.ts';

/** Each call of `run` stands for a process of its own, and says whether it had to ask. */
function runs() {
  const folder = mkdtempSync(join(tmpdir(), 'rowkind-kept-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const asks = async (sql, question, reply = [[1n, 'a', Number.NaN]]) => {
    const [save, ask] = [keepRepliesIn(folder), vi.fn(async () => reply)];
    expect(await keptReply(sql, question, ask)).toEqual(reply);
    save();
    return ask.mock.calls.length > 0;
  };
  return { folder, asks };
}

test('asks once for each batch model and question', async () => {
  const { asks } = runs();
  const values = [0, -0, 1, 1n, '1', null, Number.NaN, Number.POSITIVE_INFINITY, [1], { entries: [[1, 1]] }];
  for (const value of values) expect(await asks('SELECT 1', [value])).toBe(true);
  for (const value of values) expect(await asks('SELECT 1', [value])).toBe(false);
  expect(await asks('SELECT 2', [0])).toBe(true);
});

test('asks again where the file is damaged, or the reply was too large to keep', async () => {
  const { folder, asks } = runs();
  await asks('SELECT 1', []);
  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), 'damaged');
  expect([await asks('SELECT 1', []), await asks('SELECT 1', [])]).toEqual([true, false]);
  const large = [['x'.repeat(3_000_000)]];
  expect([await asks('SELECT 1', [1], large), await asks('SELECT 1', [1], large)]).toEqual([true, true]);
  expect(await asks('SELECT 1', [])).toBe(false);
});
