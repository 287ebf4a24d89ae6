import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { JsonEvent, Timeline } from '../../checks/finding.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import { type Case, firstEventOf, labelOf, type Sorted } from '../../report/html/view/cases.ts';
import { ErrorView } from '../../report/html/view/findings.tsx';
import type { ChangeAt } from '../../report/html/view/timeline/origin.tsx';
import { TimelineView } from '../../report/html/view/timeline/timeline.tsx';
import { CaseFindings, type Choice, Picker } from '../../report/html/view/verdict.tsx';
import { LATE_ROWS_NOTE } from '../../report/outcomes.ts';
import type { Draft, ExerciseInfo, ReplayAnswer, ReplayQuestion } from '../api.ts';
import { FileNotices, ProblemNote } from './notices.tsx';
import { exercisePath, request, useAsked } from './requests.ts';
import { Scratchpad } from './scratchpad.tsx';
import { useSynced } from './synced.ts';

/** No scenario's name is empty. */
const SCRATCH = '';

const TYPING_MILLISECONDS = 200;

interface Props {
  readonly info: ExerciseInfo;
  /** The text that `report` is about. */
  readonly draft: Draft;
  readonly report: ExerciseReport;
  readonly sorted: Sorted;
}

interface Source extends Choice {
  readonly input: ReplayQuestion['input'];
  /** At most one for each sink. */
  readonly failures?: readonly Case[];
}

/** Replays the answer on a scenario, a counterexample or the scratchpad. Until one is chosen, it shows the first failure. */
export function Explorer({ info, draft, report, sorted }: Props): VNode {
  const scratch = useSynced<readonly JsonEvent[]>(exercisePath(info.id, 'scratch'));
  const [key, setKey] = useState<string>();
  const [sink, setSink] = useState<string>();
  const events = scratch.stored?.value ?? [];
  const pad: Source = { key: SCRATCH, label: '✎ Scratchpad', input: events };
  // A prediction is about its own events, and says nothing of any others.
  const editable = draft.language !== 'changelog';
  const sources = [...sourcesOf(info, report, sorted), ...(editable ? [pad] : [])];
  const source =
    sources.find((one) => one.key === key) ?? sources.find(({ status }) => status === 'failed') ?? sources[0] ?? pad;

  // An answer that is refused before any input has no replay. The last one stays, so that the page is still as one types.
  const refused = report.error && !report.error.scenario && report.error.code !== 'hidden-scenario';
  const question = refused ? null : { ...draft, input: source.input, key: source.key };
  const pace = { askAfter: source === pad ? TYPING_MILLISECONDS : 0 };
  const { reply, asked, problem, busy } = useAsked<ReplayAnswer, ReplayQuestion & { key: string }>(
    exercisePath(info.id, 'replay'),
    question,
    pace,
  );
  const { timelines = [], error } = (asked?.key === source.key && reply) || {};
  const into = (table: string | undefined): Timeline | undefined => timelines.find((one) => one.sink === table);
  const failureIn = (table: string | undefined): Case | undefined =>
    source.failures?.find((one) => one.timeline.sink === table);
  const timeline = into(sink) ?? into(source.failures?.[0]?.timeline.sink) ?? timelines[0];
  const failure = timelines.length > 1 ? failureIn(timeline?.sink) : source.failures?.[0];
  const sinks = timelines.map(
    ({ sink: table = '' }): Choice => ({ key: table, label: `into ${table}`, status: failureIn(table) && 'failed' }),
  );
  const findOrigin = async (at: ChangeAt): Promise<number[]> =>
    (await request<number[]>('POST', exercisePath(info.id, 'origin'), { ...asked, ...at, sink: timeline?.sink })).reply;

  const choose = (chosen: string): void => {
    setKey(chosen);
    // A failing scenario opens at the sink that is wrong.
    if (sources.find((one) => one.key === chosen)?.failures?.length) setSink(undefined);
  };

  const replaced = useRef<readonly JsonEvent[]>([]);
  const copy = typeof source.input === 'string' ? (timeline ? inputOf(timeline) : error?.input) : source.input;
  const startFrom = (copied: readonly JsonEvent[]): void => {
    replaced.current = events;
    // Whole seconds are easier to edit without their zeros.
    scratch.edit(JSON.parse(JSON.stringify(copied).replace(/("\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\.000"/g, '$1"')));
    setKey(SCRATCH);
  };
  const bringBack = (): void => {
    scratch.edit(replaced.current);
    replaced.current = [];
  };
  // The reader names a place in the file, where each event has one line.
  const [, line, complaint] = (source === pad && /^scratch\.yaml:(\d+):\d+: (.*)/s.exec(problem ?? '')) || [];

  return (
    <section class="card explorer" aria-label="Replay" aria-busy={busy && !refused}>
      <header>
        <h2>Step through it</h2>
        {editable && source !== pad && copy && (
          <button type="button" onClick={() => startFrom(copy)}>
            Edit these events
          </button>
        )}
        {source === pad && replaced.current.length > 0 && (
          <button type="button" onClick={bringBack}>
            Bring back my earlier events
          </button>
        )}
      </header>
      <Picker label="Scenarios" choices={sources} chosen={source.key} onChoose={choose} />
      {sinks.length > 1 && <Picker label="Sinks" choices={sinks} chosen={timeline?.sink} onChoose={setSink} />}
      {failure && <CaseFindings findings={failure.findings} />}
      {source === pad && <FileNotices file={scratch} />}
      {source === pad && scratch.stored && (
        <Scratchpad
          tables={info.tables}
          events={events}
          faulty={Number(line)}
          onEdit={(edited) => scratch.edit(edited)}
        />
      )}
      <ProblemNote problem={line ? `Event ${line}: ${complaint}` : problem} />
      {error && source.status !== 'failed' && <ErrorView error={{ ...error, scenario: undefined, input: undefined }} />}
      {refused && (
        <p class="quiet">
          {timeline ? 'This is the last replay that ran.' : 'There is a replay once your answer runs.'}
        </p>
      )}
      {source === pad && timeline?.steps.some(({ dropped }) => dropped) && <p class="quiet">{LATE_ROWS_NOTE}</p>}
      {timeline && (
        <div class={refused ? 'stale' : undefined}>
          <TimelineView
            key={`${source.key} ${timeline.sink}`}
            timeline={timeline}
            findOrigin={editable ? findOrigin : undefined}
            start={failure && firstEventOf(failure)}
          />
        </div>
      )}
    </section>
  );
}

/** The counterexamples, and then the written scenarios. */
function sourcesOf({ scenarios }: ExerciseInfo, { error }: ExerciseReport, { cases, othersPass }: Sorted): Source[] {
  const found = cases
    .filter(({ timeline }) => !scenarios.includes(timeline.scenario))
    .map(
      (failure): Source => ({
        key: failure.key,
        label: labelOf(failure.timeline),
        status: 'failed',
        input: inputOf(failure.timeline),
        failures: [failure],
      }),
    );
  if (error?.scenario && error.input && !scenarios.includes(error.scenario)) {
    found.push({ key: error.scenario, label: error.scenario, status: 'failed', input: error.input });
  }
  const written = scenarios.map((name): Source => {
    const failures = cases.filter(({ timeline }) => timeline.scenario === name);
    const status = failures.length > 0 || error?.scenario === name ? 'failed' : othersPass ? 'passed' : undefined;
    return { key: name, label: name, status, input: name, failures };
  });
  return [...found, ...written];
}

function inputOf({ steps }: Timeline): JsonEvent[] {
  return steps.flatMap(({ input }) => input ?? []);
}
