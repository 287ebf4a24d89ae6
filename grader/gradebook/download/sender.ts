import type { Entry } from './entry.ts';

/** Who a download says handed something in. It may be a group. */
export interface Sender {
  /** A login, a folder's name, or the name in an LMS's download. */
  readonly student: string;
  readonly name?: string;
  /** The LMS's id of the user. */
  readonly lmsId?: string;
  /** Moodle's id of the participant in this one assignment, or of a group. Neither is a user's. */
  readonly participantId?: string;
  /** Gradescope's student id and e-mail address. */
  readonly aliases?: readonly string[];
  /** A clone's whole name, of which `student` is the login. */
  readonly folder?: string;
  /** Why the download does not say who it is, and what to do about that. */
  readonly unknown?: string;
}

/** An entry, with its path among its sender's files. */
export interface Owned {
  readonly entry: Entry;
  readonly path: readonly string[];
  /** Set for the page that an LMS makes of what was typed into it. */
  readonly typed?: true;
}

/** What the name of a file or folder at the top of a download says. */
export interface Label {
  readonly sender: Sender;
  /** The name that the student gave it, where the LMS put its own in front. */
  readonly file?: string;
  readonly typed?: true;
  /** Canvas says whether a hand-in is late, but not when it came. Other downloads leave this out. */
  readonly markedLate?: boolean;
  /** Where a page must stand in a zip, for the LMS to take it as feedback on this hand-in. */
  readonly feedback?: string;
}

/** One student's or one group's part of a download. */
export interface Parcel extends Pick<Label, 'markedLate' | 'feedback'> {
  /** Gradescope names all the members of a group. */
  readonly senders: readonly Sender[];
  readonly files: readonly Owned[];
  readonly time?: number;
  /** Its folder, where it is a clone on disk. */
  readonly clone?: string;
}

/** Where a student's files include the course's `exercises` folder, its position in this path. */
export function repositoryRoot(path: readonly string[]): number | undefined {
  const index = path.indexOf('exercises');
  return index >= 0 && index < path.length - 2 ? index : undefined;
}
