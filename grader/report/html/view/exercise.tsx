import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ExerciseReport } from '../../../grading/report.ts';
import { notesOf, pointsOf } from '../../outcomes.ts';
import { faultLines, firstEventOf, labelOf, type Sorted, sortFindings } from './cases.ts';
import { Listing } from './code.tsx';
import { ReplayCommand } from './findings.tsx';
import { TimelineView } from './timeline/timeline.tsx';
import { Badge } from './values.tsx';
import { CaseFindings, Picker, Verdict } from './verdict.tsx';

interface Props {
  readonly exercise: ExerciseReport;
  /** With false, the scenarios wait behind a click. */
  readonly open?: boolean;
}

/** The report on one exercise: verdicts, cause, code, and one timeline. */
export function ExerciseView({ exercise, open = true }: Props): VNode {
  const { id, title, status, source, submission, error } = exercise;
  const sorted = useMemo(() => sortFindings(exercise), [exercise]);
  const [shown, setShown] = useState(open);
  return (
    <section class="card" id={`exercise-${id}`}>
      <header>
        <h2>
          <code>{id}</code> {title}
        </h2>
        <Badge status={status} />
        <b class="points">{pointsOf(exercise)}</b>
      </header>
      {notesOf(exercise).map((note) => (
        <p key={note} class="quiet">
          {note}
        </p>
      ))}
      <Verdict exercise={exercise} sorted={sorted} />
      <ReplayCommand command={error?.replay} />
      {source !== undefined && <Listing file={submission?.file ?? ''} source={source} faults={faultLines(exercise)} />}
      {sorted.cases.length > 0 && (
        <details open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
          <summary>Step through a scenario</summary>
          {shown && <Cases {...sorted} />}
        </details>
      )}
    </section>
  );
}

function Cases({ cases, othersPass }: Sorted): VNode | null {
  const [key, setKey] = useState<string>();
  const chosen = cases.find((one) => one.key === key) ?? cases[0];
  if (!chosen) return null;
  const choices = cases.map(({ key, timeline, findings }) => ({
    key,
    label: labelOf(timeline),
    status: findings.length > 0 ? ('failed' as const) : othersPass ? ('passed' as const) : undefined,
  }));
  return (
    <>
      <Picker label="Scenarios" choices={choices} chosen={chosen.key} onChoose={setKey} />
      <CaseFindings findings={chosen.findings} />
      <TimelineView key={chosen.key} timeline={chosen.timeline} start={firstEventOf(chosen)} />
      <ReplayCommand command={chosen.replay} />
    </>
  );
}
