import type { VNode } from 'preact';
import type { ExerciseReport } from '../../../grading/report.ts';
import { checksOf, MARKS, pointsOf, QUESTIONS, withheldNote } from '../../outcomes.ts';
import type { Case, Sorted } from './cases.ts';
import { ErrorView, FindingView } from './findings.tsx';
import { Prose } from './prose.tsx';
import { Badge } from './values.tsx';

/** Each check's verdict and its cause, or else the error that kept the checks from being made. */
export function Verdict({ exercise, sorted }: { exercise: ExerciseReport; sorted: Sorted }): VNode {
  if (exercise.error) return <ErrorView error={exercise.error} />;
  return (
    <>
      {checksOf(exercise).map(([name, check]) => (
        <div class="check" key={name}>
          <header>
            <h3>
              {name} <span class="quiet">{QUESTIONS[name]}</span>
            </h3>
            <Badge status={check.status} />
            <span class="points">{pointsOf(check)}</span>
          </header>
          {check.needs && <p class="quiet">{withheldNote(check.needs)}</p>}
          {sorted.general.get(name)?.map((finding, index) => (
            <FindingView key={index} finding={finding} />
          ))}
        </div>
      ))}
      {exercise.debrief?.map((paragraph) => (
        <p key={paragraph} class="message">
          <Prose text={paragraph} />
        </p>
      ))}
    </>
  );
}

export function CaseFindings({ findings }: Pick<Case, 'findings'>): VNode {
  return (
    <>
      {findings.map(({ check, finding }, index) => (
        <FindingView key={index} check={check} finding={finding} />
      ))}
    </>
  );
}

export interface Choice {
  readonly key: string;
  readonly label: string;
  readonly status?: 'passed' | 'failed';
}

interface PickerProps {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly chosen: string | undefined;
  readonly onChoose: (key: string) => void;
}

export function Picker({ label: name, choices, chosen, onChoose }: PickerProps): VNode {
  return (
    <fieldset class="choices" aria-label={name}>
      {choices.map(({ key, label, status }) => (
        <button type="button" key={key} aria-pressed={key === chosen} onClick={() => onChoose(key)}>
          {status && (
            <span class={`mark ${status}`} role="img" aria-label={status}>
              {MARKS[status]}
            </span>
          )}{' '}
          {label}
        </button>
      ))}
    </fieldset>
  );
}
