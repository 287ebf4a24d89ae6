const KIB = 1024;

/** The explanation of one check, in characters, where the platform sets no lower limit. */
export const MAX_DETAIL_LENGTH = 20_000;

/** Classroom's reporter takes its input from one environment variable, and Linux starts no program with one of 128 KiB. */
export const MAX_CLASSROOM_BYTES: number = 120 * KIB;

/** GitHub drops a step summary of over 1 MiB, and refuses a release's text of over 125,000 characters. */
export const MAX_MARKDOWN_BYTES = 120_000;

export const MAX_PRAIRIELEARN_BYTES = 1_000_000;

/** GitHub shows this many annotations of each type for one step, and cuts each at this length. */
export const MAX_ANNOTATIONS = 10;
export const MAX_ANNOTATION_LENGTH = 4096;

/** What a page draws at one time, of a timeline and of a table in it. */
export const MAX_TIMELINE_STEPS = 200;
export const MAX_TABLE_ROWS = 200;

export const MAX_DIFFERING_ROWS = 50;

/** Renders with ever shorter explanations until the result fits. */
export function fitted(maxBytes: number, render: (detailLength: number) => string): string {
  for (let length = MAX_DETAIL_LENGTH; ; length = Math.floor(length / 2)) {
    const text = render(length);
    if (length === 0 || Buffer.byteLength(text) <= maxBytes) return text;
  }
}
