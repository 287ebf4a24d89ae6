// What a student waits in the workbench, from an edit to its verdict.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Exercise, Language, Submission } from '../../course/exercise.ts';
import { courseExercises, loadExercise } from '../../course/load.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import { median, secondsOf } from '../measure.ts';
import { answersTo } from '../students.ts';
import { duration, type Figure, type Settings } from '../table.ts';

const GOAL_SECONDS = 0.1;
const EDITS = 14;

interface Wait {
  readonly language: Language;
  readonly seconds: number;
  readonly passed: boolean;
}

export async function edit({ quick }: Settings): Promise<Figure[]> {
  const server = spawn(process.execPath, ['bin/grade.js', 'open', '--no-browser'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exercises: Wait[][] = [];
  try {
    const [line] = await once(createInterface(server.stdout), 'line');
    const address = new URL(/http\S+/.exec(line)?.[0] ?? '');
    for (const exercise of courseExercises()
      .slice(0, quick ? 2 : undefined)
      .map((folder) => loadExercise(folder))) {
      const waits: Wait[] = [];
      for (const answer of answersTo(exercise, EDITS + 1)) waits.push(await waitFor(address, exercise, answer));
      exercises.push(waits);
    }
  } finally {
    server.kill();
  }

  // The first verdict of an exercise comes as it is opened, before any edit.
  const overCourse = (language: Language, passed: boolean): number => {
    const times = exercises.map((waits) =>
      waits.slice(1).filter((wait) => wait.language === language && wait.passed === passed),
    );
    return median(times.filter(({ length }) => length > 0).map((waits) => median(waits.map(({ seconds }) => seconds))));
  };
  const searched = overCourse('sql', true);
  const goal = { text: `${duration(GOAL_SECONDS)} at most`, met: searched <= GOAL_SECONDS };
  return [
    { work: 'From an edit to its verdict: SQL that passes', ours: duration(searched), goal },
    { work: '  SQL that fails', ours: duration(overCourse('sql', false)) },
    { work: '  an operator that passes', ours: duration(overCourse('ts', true)) },
    { work: '  opening an exercise', ours: duration(median(exercises.flatMap(([first]) => first?.seconds ?? []))) },
  ];
}

async function waitFor({ origin, search }: URL, { id }: Exercise, { language, text }: Submission): Promise<Wait> {
  let passed = false;
  const seconds = await secondsOf(async () => {
    const request = { method: 'POST', headers: { origin }, body: JSON.stringify({ language, text }) };
    const response = await fetch(`${origin}/api/exercises/${id}/verdict${search}`, request);
    if (!response.ok) throw new Error(`The workbench gave no verdict on ${id}: ${await response.text()}`);
    passed = ((await response.json()) as ExerciseReport).status === 'passed';
  });
  return { language, seconds, passed };
}
