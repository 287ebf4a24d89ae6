import { describe, expect, it } from 'vitest';
import { errorOf, logsOf, operator } from '../testing/run.ts';

const DOUBLED = 'const doubled = (method, _context) => (n) => 2 * method(n);';

describe('all valid TypeScript runs', () => {
  it.each([
    ['a decorator', `${DOUBLED} class A { @doubled half(n) { return n; } }`, 'new A().half(21)'],
    [
      "a decorator's metadata",
      'const note = (_, { metadata }) => { metadata.n = 42; }; @note class A {}',
      'A[Symbol.metadata].n',
    ],
    ['an accessor', 'class A { accessor n = 42; static accessor #m = 1; }', 'new A().n'],
    ['using', 'let n = 0; { using _ = { [Symbol.dispose]() { n *= 2; } }; n = 21; }', 'n'],
    ['await using', 'let n = 0; { await using _ = { async [Symbol.asyncDispose]() { n = 42; } }; }', 'n'],
    ['a namespace', 'namespace A.B { export const n = 42; } import C = A.B; const { n } = C;', 'n'],
    ['a namespace of types', 'namespace A { export type N = number } const n: A.N = 42;', 'n'],
    ['merged enums', "const enum A { P = 2 } enum B { Q = 'abc'.length } enum B { R = Q * 7 }", 'A.P * B.R'],
    ['a parameter property', 'abstract class A { constructor(readonly n = 42) {} } class B extends A {}', 'new B().n'],
    ['a variable named type', 'let type\ntype = <number>42\nconst n = type\nlet other', 'n'],
    ['a class in a module that exports more', 'export class A { declare n: number; static { A.m = 42; } }', 'A.m'],
  ])('%s', async (_, top, value) => {
    expect(await logsOf(operator(`console.log(${value})`, { top }))).toEqual(['42']);
  });
});

describe("an error keeps the student's place", () => {
  const top = `${DOUBLED} enum E { A } class A { @doubled half(n) { return n; } }`;

  it.each([
    ['behind rewritten code', "using _ = null; const é: string = 'é😀'; missing;", 'missing'],
    ['where esbuild refuses', "const é = 'é😀', n: = 1;", '= 1'],
  ])('%s', async (_, line, at) => {
    expect((await errorOf(operator(line, { top }))).place).toEqual({ line: 3, column: line.indexOf(at) + 1 });
  });

  it("where one of esbuild's helpers throws", async () => {
    expect(await errorOf(operator('using _ = {};'))).toMatchObject({ code: 'crash', place: { line: 3 } });
  });
});
