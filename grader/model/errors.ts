/** A position in a text file. Both numbers count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** The student's fault: the submission does not parse, is refused by Flink, crashes or passes a limit. */
export class InvalidSubmission extends Error {
  /** Stable and kebab-case, such as `temporal-join-without-key`. Rubrics and class summaries name it. */
  readonly code: string;
  readonly place: Place | undefined;

  /** The message gives the reason and the fix. */
  constructor(code: string, message: string, place?: Place) {
    super(message);
    this.code = code;
    this.place = place;
  }
}

/** A stated limit was passed. Kept apart because on the long stream it fails the state check alone. */
export class LimitExceeded extends InvalidSubmission {}

/** An answer has spent its budget, or the part of it that a replay was given. */
export class OutOfBudget extends LimitExceeded {
  constructor(message: string) {
    super('time-limit', message);
  }
}

/** Our own gap: the submission may be valid on Flink, but this engine cannot run it. It is never scored. */
export class Unsupported extends Error {
  readonly place: Place | undefined;

  constructor(message: string, place?: Place) {
    super(message);
    this.place = place;
  }
}

/** The machine could not give an answer its turn. Whatever was being tried, there is no verdict. */
export class TooBusy extends Unsupported {}

/** Names a feature of Flink SQL that the reference engine lacks. */
export function unsupported(feature: string, place?: Place): Unsupported {
  return new Unsupported(`The reference engine does not support ${feature}.`, place);
}

/** The call or the course is at fault: exit status 2. The message names the file, the place and the fix. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
