import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { specWith } from '../course/testing/specs.ts';
import { UPSERT_KAFKA } from '../sql/testing/connectors.ts';
import { gradeExercise } from './grade-exercise.ts';
import { replayFolder } from './replay-folder.ts';

const answer = (text) => submissionFrom(text.includes('export default') ? 'answer.ts' : 'answer.sql', text);
const shipped = (id, text) => gradeExercise(loadExercise(`exercises/${id}`), answer(text));
const evidence = ({ checks }) => checks.convergence.findings.find(({ diagnosis }) => !diagnosis);

const SALES = "SELECT product, price * quantity AS total FROM sales WHERE coupon IS DISTINCT FROM 'STAFF'";
const COUNTS = 'SELECT user_id, COUNT(*) AS n FROM clicks GROUP BY user_id';
const RATES = `SELECT o.order_id, o.amount * r.rate AS usd FROM orders AS o
  LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency`;
const PAIRS = 'SELECT q.request_id, path, response_id, status FROM requests q JOIN responses r USING (request_id)';
const ttl = (length) => `SET 'table.exec.state.ttl' = '${length}'; `;
const totals = (total, more = '') => `export default {
  keyBy: { sales: () => 0 },
  processElement({ row }, ctx) {
    ${more}
    if (row.coupon !== 'STAFF') ctx.collect({ product: row.product, total: ${total} });
  },
};`;

test.each([
  ['00-filter', `${SALES} AND NOT (quantity = 4711 AND product = 'fig')`, 'constants'],
  ['00-filter', `${SALES} AND quantity <> 50 * 101`, 'constants'],
  ['00-filter', `${SALES} AND NOT REGEXP(product, '^[x-z]{3}-\\d+$')`, 'constants'],
  ['00-filter', SALES.replace('product,', 'CAST(product AS VARCHAR(900)) AS product,'), 'constants'],
  ['00-filter', SALES.replace('price * quantity', 'CAST(price * quantity AS DECIMAL(17, 2))'), 'large'],
  ['00-filter', totals('Math.abs(row.price * row.quantity)'), 'edges'],
  [
    '08-state-ttl',
    ttl('1 h') +
      PAIRS.replace(
        'USING (request_id)',
        'ON (q.request_id - r.request_id) % (256 * 256) = 0 AND q.request_id % 2 = r.request_id % 2',
      ),
    '',
  ],
  ['00-filter', `${SALES} AND product IS DISTINCT FROM coupon`, ''],
  ['01-group-count', ttl('36500 d') + COUNTS, 'wait'],
  ['01-group-count', `${COUNTS} HAVING COUNT(*) <> 77`, 'volume'],
  ['01-group-count', `${COUNTS} HAVING COUNT(*) <= 1500`, 'volume'],
  ['03-temporal', `${RATES} AND YEAR(o.order_time) <> 2077`, 'times'],
  ['08-state-ttl', ttl('3599999 ms') + PAIRS, 'times'],
])('%s: the search breaks %s', async (id, text, kind) => {
  expect(evidence(await shipped(id, text)).scenario).toContain(`searched-${kind}`);
});

test.each([
  ['00-filter', `${SALES} LIMIT 100000`],
  ['01-group-count', `${COUNTS} HAVING COUNT(*) < 1000000`],
  [
    '00-filter',
    totals(
      'row.price * row.quantity',
      "const n = ctx.valueState('n'); n.update((n.value() ?? 0) + 1); if (n.value() > 1e6) return;",
    ),
  ],
])('%s: a bound too high to replay fails %s', async (id, text) => {
  expect(evidence(await shipped(id, text))).toMatchObject({ code: 'row-limit', line: expect.any(Number) });
});

test.each([
  ['00-filter', `${SALES} AND price < 1000000`],
  ['00-filter', totals('Math.round(row.price * 10000) * row.quantity / 10000')],
  ['03-temporal', `${RATES} WHERE o.amount IS NOT NULL`],
  ['08-state-ttl', ttl('3600001 ms') + PAIRS],
])('%s: a right answer passes: %s', async (id, text) => {
  expect((await shipped(id, text)).status).toBe('passed');
});

