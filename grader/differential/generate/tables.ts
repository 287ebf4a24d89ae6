import type { SourceKind } from '../../model/table.ts';
import { type Field, type FieldType, NESTED_TYPES, type Relation } from './relation.ts';
import { dialects } from './sql.ts';

/** A table as a spec writes it. */
export interface TableSpec {
  readonly source?: SourceKind;
  readonly columns: Readonly<Record<string, string>>;
  readonly primaryKey?: readonly string[];
  readonly watermark?: { readonly column: string; readonly delay: string };
  readonly declaredBy?: 'student';
}

const PROCTIME = 'AS PROCTIME()';

export const TABLES = {
  orders: {
    columns: {
      order_id: 'INT NOT NULL',
      item: 'INT',
      customer: 'STRING',
      amount: 'DECIMAL(10, 2)',
      qty: 'INT',
      order_time: 'TIMESTAMP(3)',
      order_proc: PROCTIME,
    },
    watermark: { column: 'order_time', delay: '10min' },
  },
  shipments: {
    columns: {
      shipment_id: 'BIGINT',
      parcel: 'INT',
      carrier: 'STRING',
      weight: 'DOUBLE',
      express: 'BOOLEAN',
      ship_time: 'TIMESTAMP(3)',
      ship_proc: PROCTIME,
    },
    watermark: { column: 'ship_time', delay: '5min' },
  },
  carts: {
    columns: {
      cart_id: 'INT NOT NULL',
      store: 'INT',
      tags: NESTED_TYPES.array,
      counts: NESTED_TYPES.map,
      address: NESTED_TYPES.row,
      payload: NESTED_TYPES.json,
      cart_time: 'TIMESTAMP(3)',
      cart_proc: PROCTIME,
    },
    watermark: { column: 'cart_time', delay: '5min' },
  },
  wishes: {
    source: 'upsert',
    columns: { wisher: 'INT', wanted: NESTED_TYPES.array, home: NESTED_TYPES.row },
    primaryKey: ['wisher'],
  },
  rates: {
    source: 'upsert',
    columns: { rate_key: 'INT', region: 'STRING', rate: 'DECIMAL(6, 3)', rate_time: 'TIMESTAMP(3)' },
    primaryKey: ['rate_key'],
    watermark: { column: 'rate_time', delay: '1min' },
  },
  accounts: {
    source: 'retract',
    columns: { account: 'INT', branch: 'INT', holder: 'STRING', balance: 'DECIMAL(8, 2)' },
    primaryKey: ['account'],
  },
  profiles: {
    source: 'upsert',
    columns: { login: 'STRING', team: 'INT', city: 'STRING', score: 'BIGINT' },
    primaryKey: ['login'],
  },
  products: {
    source: 'lookup',
    columns: { product: 'INT', title: 'STRING', price: 'DECIMAL(8, 2)' },
    primaryKey: ['product'],
  },
} as const satisfies Record<string, TableSpec>;

export type TableName = keyof typeof TABLES;

/** The tables that a query can start from, the usual ones twice. */
export const STREAMS: readonly TableName[] = [
  'orders',
  'orders',
  'shipments',
  'shipments',
  'carts',
  'carts',
  'wishes',
  'rates',
  'accounts',
  'profiles',
];

export function tableSpec(name: string): TableSpec {
  return TABLES[name as TableName];
}

export function fieldsOf(table: string): Field[] {
  const { columns, watermark } = tableSpec(table);
  return Object.entries(columns).map(([name, definition]): Field => {
    if (definition === PROCTIME) return { name, type: 'time', role: 'proctime' };
    const word = definition.replace(/\W.*/, '').toLowerCase();
    const type = ({ string: 'text', timestamp: 'time', varchar: 'json' }[word] ?? word) as FieldType;
    if (name === watermark?.column) return { name, type, role: 'rowtime' };
    return name.endsWith('_id') ? { name, type, role: 'arrival' } : { name, type };
  });
}

export function tableRelation(table: string): Relation {
  const { source, primaryKey } = tableSpec(table);
  const fields = fieldsOf(table);
  const stored = fields.map(({ name, role }) => (role === 'proctime' ? `NULL AS ${name}` : name));
  return {
    sql: dialects(table, `SELECT ${stored.join(', ')} FROM ${table}`),
    isTable: true,
    fields,
    updating: source !== undefined,
    key: primaryKey,
    tables: [table],
    shuffled: false,
    netOnly: false,
  };
}
