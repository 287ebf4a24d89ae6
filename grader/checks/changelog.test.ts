import { describe, expect, test } from 'vitest';
import { COUNT_SPEC, clicks, specWith } from '../course/testing/specs.ts';
import { checkChanges, checkOutline } from './changelog.ts';
import { emittedKinds } from './kinds.ts';
import { traceOf } from './testing/traces.ts';

const RIGHT = ['+I(x,1)', '+I(y,1)', '-U(x,1) +U(x,2)', ''];
const UPSERT = { table: 'out', connector: 'upsert-kafka', primaryKey: ['name'], upsert: true };

const check = (spec, steps, outline) => checkChanges(spec, spec.scenarios[0], traceOf(steps, outline));
const codes = (findings) => findings.map(({ code }) => code);

function timed(emits, output = {}) {
  const events = clicks('x', 'y', 'x').map((event, index) => ({ ...event, emits: emits[index] }));
  return specWith({ output: { ...COUNT_SPEC.output, ...output }, scenarios: [{ name: 's', events }] });
}

describe('kinds', () => {
  test('pass whatever the values and the timing', () => {
    expect(check(specWith(), ['', '', '', '+I(a,7) +I(b,7) -U(a,7) +U(a,0)'])).toEqual([]);
  });

  test.each([
    [['+I(x,1)', '+I(y,1)', '+I(x,2)', ''], 3, 'Change 3 should be -U, but is +I(x, 2).'],
    [['+I(x,1)', '+I(y,1)', '', ''], 'end', 'Change 3 should be -U, but never came.'],
    [[...RIGHT.slice(0, 3), '+I(z,1)'], 'end', 'Change 5 is one too many: +I(z, 1).'],
  ])('name the first change that differs: %j', (steps, event, message) => {
    expect(check(specWith(), steps)).toEqual([
      { code: 'wrong-kinds', event, message: expect.stringContaining(message) },
    ]);
  });

  test('with emits, must come at their events', () => {
    const spec = timed([['+I'], ['+I'], ['-U', '+U']]);
    expect(check(spec, RIGHT)).toEqual([]);
    expect(check(spec, ['', '', '', RIGHT.join(' ')])).toMatchObject([{ code: 'wrong-timing', event: 1 }]);
  });
});

describe('compare: net', () => {
  const spec = timed([['+I'], ['+I'], ['+I', '-D']], { compare: 'net' });

  test.each([
    ['-U(x,1) +U(x,2)', {}],
    ['-D(x,1) +I(x,2)', {}],
    ['-U(x,1) +U(x,9) -U(x,9) +U(x,2)', {}],
    ['+U(x,2)', { sink: UPSERT }],
  ])('takes %s as one row out and one in', (third, outline) => {
    expect(check(spec, ['+I(x,1)', '+I(y,1)', third, ''], outline)).toEqual([]);
  });

  test('sees a lone +U, and an update that changes nothing', () => {
    expect(codes(check(spec, ['+I(x,1)', '+I(y,1)', '+U(x,2)', '']))).toEqual(['wrong-kinds']);
    expect(emittedKinds(spec, traceOf(['+I(x,1)', '-U(x,1) +U(x,1)', '']))).toEqual([['+I'], [], []]);
  });
});

describe('where no kinds are expected', () => {
  const scenarios = [{ name: 's', events: clicks('x', 'x') }];

  test('a retraction must name a row that is there', () => {
    const spec = specWith({ scenarios });
    expect(check(spec, ['+U(x,1)', '-U(x,1) +I(x,2)', ''])).toEqual([]);
    expect(check(spec, ['+I(x,1)', '-U(x,2) +U(x,2)', ''])).toMatchObject([{ code: 'absent-retraction', event: 2 }]);
    expect(check(spec, ['+I(x,1)', '-D(x,2)', ''], { sink: UPSERT })).toEqual([]);
  });

  test('an operator in an append exercise emits only +I', () => {
    const spec = specWith({ scenarios, output: { ...COUNT_SPEC.output, mode: 'append' } });
    expect(codes(check(spec, ['+I(x,1)', '+U(x,2)', '']))).toEqual(['not-append']);
  });
});

test.each([
  [{ mode: 'updating', sink: UPSERT }, []],
  [{ mode: 'append', sink: UPSERT }, ['wrong-mode']],
  [{ mode: 'updating' }, ['wrong-sink']],
  [{ mode: 'updating', sink: { ...UPSERT, connector: 'print' } }, ['wrong-sink']],
  [{ mode: 'updating', sink: { ...UPSERT, primaryKey: ['name', 'n'] } }, ['wrong-sink']],
])('the plan %j gives %j', (outline, expected) => {
  const spec = specWith({
    output: { ...COUNT_SPEC.output, sink: { connector: 'upsert-kafka', primaryKey: ['name'] } },
  });
  expect(codes(checkOutline(spec, outline))).toEqual(expected);
});
