import { stringify } from 'yaml';
import { readSpec } from '../read-spec.ts';

/** Counts clicks by name. A test replaces the keys that it is about. */
export const COUNT_SPEC = {
  version: 1,
  title: 'Count the clicks',
  tables: { clicks: { columns: { name: 'STRING' } } },
  output: { mode: 'updating', columns: { name: 'STRING', n: 'BIGINT' } },
  batch: 'SELECT name, COUNT(*) AS n FROM clicks GROUP BY name',
  scenarios: [{ name: 'x, y, x', events: clicks('x', 'y', 'x'), kinds: ['+I', '+I', '-U', '+U'] }],
};

export function clicks(...names) {
  return names.map((name) => ({ table: 'clicks', row: [name] }));
}

export function specText(changes = {}) {
  return stringify({ ...COUNT_SPEC, ...changes }, { aliasDuplicateObjects: false });
}

export function specWith(changes = {}) {
  return readSpec(specText(changes));
}
