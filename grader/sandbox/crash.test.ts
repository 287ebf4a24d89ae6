import { describe, expect, it } from 'vitest';
import { InvalidSubmission } from '../model/errors.ts';
import { errorOf, logsOf, operator } from './testing/run.ts';

describe('a mistake is reported at its line', () => {
  it.each([
    ['throw new RangeError("too far")', 'threw RangeError: too far.'],
    ['row.nothing.here', "cannot read property 'here' of undefined"],
    ['process.exit(0)', 'no files, network or process'],
    ['require("node:fs")', 'can import nothing'],
    ['setTimeout(() => {}, 1)', 'registerEventTimeTimer'],
    ['ctx.collect([1, 2])', 'one property for each output column'],
    ['ctx.collect({ v: [1] })', 'does not fit the output columns: v is an array'],
    ['ctx.collect({ v: 1 }, "INSERT")', 'not "INSERT"'],
    ['ctx.registerEventTimeTimer(row.time + 1)', 'takes epoch milliseconds, and got NaN'],
    ['ctx.valueState()', 'needs a name'],
    ['ctx.valueState("s", { ttl: "soon" }).update(1)', 'not "soon"'],
    ['ctx.valueState("s").update({ f() {} })', 'a function cannot be copied'],
    ['ctx.listState("s").update(1)', 'takes an array'],
    ['return (async () => { await null; throw new Error("later"); })()', 'Error: later'],
    ['ctx.collect({ v: new Proxy([], { get: (_, name) => (name === "length" ? "]" : undefined) }) })', 'TypeError'],
    ['ctx.valueState<number>("s").get()', 'A valueState has no get(). Its methods are value, update, clear.'],
    ['const m = ctx.mapState("m"); m.set(1, Math.abs(2))', 'A mapState has no set()'],
    ['ctx.currentWatermark()', 'ctx.currentWatermark is a value'],
    ['ctx.registerEventTimer(1)', 'ctx has no registerEventTimer(). Its methods are collect,'],
    ['const l = ctx.listState("l").get(); l.add(1)', /not a function\.$/],
    ['const x: = 1', 'syntax error'],
    ['let twice; let twice;', 'syntax error'],
    ['JSON.parse("{")', 'threw SyntaxError'],
  ])('%s', async (body, message) => {
    const error = await errorOf(operator(body));
    expect(error).toBeInstanceOf(InvalidSubmission);
    expect(error.message).toMatch(message);
    expect(error.place.line).toBe(3);
  });

  it('and at its column, with the types counted in', async () => {
    const line = 'const n: Record<string, number> = missing;';
    expect((await errorOf(operator(line))).place).toEqual({ line: 3, column: line.indexOf('missing') + 1 });
  });
});

describe('a file that is no operator', () => {
  it.each([
    ['export const n = 1', 'must export its operator'],
    ['export default { keyBy: (row) => row.k, processElement() {} }', 'must export its operator'],
    [operator('', { keyBy: '{ a: "k" }' }), 'keyBy.a must be a function'],
    [operator('', { keyBy: '{ c: () => 1 }' }), "names 'c', but there is no such table. The tables are: a, b, typed"],
    [operator('', { keyBy: '{ a: (row) => row.key }' }), 'keyBy.a gave undefined. The columns of a are k, v, t'],
    [operator('throw "text"'), 'threw "text"'],
    [operator('throw null'), 'threw null'],
    [operator('return new Promise(() => {})'), 'nothing will ever settle'],
    [operator('', { top: `const deep = ${'['.repeat(5000)}${']'.repeat(5000)};` }), 'stack limit'],
  ])('is refused: %#', async (text, message) => {
    const error = await errorOf(text);
    expect(error).toBeInstanceOf(InvalidSubmission);
    expect(error.message).toContain(message);
  });
});

describe('imports', () => {
  it.each([
    "import type { Operator } from 'rowkind';",
    "import { Operator } from 'rowkind'; let typed: Operator;",
    "import { type Row } from './types';",
    "import { Row } from './types'; let typed: Row;",
    "/*\nimport fs from 'node:fs';\n*/",
    "const text = `\nimport fs from 'node:fs';\n`;",
  ])('%s is accepted', async (top) => {
    expect(await logsOf(operator('console.log("ran")', { top }))).toEqual(['ran']);
  });

  it.each([
    ["import fs from 'node:fs'; fs.readFileSync('x');", 'node:fs'],
    ["import { assert } from 'console';", 'console'],
    ["import {\n  group,\n  warn,\n} from 'console';", 'console'],
    ["import './helper.ts';", 'helper.ts'],
    ["import { grade } from 'rowkind'; grade();", 'rowkind'],
    ["await import('node:os');", 'node:os'],
  ])('%s is refused', async (top, name) => {
    const error = await errorOf(operator('', { top: `\n${top}` }));
    expect(error).toMatchObject({ code: 'stray-import', place: { line: 2 } });
    expect(error.message).toContain(name);
  });
});
