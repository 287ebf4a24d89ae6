import type { ClassReport, Report } from '../grading/report.ts';

/** All that a format may know besides the report. */
export interface FormatContext {
  readonly now: Date;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly color?: boolean;
  /** The terminal's, where there is one. */
  readonly width?: number;
}

/** Pure functions from a report to a file's text. */
export interface Format {
  student?(report: Report, context: FormatContext): string;
  class?(report: ClassReport, context: FormatContext): string;
  /** Set where the format shows `timelines`, which are computed only on request. */
  readonly timelines?: true;
}

/** Each is loaded only when it is asked for. */
export const FORMATS: Readonly<Record<string, () => Promise<Format>>> = {
  text: async () => ({ student: (await import('./text/report.ts')).textReport }),
  json: async () => {
    const { jsonDocument } = await import('./printable.ts');
    return { student: jsonDocument, class: jsonDocument };
  },
};
