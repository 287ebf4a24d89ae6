import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../model/time.ts';
import { a, logsOf, operator, replay, wait } from './testing/run.ts';

describe('state', () => {
  it('starts empty, and has the methods of the API', async () => {
    const body = `const [v, l, m] = [ctx.valueState('s'), ctx.listState('s'), ctx.mapState('s')];
      const show = () => console.log(v.value(), l.get(), m.get([1]), m.entries());
      show();
      v.update(null); l.add(1); l.add(1); m.put([1], 'p'); m.put('1', 'q'); m.put([1], 'r'); show();
      l.update([2, 3]); m.remove([1]); show();
      v.clear(); l.clear(); m.clear(); show();`;
    expect(await logsOf(operator(body))).toEqual([
      'undefined [] undefined []',
      "null [ 1, 1 ] r [ [ [ 1 ], 'r' ], [ '1', 'q' ] ]",
      "null [ 2, 3 ] undefined [ [ '1', 'q' ] ]",
      'undefined [] undefined []',
    ]);
  });

  it("has the rest of Flink's methods", async () => {
    const body = `const [l, m] = [ctx.listState('l'), ctx.mapState('m')];
      const show = () => console.log(l.get(), m.keys(), m.values(), m.contains([1]), m.contains(1), m.isEmpty());
      show();
      l.addAll([1, 2]); m.putAll(new Map([[[1], undefined], ['k', 2]])); show();`;
    expect(await logsOf(operator(body))).toEqual([
      '[] [] [] false false true',
      "[ 1, 2 ] [ [ 1 ], 'k' ] [ undefined, 2 ] true false false",
    ]);
  });

  it('is copied on each write and each read', async () => {
    const body = `const s = ctx.valueState('s'); const mine = [1];
      s.update(mine); mine.push(2); s.value().push(3); console.log(s.value());`;
    expect(await logsOf(operator(body))).toEqual(['[ 1 ]']);
  });

  it('follows the current key through a handle that was kept', async () => {
    const body = `kept ??= ctx.listState('l'); kept.add(row.v); console.log(kept.get())`;
    const logs = await logsOf(operator(body, { top: 'let kept' }), [a('x', 1), a('y', 2), a('x', 3)]);
    expect(logs).toEqual(['[ 1 ]', '[ 2 ]', '[ 1, 3 ]']);
  });

  it.each([
    ['new Map([[{ k: 1 }, new Set([2n])]])', 'c instanceof Map && [...c][0][0].k === 1 && [...c][0][1].has(2n)'],
    ['[new Date(5), new Date(NaN), /a/gi]', 'c[0].getTime() === 5 && isNaN(c[1]) && String(c[2]) === "/a/gi"'],
    ['[NaN, -0, -Infinity, undefined]', 'c.length === 4 && c.every((x, i) => Object.is(x, v[i]))'],
    ['{ u: undefined, $$: "seen", of: 0 }', '"u" in c && c.$$ === "seen" && c.of === 0'],
    ['(() => { const o = { m: new Map() }; o.m.set(o, o.m); return o; })()', 'c.m.get(c) === c.m && c !== v'],
    ['((d, o) => [d, o, d, o])(new Date(1), {})', 'c[0] === c[2] && c[1] === c[3] && c[2].getTime() === 1'],
    ['Object.assign([], { 474800: 1, name: 2 })', 'c.length === 474801 && !(0 in c) && c[474800] + c.name === 3'],
    ['new (class { n = 1; get twice() { return 2; } })()', 'c.n === 1 && c.constructor === Object'],
    ['new Float64Array([1.5, 2]).subarray(1)', 'c instanceof Float64Array && c[0] === 2 && c.buffer.byteLength === 16'],
    ['[new RangeError("no"), Object(1)]', 'c[0] instanceof RangeError && c[0].message === "no" && c[1] + 1 === 2'],
    ['{ ["__proto__"]: [1n] }', 'Object.keys(c)[0] === "__proto__" && c.__proto__[0] === 1n'],
  ])('holds %s as structuredClone would', async (value, holds) => {
    const body = `const v = ${value}; const l = ctx.listState('l'); l.update([v, v]);
      console.log([...l.get(), structuredClone(v)].map((c) => ${holds}))`;
    expect(await logsOf(operator(body))).toEqual(['[ true, true, true ]']);
  });
});

describe('a TTL', () => {
  it('ends each value, element and entry exactly that long after its last write; a read renews nothing', async () => {
    const body = `const ttl = { ttl: '1h' };
      const [v, l, m] = [ctx.valueState('v', ttl), ctx.listState('l', ttl), ctx.mapState('m', ttl)];
      if (row.v) { v.update(row.v); l.add(row.v); m.put(row.v, 0); }
      else console.log(v.value(), l.get(), m.entries().length, m.get(1));`;
    const events = [a('x', 1), wait(MINUTE), a('x', 2), wait(HOUR - MINUTE - 1), a(), wait(1), a(), wait(MINUTE), a()];
    expect(await logsOf(operator(body), events)).toEqual([
      '2 [ 1, 2 ] 2 0',
      '2 [ 2 ] 1 undefined',
      'undefined [] 0 undefined',
    ]);
  });
});

describe('a state sample', () => {
  const sizes = async (body, events = [a('x', 1), a('y', 2), a('x', 3)]) =>
    (await replay(operator(body), events, { measureStateAfter: [1, events.length] })).state.map(({ sizes }) => sizes);

  it('counts the values under each name, over all keys, and the timers', async () => {
    expect(await sizes(`ctx.listState('rows').add(row); ctx.registerEventTimeTimer(row.v)`)).toEqual([
      { 'list state "rows"': 3, timers: 1 },
      { 'list state "rows"': 9, timers: 3 },
    ]);
  });

  it.each([
    ['an array', '[...(s.value() ?? []), row.v]'],
    ['a Set', '(s.value() ?? new Set()).add(row.v)'],
    ['an object', '({ ...s.value(), [row.v]: {} })'],
    ['a string', '(s.value() ?? "") + JSON.stringify(row)'],
    ['a BigInt', '((s.value() ?? 1n) << 128n) + 1n'],
  ])('sees %s grow inside one value', async (_, next) => {
    const events = Array.from({ length: 100 }, (_, index) => a('x', index));
    const [first, last] = await sizes(`const s = ctx.valueState('s'); s.update(${next})`, events);
    expect(last['value state "s"'] - first['value state "s"']).toBeGreaterThan(60);
  });

  it('is not misled by the quotes and brackets inside a string', async () => {
    const [sample] = await sizes(`ctx.valueState('s').update({ 'a":': '\\\\",[]', b: 1 })`);
    expect(sample).toEqual({ 'value state "s"': 2 });
  });

  it('leaves out what has expired or was cleared', async () => {
    const body = `ctx.valueState('s', { ttl: '1h' }).update(1); const l = ctx.listState('l'); l.add(1); l.update([])`;
    expect(await sizes(body, [a(), wait(HOUR)])).toEqual([{ 'value state "s"': 1 }, {}]);
  });
});
