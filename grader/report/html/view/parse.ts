import { printable } from '../../printable.ts';

/** Reads JSON that is to be shown. A character that would reorder or hide the text around it is spelled out. */
export function parsePrintable<T>(json: string): T {
  return JSON.parse(json, (_, value) => (typeof value === 'string' ? printable(value) : value));
}
