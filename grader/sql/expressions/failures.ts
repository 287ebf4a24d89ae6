import { InvalidSubmission, LimitExceeded } from '../../model/errors.ts';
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

/** A text value as a message shows it. */
export function quoted(text: string): string {
  return `'${(text.length > 60 ? `${text.slice(0, 60)}…` : text).replaceAll("'", "''")}'`;
}
