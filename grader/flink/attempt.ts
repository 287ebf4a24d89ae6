import { InvalidSubmission, Unsupported } from '../model/errors.ts';

/** What an engine gave, or why it gave nothing. */
export type Attempt<T> = T | InvalidSubmission | Unsupported;

export function attempt<T>(work: Promise<T>): Promise<Attempt<T>> {
  return work.catch((error: unknown) => {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return error;
    throw error;
  });
}
