import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';

const WRITTEN_ONLY = { generate: undefined, state: undefined };

/** Grades a right answer with one mistake put in. By default that is on the written scenarios alone. */
async function diagnosesOf(file, right, wrong, changes = WRITTEN_ONLY) {
  const text = readFileSync(`rubrics/${file}`, 'utf8');
  expect(text).toMatch(right);
  const exercise = loadExercise(`exercises/${file.split('/')[0]}`);
  const report = await gradeExercise(
    { ...exercise, spec: { ...exercise.spec, ...changes } },
    submissionFrom('submission.ts', text.replace(right, wrong)),
  );
  expect(report.status).toBe('failed');
  return Object.values(report.checks).flatMap(({ findings }) => findings.filter(({ diagnosis }) => diagnosis));
}

async function codesOf(...mistake) {
  return [...new Set((await diagnosesOf(...mistake)).map(({ code }) => code))].join(' ');
}

const FILTER = '00-filter/correct/operator.ts';
const COUNT = '01-group-count/correct/operator.ts';
const TEMPORAL = '03-temporal/correct/operator.ts';
const AS_OF = '07-as-of-operator/correct/maps-by-time.ts';
const LISTS = '07-as-of-operator/solution.ts';
const TTL = '08-state-ttl/correct/operator.ts';
const HOURS = '09-hourly-sum/correct/operator.ts';
const SUM = '10-running-sum/correct/operator.ts';
const TOTALS = '13-retract-operator/solution.ts';
const ALARM = '24-timeout-operator/solution.ts';
const TIMER = 'ctx.registerEventTimeTimer(row.order_time)';

