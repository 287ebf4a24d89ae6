const columns = { id: 'INT', k: 'STRING', t: 'TIMESTAMP(3)', p: 'AS PROCTIME()' };
const watermark = { column: 't', delay: '0s' };

/** Two logs, a versioned table and an upsert table, as a spec declares them. */
export const tables = {
  orders: { columns, watermark },
  payments: { columns, watermark },
  rates: { source: 'upsert', columns, primaryKey: ['k'], watermark },
  stock: { source: 'upsert', columns, primaryKey: ['k'] },
};

/** An event whose row is so many seconds past 09:00. */
export function row(table: string, id: number, k: string | null, seconds: number | null = 0, kind = '+I'): object {
  const time = seconds === null ? null : new Date(Date.UTC(2024, 2, 1, 9, 0, seconds)).toISOString().slice(0, 19);
  return { table, kind, row: [id, k, time] };
}
