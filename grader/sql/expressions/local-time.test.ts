import { expect, test } from 'vitest';
import { inTimeZone } from './local-time.ts';
import { bind } from './testing/bind.ts';

test('a tree changes only where the zone matters, and only once', () => {
  const plain = { items: [{ expr: bind('ts < ts') }] };
  const local = inTimeZone({ plain, items: [{ expr: bind('ts < lt') }] }, 'Asia/Tokyo');
  expect(local.plain).toBe(plain);
  expect(local.items[0].expr.args[0]).toMatchObject({ name: 'CAST', zone: 'Asia/Tokyo' });
  expect(inTimeZone(local, 'Asia/Tokyo')).toEqual(local);
});