describe('a mistake is diagnosed', () => {
  it.each([
    [FILTER, 'row.coupon', 'row.cupon', 'unknown-column'],
    [TOTALS, '{ kind, row }, ctx) {', '{ row }, ctx) { const { kind } = row;', 'unknown-column'],
    [TEMPORAL, 'from <= time', 'from <= ctx.watermark', 'unknown-member'],
    [TEMPORAL, ', rates: (rate) => rate.currency', '', 'table-not-read'],
    [FILTER, 'ctx.collect(', 'return (', 'never-collects'],
    [
      TOTALS,
      'state.update(after)',
      'before ? Object.assign(state.value(), after) : state.update(after)',
      'copy-not-written-back',
    ],
    [COUNT, 'count.update(n)', "ctx.valueState('counts').update(n)", 'state-never-written'],
    [COUNT, '(before ?? 0)', 'before', 'empty-state-in-a-sum'],
    [HOURS, '(totals.get(start) ?? 0) + ', '', 'state-overwritten'],
    [LISTS, 'orders.update(waiting.filter((order) => order.time > time));', '', 'emitted-twice'],
    ['13-retract-operator/wrong/module-variable.ts', '', '', 'module-variable'],
    [TEMPORAL, 'onTimer', 'ontimer', 'no-on-timer'],
    [AS_OF, /ctx.registerEventTimeTimer/g, '', 'no-timer-set'],
    [HOURS, '(start + HOUR - 1)', '(HOUR)', 'timer-in-1970'],
    [HOURS, '(start + HOUR - 1)', '(start)', 'timer-too-early'],
    [TEMPORAL, 'registerEventTime', 'registerProcessingTime', 'timer-in-processing-time'],
    [AS_OF, TIMER, 'this.onTimer(row.order_time, ctx)', 'emits-before-watermark stale-version'],
    [AS_OF, 'from <= time', 'from < time', 'boundary-excluded'],
    [TTL, "{ ttl: '1h' }", '{}', 'no-ttl'],
    [TTL, "'1h'", "'1d'", 'ttl-too-long'],
    [TTL, "'1h'", "'10min'", 'ttl-evicts-needed-row'],
    [TOTALS, "...before }, '-U'", "...after }, '-U'", 'retracts-new-value'],
    [TOTALS, 'if (before) ctx', 'if (false) ctx', 'update-without-retraction'],
    [TOTALS, 'after.subscribers === 0', 'false', 'emptied-group-kept'],
    [TOTALS, '? 1 : -1', '? 1 : 1', 'retraction-added'],
    [TOTALS, 'sign * row.fee', 'row.fee', 'retraction-added'],
    [TOTALS, 'state.clear();', '', 'state-outlives-row'],
    [SUM, 'total.update(revenue)', 'total.update(row.amount)', 'retracts-another-row'],
    [
      SUM,
      'if (before !== undefined) ctx.collect({ store: ctx.key, revenue: before }',
      'ctx.collect({ store: ctx.key, revenue: before ?? 0 }',
      'retracts-first-row',
    ],
    ['03-temporal/wrong/operator-drops-unmatched.ts', '', '', 'unmatched-row-dropped'],
    ['00-filter/wrong/operator-drops-repeats.ts', '', '', 'repeats-dropped'],
  ])('%s with %s changed to %s', async (file, right, wrong, codes) => {
    expect(await codesOf(file, right, wrong)).toBe(codes);
  });

  it.each([
    [FILTER, "'STAFF'", "'staff'", 'misspelt-text'],
    [FILTER, 'row.coupon !==', 'row.coupon !== null && row.coupon !==', 'test-too-strict'],
    [FILTER, 'price * row', 'price + row', 'wrong-operator'],
    [FILTER, 'product: row.product', 'product: row.coupon', 'wrong-column'],
    [COUNT, 'click.user_id', 'click.page', 'wrong-key'],
    [COUNT, 'before !== undefined)', 'before !== null)', 'null-is-not-undefined'],
    [COUNT, ", '-U')", ')', 'wrong-kind'],
    [TOTALS, "...before }, '-D'", "...before }, '-U'", 'wrong-kind'],
    [TOTALS, " || kind === '+U'", '', 'kind-left-out'],
    [FILTER, "row.coupon !== 'STAFF'", "row.coupon !== 'STAFF' && row.quantity > 1", 'wrong-boundary'],
    [TEMPORAL, TIMER, TIMER.replace(')', ' + 1)'), 'timer-too-late'],
    [LISTS, 'findLast', 'find', 'wrong-order'],
    [AS_OF, '=> b - a', '=> a - b', 'wrong-order'],
    [HOURS, '60 * 60 * 1000', '60 * 60', 'wrong-duration'],
    [HOURS, 'totals.remove(start)', 'totals.clear()', 'cleared-too-soon'],
    [ALARM, 'ctx.currentProcessingTime', 'row.sent_at', 'wrong-clock'],
    [ALARM, 'celsius: row.celsius', 'celsius: pending?.celsius ?? row.celsius', 'wrong-fallback'],
    [LISTS, 'price ?? null', 'price ?? 0', 'default-for-null'],
    [HOURS, 'Math.floor', 'Math.round', 'wrong-rounding'],
    [HOURS, 'row.sale_time /', 'Date.now() /', 'wrong-clock'],
  ])('at its line, by mending %s with %s changed to %s', async (file, right, wrong, code) => {
    const line = readFileSync(`rubrics/${file}`, 'utf8').split(right)[0].split('\n').length;
    const diagnoses = await diagnosesOf(file, right, wrong);
    expect([...new Set(diagnoses.map((found) => `${found.code} ${found.line}`))]).toEqual([`${code} ${line}`]);
  });

  it.each([
    [LISTS, 'if (inForce) prices.update', 'if (false) prices.update', 'state-never-removed'],
    [LISTS, 'ctx.registerEvent', "if (table === 'orders') ctx.registerEvent", 'nothing-cleans-up'],
    [
      LISTS,
      "if (table === 'prices')",
      "ctx.listState('seen', { ttl: '1h' }).add(row); if (table === 'prices')",
      'ttl-is-not-a-time-bound',
    ],
    [AS_OF, 'inForce?.[1] ?? null', 'inForce?.[1] || null', 'zero-taken-for-missing'],
    [TEMPORAL, '...(orders.get(row.order_time) ?? []), ', '', 'state-overwritten'],
    ['08-state-ttl/wrong/operator-one-ttl-for-all-responses.ts', '', '', 'ttl-renewed'],
  ])('on generated inputs: %s with %s changed to %s', async (file, right, wrong, code) => {
    expect(await codesOf(file, right, wrong, {})).toBe(code);
  });

  it.each([
    ['null-compared', "coupon <> 'STAFF'", '', ''],
    ['sorted-as-text', "coupon IS DISTINCT FROM 'STAFF'", 'row.price *', '[row.price, 100].sort()[0] *'],
  ])('%s, on a batch model with WHERE %s', async (code, test, right, wrong) => {
    const batch = `SELECT product, price * quantity AS total FROM sales WHERE ${test}`;
    const { scenarios } = loadExercise('exercises/00-filter').spec;
    const changes = { ...WRITTEN_ONLY, batch, scenarios: scenarios.map((one) => ({ ...one, expected: undefined })) };
    expect(await codesOf(FILTER, right, wrong, changes)).toBe(code);
  });

  it('by the timer that was due, where event time stands still', async () => {
    const starter = readFileSync('exercises/24-timeout-operator/submission.ts', 'utf8');
    const [, convergence] = await diagnosesOf(ALARM, /^.*$/s, starter);
    expect(convergence.message).toContain('The key 2 has one for 00:05:00');
  });

  it('but a long stream does not repeat that the result is wrong', async () => {
    const text = readFileSync('rubrics/24-timeout-operator/wrong/timer-never-deleted.ts', 'utf8');
    const { checks } = await gradeExercise(
      loadExercise('exercises/24-timeout-operator'),
      submissionFrom('submission.ts', text),
    );
    expect(checks.state.findings).toEqual([
      { code: 'state-wrong-rows', message: expect.stringContaining('Mend convergence first') },
    ]);
  });

  it('and a column that is wrong only on an unusual input comes with that input', async () => {
    const text = readFileSync(`rubrics/${COUNT}`, 'utf8').replace('user_id, n }', "user_id, n: n > 5 ? 'many' : n }");
    const { checks } = await gradeExercise(
      loadExercise('exercises/01-group-count'),
      submissionFrom('submission.ts', text),
    );
    const finding = checks.convergence.findings.find(({ code }) => code === 'wrong-columns');
    expect(finding.timeline.steps.flatMap(({ changes }) => changes.map(({ row }) => row[1]))).toContain('many');
  });

  it('where null keys meet', async () => {
    const { scenarios: written } = loadExercise('exercises/08-state-ttl').spec;
    const rows = written[0].events.filter(({ type }) => type === 'row');
    const events = rows.map((event) => ({ ...event, row: event.row.with(event.table === 'requests' ? 0 : 1, null) }));
    const scenarios = [{ name: 'no ids', origin: 'written', events }];
    expect(await codesOf(TTL, '', '', { ...WRITTEN_ONLY, scenarios })).toBe('null-keys-match');
  });
});

it.each([
  [AS_OF, 'inForce?.[1] ?? null', 'null'],
  [AS_OF, 'inForce?.[1] ?? null', 'inForce ? inForce[1] * 2 : null'],
  // These only look like a mistake that has a rule: another table's column, and a copy that is sorted or is stored.
  [TEMPORAL, 'amount: row.amount', 'amount: row.rate ?? 7'],
  [TEMPORAL, 'usd: inForce ?', 'usd: rates.reverse().pop() && inForce ? 7 +'],
  [TTL, 'paths.add(row.path);', "paths.get().push(row.path); paths.add('/');"],
])('%s with %s changed to %s has another mistake, and gets no diagnosis', async (file, right, wrong) => {
  expect(await codesOf(file, right, wrong)).toBe('');
});
