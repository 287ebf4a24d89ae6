import { InvalidSubmission, LimitExceeded } from '../../model/errors.ts';
import { isList, type NestedValue, type Value } from '../../model/values.ts';
import { cutTo } from '../../model/words.ts';
import { MAX_TEXT_LENGTH } from './limits.ts';

/** What would make the job fail on Flink while it runs. */
export function runtimeError(reason: string, fix: string): InvalidSubmission {
  return new InvalidSubmission('runtime-error', `The job fails while it runs: ${reason}. ${fix}`);
}

export function isRuntimeError(error: unknown): boolean {
  return error instanceof InvalidSubmission && error.code === 'runtime-error';
}

/** Call it before building the text. */
export function checkTextLength(length: number, builder: string): void {
  if (length <= MAX_TEXT_LENGTH) return;
  throw new LimitExceeded(
    'text-too-long',
    `${builder} builds a text of ${length} characters, past the limit of ${MAX_TEXT_LENGTH}. Make it shorter.`,
  );
}

/** Gives back a nested value that was just built. Each value inside counts as one character, besides its text. */
export function limited<T extends NestedValue>(value: T, builder: string): T {
  if (sizeOf(value) <= MAX_TEXT_LENGTH) return value;
  const message = `${builder} builds a value with more than the limit of ${MAX_TEXT_LENGTH} items and characters. Make it smaller.`;
  throw new LimitExceeded('value-too-large', message);
}

function sizeOf(value: Value): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 1 : 1;
  let size = 1;
  for (const part of isList(value) ? value : value.entries) {
    size += sizeOf(part);
    if (size > MAX_TEXT_LENGTH) break;
  }
  return size;
}

/** A text value as a message shows it. */
export function quoted(text: string): string {
  return `'${cutTo(text, 60).replaceAll("'", "''")}'`;
}
