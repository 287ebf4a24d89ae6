import type { VNode } from 'preact';
import type { StudentReport } from '../../../grading/report.ts';
import { MARKS, pendingLines, pointsOf } from '../../outcomes.ts';
import type { StudentData } from '../page-data.ts';
import { ExerciseView } from './exercise.tsx';

export function StudentPage({ report }: StudentData): VNode {
  const { exercises, student, name, final = report.score, maxScore, grader, engine, seed } = report;
  const alone = exercises.length === 1;
  return (
    <main>
      <header>
        <h1>Your grade {student && <bdi class="quiet">{name ?? student}</bdi>}</h1>
        <b class="total">{pointsOf({ score: final, maxScore })}</b>
      </header>
      {pendingLines(report).map((line) => (
        <p key={line}>{line}</p>
      ))}
      <Deductions {...report} />
      {!alone && (
        <nav aria-label="Exercises">
          {exercises.map(({ id, status }) => (
            <a key={id} class={`badge ${status}`} href={`#exercise-${id}`}>
              <span role="img" aria-label={status}>
                {MARKS[status]}
              </span>{' '}
              {id}
            </a>
          ))}
        </nav>
      )}
      {exercises.map((exercise) => (
        <ExerciseView key={exercise.id} exercise={exercise} open={alone || exercise.status !== 'passed'} />
      ))}
      <footer class="quiet">
        rowkind {grader}, engine {engine}, seed {seed}
      </footer>
    </main>
  );
}

/** How the score of the exercises became the final grade. */
export function Deductions({ score, deductions = [] }: Pick<StudentReport, 'score' | 'deductions'>): VNode | null {
  if (deductions.length === 0) return null;
  return (
    <table class="deductions">
      <tbody>
        <tr>
          <td class="points">{score}</td>
          <td>Earned in the exercises.</td>
        </tr>
        {deductions.map(({ points, reason }, index) => (
          <tr key={index}>
            <td class="points">−{points}</td>
            <td>{reason}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
