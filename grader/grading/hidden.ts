// For platforms where a student may hand in again and again, and so must learn nothing from what is hidden.
import type { Finding } from '../checks/finding.ts';
import type { CheckName, Exercise, Submission } from '../course/exercise.ts';
import { unscoredReport } from './exercise-report.ts';
import { gradeExercise } from './grade-exercise.ts';
import { type CheckReport, type ExerciseReport, FURTHER_SCENARIOS_NOTE } from './report.ts';

const ADVICE = 'Think of inputs that the exercise allows and the visible scenarios lack.';

const FAILS: Finding = { code: 'hidden-scenario', message: `It fails on a hidden scenario. ${ADVICE}`, hidden: true };

const ERRORS = {
  invalid: { code: 'hidden-scenario', message: `It crashed or passed a limit on a hidden scenario. ${ADVICE}` },
  ungraded: { code: 'unsupported', message: 'A hidden scenario could not be run.' },
};

/** The exercise as students hold it. */
export function withoutHidden(exercise: Exercise): Exercise {
  const { rubric } = exercise;
  return rubric ? { ...exercise, rubric: { ...rubric, hidden: [] } } : exercise;
}

/**
 * The final grade of an answer whose `visible` grade is known. A check must also pass the hidden scenarios, and those
 * generated from `secretSeed`. Of these it says only that one failed.
 */
export async function withHiddenGrade(
  exercise: Exercise,
  submission: Submission,
  visible: ExerciseReport,
  secretSeed: number,
): Promise<ExerciseReport> {
  if (visible.error) return visible;
  const secret = await gradeExercise(exercise, submission, { seed: secretSeed, shrink: false });
  const notes = visible.notes?.filter((note) => note !== FURTHER_SCENARIOS_NOTE) ?? [];
  if (secret.status === 'invalid' || secret.status === 'ungraded') {
    return { ...unscoredReport(exercise, submission, secret.status, ERRORS[secret.status]), notes };
  }
  const checks = Object.entries(visible.checks).map(
    ([name, check]) => [name, worse(check, secret.checks[name as CheckName])] as const,
  );
  return {
    ...visible,
    status: secret.status === 'passed' ? visible.status : 'failed',
    score: checks.reduce((sum, [, { score }]) => sum + score, 0),
    checks: Object.fromEntries(checks),
    notes,
  };
}

function worse(visible: CheckReport, secret: CheckReport = visible): CheckReport {
  if (visible.status !== 'passed') return visible;
  if (secret.status !== 'passed') return { ...secret, findings: secret.status === 'failed' ? [FAILS] : [] };
  return secret.needs ? { ...visible, score: 0, needs: secret.needs } : visible;
}
