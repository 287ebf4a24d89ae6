// The benchmark's class, made from the answers that the course ships with.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answersOf } from '../authoring/answers.ts';
import { operatorMutants } from '../authoring/mutate/operator-mutants.ts';
import { sqlMutants } from '../authoring/mutate/sql-mutants.ts';
import type { Exercise, Language, Submission } from '../course/exercise.ts';
import { submissionFrom } from '../course/submission.ts';
import { Random } from '../model/random.ts';

/** Of every ten answers. A mistake is one of the rubric's, and a slip is a right answer with one small change. */
const MIX = { right: 7, mistake: 2, slip: 1 } as const;

type Sort = keyof typeof MIX;

const DECK = Object.entries(MIX).flatMap(([sort, count]) => Array<Sort>(count).fill(sort as Sort));

/** One answer for each student, of which no two have the same text. A smaller class is the start of a larger one. */
export function answersTo(exercise: Exercise, students: number): Submission[] {
  const random = new Random(exercise.id);
  const drafts = draftsFor(exercise);
  return Array.from({ length: students }, (_, student) => {
    const sort = random.deal('sort', DECK);
    const { language, text } = random.deal(sort, drafts[sort]);
    const signature = `${language === 'sql' ? '--' : '//'} ${nameOf(student)}`;
    return submissionFrom(`${exercise.id}.${language}`, `${signature}\n${text}`);
  });
}

/** Writes a folder for each student, as `grade class` takes them, and counts the answers. */
export function writeClass(folder: string, exercises: readonly Exercise[], students: number, only?: Language): number {
  let count = 0;
  for (const exercise of exercises) {
    for (const [student, { file, text, language }] of answersTo(exercise, students).entries()) {
      if (only && language !== only) continue;
      mkdirSync(join(folder, nameOf(student)), { recursive: true });
      writeFileSync(join(folder, nameOf(student), file), text);
      count++;
    }
  }
  return count;
}

function draftsFor(exercise: Exercise): Record<Sort, Pick<Submission, 'language' | 'text'>[]> {
  const answers = answersOf(exercise);
  const right = answers.filter(({ expectation }) => expectation.status === 'passed').map((one) => one.submission);
  const mistake = answers.filter(({ role }) => role === 'wrong').map((one) => one.submission);
  const slip = right.flatMap(({ language, text }) => {
    const mutants = language === 'sql' ? sqlMutants(text, exercise.spec.tables) : operatorMutants(text);
    return mutants.map((mutant) => ({ language, text: mutant.text }));
  });
  return { right, mistake, slip: slip.length > 0 ? slip : mistake };
}

function nameOf(student: number): string {
  return `student-${student + 1}`;
}
