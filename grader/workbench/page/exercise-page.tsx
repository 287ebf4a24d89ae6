import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Language } from '../../course/exercise.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import { distinctBy } from '../../model/arrays.ts';
import { sortFindings } from '../../report/html/view/cases.ts';
import { Badge } from '../../report/html/view/values.tsx';
import { Verdict } from '../../report/html/view/verdict.tsx';
import { checksOf, notesOf, pointsOf } from '../../report/outcomes.ts';
import type { CourseInfo, Draft, ExerciseInfo, Progress } from '../api.ts';
import { languageSupport } from './completion.ts';
import { Editor, type Remark } from './editor.tsx';
import { Explorer } from './explorer.tsx';
import { Hints, Lesson } from './lesson.tsx';
import { FileNotices, ProblemNote } from './notices.tsx';
import { exercisePath, type Pace, useAsked } from './requests.ts';
import { useSynced } from './synced.ts';

/** Half of what is typed is not valid yet, so an error waits for a pause. An operator is too slow to grade at each key. */
const PACES: Readonly<Record<Language, Pace<ExerciseReport>>> = {
  sql: { showAfter: ({ error }) => (error ? 500 : 0) },
  changelog: { showAfter: ({ error }) => (error ? 500 : 0) },
  ts: { askAfter: 200, showAfter: ({ error }) => (error ? 500 : 0) },
};

const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { sql: 'SQL', ts: 'TypeScript', changelog: 'Changelog' };

interface Props {
  readonly id: string;
  readonly functions: readonly string[];
  readonly following?: CourseInfo['exercises'][number];
  readonly onProgress: (id: string, progress: Progress) => void;
}

export function ExercisePage(props: Props): VNode {
  const { reply: info, problem } = useAsked<ExerciseInfo>(exercisePath(props.id));
  const [chosen, setChosen] = useState<Language>();
  useEffect(() => {
    document.title = `${props.id} · rowkind`;
  }, [props.id]);
  if (!info)
    return (
      <main>
        <ProblemNote problem={problem} />
      </main>
    );
  const language = chosen ?? info.language;
  return (
    <main>
      <Lesson {...info} />
      <Work key={language} {...props} info={info} language={language} onLanguage={setChosen} />
    </main>
  );
}

interface WorkProps extends Props {
  readonly info: ExerciseInfo;
  readonly language: Language;
  readonly onLanguage: (language: Language) => void;
}

/** One answer: its editor, its verdict, and its replays. */
function Work({ id, info, language, functions, following, onLanguage, onProgress }: WorkProps): VNode {
  const answer = useSynced<string>(exercisePath(id, `answer/${language}`));
  const { stored } = answer;
  const draft = stored ? { language, text: stored.value } : null;
  const {
    reply: report,
    asked,
    busy,
    problem,
  } = useAsked<ExerciseReport, Draft>(exercisePath(id, 'verdict'), draft, PACES[language]);
  const sorted = useMemo(() => report && sortFindings(report), [report]);
  const remarks = useMemo(() => report && remarksOf(report), [report]);

  // Which file counts can change with a save, so it is asked again once the file is there.
  const graded = useAsked<ExerciseInfo>(`${exercisePath(id)}?${stored?.version ? 'saved' : ''}`).reply?.language;
  const counts = graded === language && !!stored?.version;
  useEffect(() => {
    if (report && counts) onProgress(id, report);
  }, [id, report, counts, onProgress]);

  return (
    <div class="work">
      <section class="card answer" aria-label="Your answer">
        <header>
          <h2>
            <code>{stored?.file}</code>{' '}
            <span class="quiet saved">
              {stored &&
                (answer.unsaved
                  ? 'saving…'
                  : stored.version
                    ? 'saved'
                    : 'your first edit makes this file, which is then the one graded')}
            </span>
          </h2>
          {info.accepts.length > 1 && (
            <fieldset class="choices" aria-label="Language">
              {info.accepts.map((one) => (
                <button type="button" key={one} aria-pressed={one === language} onClick={() => onLanguage(one)}>
                  {LANGUAGE_NAMES[one]}
                </button>
              ))}
            </fieldset>
          )}
        </header>
        <FileNotices file={answer} />
        {graded && graded !== language && stored?.version && (
          <p class="why">
            Your {LANGUAGE_NAMES[graded]} answer is the one that counts. Delete its file to have this one graded.
          </p>
        )}
        {stored && (
          <Editor
            label={stored.file}
            text={stored.value}
            remarks={busy ? undefined : remarks}
            language={() => languageSupport(language, info.tables, functions)}
            onEdit={(text) => answer.edit(text)}
          />
        )}
      </section>
      <section class="card verdict" aria-label="Verdict" aria-busy={busy && !!stored}>
        <header>
          <h2>Verdict {busy && stored && <span class="quiet saved">grading…</span>}</h2>
          <span role="status">
            {report && (
              <>
                <Badge status={report.status} /> <b class="points">{pointsOf(report)}</b>
              </>
            )}
          </span>
        </header>
        <ProblemNote problem={problem === answer.problem ? undefined : problem} />
        {report && sorted && <Verdict exercise={report} sorted={sorted} />}
        {report?.status === 'passed' ? (
          <p class="onward">
            <span class="quiet">{notesOf(report).join(' ')}</span>
            {following && <a href={`#${encodeURIComponent(following.id)}`}>Next: {following.title} →</a>}
          </p>
        ) : (
          <Hints {...info} />
        )}
      </section>
      {report && sorted && asked && <Explorer info={info} draft={asked} report={report} sorted={sorted} />}
    </div>
  );
}

function remarksOf(report: ExerciseReport): Remark[] {
  const { error } = report;
  if (error?.line) return [{ ...error, line: error.line, severity: 'error' }];
  const findings = checksOf(report).flatMap(([, check]) => check.findings);
  const placed = findings.flatMap(({ message, line }): Remark[] =>
    line ? [{ message, line, severity: 'warning' }] : [],
  );
  return distinctBy(placed, (remark) => remark.message);
}
