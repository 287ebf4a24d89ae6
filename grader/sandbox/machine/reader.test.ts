// The reader and the writer rest on how this build of QuickJS lays values out. These fail if a new one differs.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { errorOf, logsOf, operator } from '../testing/run.ts';

/** Says whether two values are alike in every way that structuredClone keeps. */
const SAME = `function same(a, b) {
  if (typeof a !== 'object' || a === null) return Object.is(a, b);
  const parts = (x) => (x instanceof Map || x instanceof Set ? [...x].flat() : x instanceof Date ? [+x] : Object.entries(x).flat());
  const [p, q] = [parts(a), parts(b)];
  return a !== b && a.constructor === b.constructor && Object.is(a.length, b.length) && p.length === q.length &&
    p.every((part, i) => same(part, q[i]));
}`;

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ maxLength: 90 }), fc.nat().map(String));
const scalar = fc.oneof(
  text.map((value) => JSON.stringify(value)),
  fc.integer().map(String),
  fc.double().map((value) => (Object.is(value, -0) ? '-0' : `${value}`)),
  fc.constantFrom('null', 'undefined', 'true', 'false', '-2147483648', '2147483648', '7n', '2n ** 70n'),
  fc.bigInt({ min: -(2n ** 65n), max: 2n ** 65n }).map((value) => `${value}n`),
  fc.date().map((date) => `new Date(${date.getTime()})`),
);
const { source } = fc.letrec((tie) => ({
  source: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie('source'), { maxLength: 4 }).map((items) => `[${items}]`),
    fc.array(tie('source'), { maxLength: 4 }).map((items) => `new Set([${items}])`),
    fc
      .array(fc.tuple(tie('source'), tie('source')), { maxLength: 3 })
      .map((pairs) => `new Map([${pairs.map((pair) => `[${pair}]`)}])`),
    fc
      .array(fc.tuple(text, tie('source')), { maxLength: 4 })
      .map((fields) => `{${fields.map(([name, value]) => `[${JSON.stringify(name)}]: ${value}`)}}`),
  ),
}));

it('any value comes back from state as it went in', async () => {
  const sources = fc.sample(source, { seed: 1, numRuns: 1000 });
  const body = `const l = ctx.listState('l'); l.update(VALUES); const back = l.get();
    console.log(VALUES.flatMap((value, i) => (same(value, back[i]) && same(value, structuredClone(value)) ? [] : i)))`;
  expect(await logsOf(operator(body, { top: `${SAME}\nconst VALUES = [${sources}];` }))).toEqual(['[]']);
});

it.each([
  ['a string made of long pieces', '["é".repeat(9000) + "€".repeat(9000) + row.k]', 'same(v, c)'],
  ['an object that lost a property', '((o) => (delete o.b, o))({ a: 1, b: 2, c: 3 })', 'same(v, c)'],
  ['a Map that lost an entry', '((m) => (m.delete(2), m))(new Map([[1, 1], [2, 2], [3, 3]]))', 'same(v, c)'],
  ['an array that was made longer', 'Object.assign([1], { length: 3 })', 'same(v, c)'],
  ['an array with a field', '"ab".match(/b/)', 'c.index === 1 && c[0] === "b"'],
  ['a frozen array', 'Object.freeze([1, 2])', 'same(v, c)'],
  ['a getter', '{ get n() { return ctx.key; } }', 'same({ n: "x" }, c)'],
  ['what structuredClone leaves out', 'new (class { #p = 1; [Symbol()] = 2; n = 3 })()', 'same({ n: 3 }, c)'],
  ['an array that holds itself', '((a) => (a.push(a), a))([])', 'c[0] === c'],
  ['an object that is held twice', '((o) => [o, o])({})', 'c[0] === c[1]'],
  ['a proxy', 'new Proxy({ n: 1 }, {})', 'same({ n: 1 }, c)'],
])('%s is copied', async (_, value, holds) => {
  const body = `const v = ${value}, c = structuredClone(v); console.log(${holds})`;
  expect(await logsOf(operator(body, { top: SAME }))).toEqual(['true']);
});

it.each([
  ['one long string many times', 'Array(1e4).fill("x".repeat(1e5))', 'memory-limit'],
  ['a tree that doubles', 'Array(60).fill().reduce((half) => [half, half], 0)', 'memory-limit'],
  ['a cycle', '((a) => (a.push(a), a))([])', 'stack-limit'],
])('a key that holds %s passes a limit', async (_, key, code) => {
  expect(await errorOf(operator(`ctx.mapState('m').get(${key})`))).toMatchObject({ code });
});

it.each([
  ['gains a property', 'c.z = 3', '{ a: 1, b: 2, z: 3 }'],
  ['loses a property', 'delete c.a', '{ b: 2 }'],
  ['gets a getter', 'Object.defineProperty(c, "a", { get: () => 7 })', '{ a: 7, b: 2 }'],
  ['hides a property', 'Object.defineProperty(c, "a", { enumerable: false })', '{ b: 2 }'],
  ['is frozen', 'Object.freeze(c)', '{ a: 1, b: 2 }'],
])('a copy that %s leaves the next copy as it was', async (_, change, changed) => {
  const body = `const s = ctx.valueState('s'); s.update({ a: 1, b: 2 }); s.value();
    const c = s.value(); ${change};
    const next = s.value(); next.a++;
    console.log(same(structuredClone(c), ${changed}), same(next, { a: 2, b: 2 }))`;
  expect(await logsOf(operator(body, { top: SAME }))).toEqual(['true true']);
});

it('copies that hold themselves are collected, though the operator makes no object of its own', async () => {
  // Together they are larger than the memory.
  const body = `const s = ctx.valueState('s'); s.update({ self: null, text: 'x'.repeat(2000) });
    for (let i = 0; i < 40000; i++) { const c = s.value(); c.self = c; }
    console.log('done')`;
  expect(await logsOf(operator(body))).toEqual(['done']);
});

it('a NaN with other bits comes back as a NaN', async () => {
  const body = `const bits = new DataView(new ArrayBuffer(8)); bits.setInt32(0, -1); bits.setInt32(4, 64);
    console.log(structuredClone([bits.getFloat64(0), -0]).map((n) => 1 / n).join())`;
  expect(await logsOf(operator(body))).toEqual(['NaN,-Infinity']);
});
