import type { Report } from '../../grading/report.ts';
import { MARKS, pointsOf } from '../outcomes.ts';
import { exerciseSection } from './exercise-section.ts';
import { html } from './markup.ts';
import { page } from './page.ts';
import { STEPPER_SCRIPT } from './scripts.ts';
import { stepper } from './stepper.ts';

export function studentPage(report: Report): string {
  const links = report.exercises.map(
    ({ id, status }) => html`
      <a class="badge ${status}" href="#exercise-${id}"><span role="img" aria-label="${status}">${MARKS[status]}</span> ${id}</a>`,
  );
  const body = html`
    <main>
      <header><h1>Your grade</h1><b class="total">${pointsOf(report)}</b></header>
      ${links.length > 1 && html`<nav aria-label="Exercises">${links}</nav>`}
      ${report.exercises.map((exercise) => exerciseSection(exercise, stepper))}
      <footer class="quiet">rowkind ${report.grader}, engine ${report.engine}, seed ${report.seed}</footer>
    </main>`;
  return page(`Your grade: ${pointsOf(report)}`, body, STEPPER_SCRIPT);
}