test('a hit is shrunk, says why it is allowed, and replays after the answer has changed', async () => {
  const { message, timeline, replay } = evidence(await shipped('03-temporal', `${RATES} WHERE o.amount < 5000`));
  expect(message).toContain('The exercise lets `amount` be any DECIMAL(10, 2).');
  expect(timeline.steps).toHaveLength(2);
  const [, scenario, events] = /--scenario (\S+) --seed 1 --events (\S+)$/.exec(replay);
  const { replayed } = await replayFolder('exercises/03-temporal', { submission: answer(RATES), scenario, events });
  expect(replayed.timelines[0].steps[0].input).toEqual(timeline.steps[0].input);
});

test('a crash on a searched input is shown with that input', async () => {
  const { status, error } = await shipped('00-filter', totals('row.price * row.quantity', 'row.product[0].trim();'));
  expect(status).toBe('invalid');
  expect(error.input).toMatchObject([
    { row: ['', expect.anything(), expect.anything(), expect.toSatisfy(() => true)] },
  ]);
  expect(error.message).toContain('The exercise lets `product` be any STRING.');
});

describe('an input counts only if it has one right answer', () => {
  const bids = specWith({
    tables: { bids: { columns: { auction: 'INT NOT NULL', bidder: 'STRING NOT NULL', price: 'INT NOT NULL' } } },
    output: { mode: 'updating', columns: { auction: 'INT', bidder: 'STRING', price: 'INT' } },
    batch: 'SELECT * FROM bids QUALIFY row_number() OVER (PARTITION BY auction ORDER BY price DESC) <= 2',
    scenarios: [{ name: 'two', events: [5, 7].map((price) => ({ table: 'bids', row: [1, `b${price}`, price] })) }],
    generate: {},
  });
  const top = (order, most = 2) =>
    `SELECT * FROM bids QUALIFY ROW_NUMBER() OVER (PARTITION BY auction ORDER BY ${order}) <= ${most}`;
  const graded = (spec, text, options, rubricFolder = 'nowhere') =>
    gradeExercise({ id: 'bids', folder: 'bids', rubricFolder, spec }, answer(text), options);

  test.each([1, 2])(
    'a tie that `batch` leaves open fails no tie-breaker, and hides no fault (seed %i)',
    async (seed) => {
      expect((await graded(bids, top('price DESC, bidder DESC'), { seed })).status).toBe('passed');
      expect((await graded(bids, top('price DESC, bidder DESC', 3), { seed })).status).toBe('failed');
    },
  );

  test('an input that the solution gets wrong fails nobody, but fails the solution when it is on trial', async () => {
    const spec = {
      ...bids,
      batch: 'SELECT auction, bidder, price FROM bids',
      output: { ...bids.output, mode: 'append' },
    };
    const positive = 'SELECT * FROM bids WHERE price > 0';
    const rubric = mkdtempSync(join(tmpdir(), 'rowkind-'));
    writeFileSync(join(rubric, 'solution.sql'), positive);
    expect((await graded(spec, positive)).status).toBe('failed');
    expect((await graded(spec, positive, {}, rubric)).status).toBe('passed');
    expect(evidence(await graded(spec, positive, { onTrial: [] }, rubric)).message).toContain('`range` for bids.price');
  });
});

test("nothing is judged between a source's -U and its +U", async () => {
  const report = await shipped(
    '12-upsert-sink',
    `SET 'table.exec.source.cdc-events-duplicate' = 'true';
    CREATE TABLE counts (customer STRING, order_count BIGINT, PRIMARY KEY (customer) NOT ENFORCED) WITH (${UPSERT_KAFKA});
    INSERT INTO counts SELECT customer, COUNT(*) FROM open_orders GROUP BY customer`,
  );
  expect(report.status).toBe('passed');
});
