import { join } from 'node:path';
import { answerFiles, solutionFile } from '../course/answer-files.ts';
import { CHECK_NAMES, type CheckName, type Exercise, type Submission } from '../course/exercise.ts';
import { languageOf, readSubmission, stemOf } from '../course/submission.ts';
import { UsageError } from '../model/errors.ts';

/** How grading an answer must end. */
export type Expectation =
  | { readonly status: 'passed' }
  /** `fails` are exactly the checks that fail, where the author says. `diagnosis` are codes among the findings. */
  | {
      readonly status: 'failed';
      readonly fails?: readonly CheckName[];
      /** Checks whose verdict depends on the seed. */
      readonly mayFail?: readonly CheckName[];
      readonly diagnosis: readonly string[];
    }
  | { readonly status: 'invalid'; readonly code: string };

export interface Answer {
  readonly role: 'solution' | 'correct' | 'starter' | 'wrong';
  readonly path: string;
  readonly submission: Submission;
  readonly expectation: Expectation;
}

export function solutionOf({ rubricFolder, spec }: Exercise): Answer {
  const path = solutionFile(rubricFolder);
  if (!path) {
    const wanted = join(rubricFolder, `solution.${spec.accepts[0]}`);
    throw new UsageError(
      `There is no ${wanted}. Write the solution there, or name the rubrics' folder with --rubrics.`,
    );
  }
  return rightAnswer('solution', path);
}

/** Every answer that an exercise ships with, the solution first. */
export function answersOf(exercise: Exercise): Answer[] {
  const { folder, rubricFolder, rubric } = exercise;
  const solution = solutionOf(exercise);
  const others = answerFiles(rubricFolder, 'solution').filter((path) => path !== solution.path);
  const starters = answerFiles(folder).map((path): Answer => {
    const submission = readSubmission(path);
    const declared = stemOf(submission.file) === 'submission' ? rubric?.starter : undefined;
    return { role: 'starter', path, submission, expectation: { status: 'failed', diagnosis: [], ...declared } };
  });
  const wrong = answerFiles(join(rubricFolder, 'wrong')).map((path): Answer => {
    const submission = readSubmission(path);
    return { role: 'wrong', path, submission, expectation: declaredIn(submission.text, path) };
  });
  const correct = [...others, ...answerFiles(join(rubricFolder, 'correct'))];
  return [solution, ...correct.map((path) => rightAnswer('correct', path)), ...starters, ...wrong];
}

function rightAnswer(role: Answer['role'], path: string): Answer {
  return { role, path, submission: readSubmission(path), expectation: { status: 'passed' } };
}

/** Reads the comment that a wrong answer opens with. */
function declaredIn(text: string, path: string): Expectation {
  const lines = text.split(/\r?\n/);
  const end = lines.findIndex((line) => !/^\s*(--|\/\/|$)/.test(line));
  const header = end < 0 ? lines : lines.slice(0, end);
  const declared = (key: string): string[] =>
    header.flatMap((line) => new RegExp(`^\\W*${key}:(.*)`).exec(line)?.[1]?.match(/[\w-]+/g) ?? []);
  const [fails, diagnosis, [code]] = [declared('fails'), declared('diagnosis'), declared('invalid')];

  if (code && fails.length + diagnosis.length === 0) return { status: 'invalid', code };
  if (code || fails.length === 0 || diagnosis.length === 0) {
    const mark = languageOf(path) === 'ts' ? '//' : '--';
    throw new UsageError(
      `${path}:1: A wrong answer says how it fails. Open it with the lines \`${mark} fails: <checks>\` and ` +
        `\`${mark} diagnosis: <code>\`, or with \`${mark} invalid: <code>\` alone.`,
    );
  }
  const checksOn = (key: string): CheckName[] => {
    const unknown = declared(key).find((name) => !CHECK_NAMES.some((check) => check === name));
    if (!unknown) return CHECK_NAMES.filter((check) => declared(key).includes(check));
    const line = header.findIndex((comment) => comment.includes(`${key}:`)) + 1;
    throw new UsageError(`${path}:${line}: \`${unknown}\` is not a check. Choose among: ${CHECK_NAMES.join(', ')}.`);
  };
  return { status: 'failed', fails: checksOn('fails'), mayFail: checksOn('may-fail'), diagnosis };
}
