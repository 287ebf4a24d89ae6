import { expect, test } from 'vitest';
import { joinsTableToItself, readPlan } from './flink-plan.ts';

function joinOf(left, right) {
  const scan = (table) => `TableSourceScan(table=[[default_catalog, default_database, ${table}]], changelogMode=[I])`;
  return readPlan(`
== Optimized Physical Plan ==
Join(joinType=[InnerJoin], where=[true], changelogMode=[I])
:- Calc(select=[id], changelogMode=[I])
:  +- ${scan(left)}
+- ${scan(right)}`);
}

test('only a table that reaches a join by both inputs races', () => {
  expect(joinsTableToItself(joinOf('orders', 'orders, watermark=[t]'))).toBe(true);
  expect(joinsTableToItself(joinOf('orders', 'orders_2'))).toBe(false);
});
