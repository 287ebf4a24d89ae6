// What `course.yaml` says: the term's assignments, in the order of study.

export interface LatePolicy {
  /** The percentage of the assignment's maximum that each day begun since `due` costs. */
  readonly percentPerDay: number;
  /** Milliseconds after `due` in which nothing is deducted. */
  readonly grace: number;
  /** Milliseconds after `due`, past which a hand-in earns 0. */
  readonly until?: number;
}

export interface Assignment {
  readonly name: string;
  /** The gradebook's column. It is the name, where the file gives no title. */
  readonly title: string;
  /** Ids. An exercise belongs to at most one assignment. */
  readonly exercises: readonly string[];
  /** Milliseconds since 1970. */
  readonly due?: number;
  readonly late?: LatePolicy;
}

export interface Course {
  /** Absent where the course has no `course.yaml`. It then has no assignments. */
  readonly file?: string;
  /** Of every time that names no zone, in `course.yaml` and in the instructor's sheets. */
  readonly timeZone?: string;
  readonly assignments: readonly Assignment[];
}
