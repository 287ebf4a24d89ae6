import type { Timeline } from '../../checks/finding.ts';
import { count } from '../../checks/show.ts';
import type { ClassReport, ExerciseReport, StudentReport } from '../../grading/report.ts';
import { checksOf, MARKS, pointsOf } from '../outcomes.ts';
import { type ExerciseTally, handedInNothing, OUTCOMES, tallyClass } from '../tally.ts';
import { badge, type DrawTimeline, exerciseSection } from './exercise-section.ts';
import { Fragments } from './fragments.ts';
import { type Html, html } from './markup.ts';
import { page } from './page.ts';
import { CLASS_SCRIPT } from './scripts.ts';
import { stepper } from './stepper.ts';
import { headings } from './values.ts';

export function classPage(report: ClassReport): string {
  const tallies = tallyClass(report);
  const fragments = new Fragments();
  const drawn = new Map<Timeline, number>();
  const draw: DrawTimeline = (timeline) => {
    if (!drawn.has(timeline)) drawn.set(timeline, fragments.add(stepper(timeline)));
    return html`<div data-fragment="${drawn.get(timeline)}"></div>`;
  };
  const cell = (exercise: ExerciseReport): Html => gridCell(exercise, fragments.add(exerciseSection(exercise, draw)));
  const rows = report.students.map((student) => gridRow(student, student.exercises.map(cell)));
  const body = html`
    <main class="wide">
      <header><h1>Class report</h1><b class="total">${count(report.students.length, 'student')}</b></header>
      <section class="card">
        <header><h2>Students</h2><label>Find <input type="search" id="find"></label></header>
        <p class="quiet">
          Each cell shows the score, then the checks in order: changelog, convergence, state. The arrow keys move, and Enter opens a report.
          </p>
        <p>${(['passed', 'failed', 'invalid', 'missing', 'ungraded'] as const).map(badge)}</p>
        <div class="scroll tall">
          <table id="grid">
            <thead><tr>${headings(['Student', 'Total', ...tallies.map(({ id }) => id)])}</tr></thead>
            <tbody>${rows}</tbody>
          </table>
        </div>
      </section>
      ${summary(tallies)}
      ${unplacedFiles(report)}
    </main>
    <dialog aria-labelledby="whose">
      <form method="dialog"><h2 id="whose"></h2><button>Close</button></form>
      <div id="report"></div>
    </dialog>
    ${fragments.finish()}`;
  return page('Class report', body, CLASS_SCRIPT);
}

function gridRow(student: StudentReport, cells: readonly Html[]): Html {
  const name =
    student.name !== undefined && student.name !== student.student && html` <bdi class="quiet">${student.name}</bdi>`;
  const total = handedInNothing(student) ? html`<i>nothing handed in</i>` : pointsOf(student);
  return html`<tr><th scope="row"><bdi>${student.student}</bdi>${name}</th><td>${total}</td>${cells}</tr>`;
}

function gridCell(exercise: ExerciseReport, fragment: number): Html {
  const { status, score, error } = exercise;
  const checks = checksOf(exercise);
  const marks = error ? MARKS[status] : checks.map(([, check]) => MARKS[check.status]).join('');
  const said = error ? status : checks.map(([name, check]) => `${name} ${check.status}`).join(', ');
  const shown = `${score ?? ''} ${marks}`.trim();
  return html`<td><button class="${status}" tabindex="-1" value="${fragment}" title="${said}" aria-label="${pointsOf(exercise)}: ${said}">${shown}</button></td>`;
}

function summary(tallies: readonly ExerciseTally[]): Html {
  const rows = tallies.map(
    ({ id, counts, diagnoses }) => html`
      <tr>
        <th scope="row">${id}</th>
        ${OUTCOMES.map((outcome) => html`<td${counts[outcome] === 0 && html` class="quiet"`}>${counts[outcome]}</td>`)}
        <td>${diagnoses.map(({ code, count, example }) => html`<details><summary>${count} × ${code}</summary>${example}</details>`)}</td>
      </tr>`,
  );
  return html`
    <section class="card">
      <h2>What to teach again</h2>
      <div class="scroll">
        <table id="summary">
          <thead><tr>${headings(['Exercise', ...OUTCOMES, 'Commonest diagnoses'])}</tr></thead>
          <tbody>${rows}</tbody>
        </table>
      </div>
    </section>`;
}

function unplacedFiles({ unplaced = [] }: ClassReport): Html | undefined {
  if (unplaced.length === 0) return undefined;
  const items = unplaced.map(({ file, reason }) => html`<li><code>${file}</code> ${reason}</li>`);
  return html`<section class="card"><h2>Files that were not graded</h2><ul>${items}</ul></section>`;
}
