import type { Work } from './answers/choose.ts';
import type { Parcel, Sender } from './download/sender.ts';
import type { Seat } from './lms/gradebook.ts';

/** What one student or one group sent. */
export interface HandIn extends Pick<Parcel, 'time' | 'markedLate' | 'feedback' | 'clone'> {
  /** By exercise. */
  readonly work: ReadonlyMap<string, Work>;
}

/** Somebody in the class, with what they sent and what was sent in their group's name. */
export interface Member extends Sender {
  readonly group?: string;
  readonly handIns: readonly HandIn[];
  /** Their row in the LMS's sheet, or why they have none. */
  readonly seat?: Seat;
  readonly noSeat?: string;
}

/** A member with all the work that counts for them, whoever in their group sent it. */
export interface Student extends Member, Omit<HandIn, 'feedback' | 'clone'> {}

export function hasAnswers({ work }: Pick<HandIn, 'work'>): boolean {
  return [...work.values()].some((one) => !('starter' in one));
}
