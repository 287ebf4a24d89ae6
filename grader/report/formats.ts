import type { Gradebook } from '../gradebook/lms/gradebook.ts';
import type { ClassReport, Report } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';

/** All that a format may know besides the report. */
export interface FormatContext {
  readonly now: Date;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly color?: boolean;
  /** The terminal's, where there is one. */
  readonly width?: number;
  /** The grade without what is hidden from students, where anything is. */
  readonly visible?: Report;
}

/** Pure functions from a report to a file's text. */
export interface Format {
  student?(report: Report, context: FormatContext): string;
  class?(report: ClassReport, context: FormatContext): string;
  /** Set where the format shows `timelines`, which are computed only on request. */
  readonly timelines?: true;
  /** Set where the format needs the `visible` grade too. */
  readonly visible?: true;
  /** Set where the format is this LMS's own sheet, which `grade class` fills in. */
  readonly sheet?: Gradebook['lms'];
}

/** Each is loaded only when it is asked for. */
export const FORMATS: Readonly<Record<string, () => Promise<Format>>> = {
  text: async () => ({
    student: (await import('./text/report.ts')).textReport,
    class: (await import('./class-summary.ts')).classSummary,
  }),
  json: async () => ({
    student: (await import('./printable.ts')).jsonDocument,
    class: (await import('./class-json.ts')).classJson,
  }),
  html: async () => ({
    student: (await import('./html/student-page.ts')).studentPage,
    class: (await import('./html/class-page.ts')).classPage,
    timelines: true,
  }),
  markdown: async () => {
    const { markdownReport, markdownClassReport } = await import('./markdown.ts');
    return { student: markdownReport, class: markdownClassReport };
  },
  junit: async () => {
    const { junitReport, junitClassReport } = await import('./junit.ts');
    return { student: junitReport, class: junitClassReport };
  },
  csv: async () => {
    const { csvReport, csvClassReport } = await import('./csv.ts');
    return { student: csvReport, class: csvClassReport };
  },
  classroom: async () => ({ student: (await import('./classroom.ts')).classroomReport }),
  classroom50: async () => {
    const { classroom50Report } = await import('./classroom50.ts');
    return { student: (report, { env, now }) => classroom50Report(report, env, now) };
  },
  gradescope: async () => withVisible((await import('./gradescope.ts')).gradescopeReport),
  prairielearn: async () => withVisible((await import('./prairielearn.ts')).prairieLearnReport),
  lti: async () => {
    const { ltiReport, ltiClassReport } = await import('./lti.ts');
    return {
      student: (report, { env, now }) => ltiReport(report, env.LTI_USER_ID, now),
      class: (report, { now }) => ltiClassReport(report, now),
    };
  },
  canvas: async () => ({ sheet: 'canvas' }),
  moodle: async () => ({ sheet: 'moodle' }),
};

export function loadFormat(name: string): Promise<Format> {
  const load = Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
  if (!load) throw new UsageError(`There is no format ${name}. ${suggest(name, Object.keys(FORMATS))}`);
  return load();
}

function withVisible(render: (report: Report, visible?: Report) => string): Format {
  return { visible: true, student: (report, { visible }) => render(report, visible) };
}
