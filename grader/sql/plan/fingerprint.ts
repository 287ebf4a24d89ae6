import { createHash } from 'node:crypto';
import type { PlannedOutput } from './plan.ts';

const identities = new WeakMap<object, number>();
let nextIdentity = 0;

/**
 * Equal for two plans only if they differ in nothing but their places in the text. It reads every field without
 * knowing any, so a new field cannot be overlooked. It holds within one process.
 */
export function fingerprintOf({ roots, outline: { mode, columns, sink } }: PlannedOutput): string {
  const parts: string[] = [];
  // An expression may use one operand many times.
  const seen = new Map<object, number>();
  const read = (value: unknown): void => {
    if (typeof value === 'string') parts.push(JSON.stringify(value));
    else if (!isObject(value)) parts.push(`${typeof value} ${Object.is(value, -0) ? '-0' : String(value)}`);
    else if (seen.has(value)) parts.push(`again ${seen.get(value)}`);
    else readObject(value);
  };
  const readObject = (value: object): void => {
    seen.set(value, seen.size);
    const fields = fieldsOf(value);
    parts.push(fields ? `${value.constructor.name} ${fields.length}` : `the ${identityOf(value)}`);
    for (const field of fields ?? []) read(field);
  };
  read([roots, mode, columns, sink]);
  return createHash('sha256').update(parts.join()).digest('base64');
}

function isObject(value: unknown): value is object {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

/** Undefined for a function or an instance of a class, whose insides cannot be read. */
function fieldsOf(value: object): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  return Object.entries(value).flatMap((entry) => (entry[0] === 'place' ? [] : entry));
}

function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, nextIdentity++);
  return identities.get(value) ?? 0;
}
