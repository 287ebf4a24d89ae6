import type { Finding, JsonRow, RowDifference, Timeline } from '../../checks/finding.ts';
import type { CheckName } from '../../course/exercise.ts';
import type { CheckReport, ExerciseReport, ReportedError } from '../../grading/report.ts';
import { MAX_DIFFERING_ROWS } from '../limits.ts';
import { checksOf, MARKS, notesOf, pointsOf, QUESTIONS, withheldNote } from '../outcomes.ts';
import { errorText } from '../text/finding.ts';
import { type Html, html } from './markup.ts';
import { cells, headings } from './values.ts';

/** A page for one student draws a timeline in place. A page for a class keeps one copy for all who share it. */
export type DrawTimeline = (timeline: Timeline) => Html;

export function badge(status: keyof typeof MARKS): Html {
  return html`<span class="badge ${status}"><span aria-hidden="true">${MARKS[status]}</span> ${status}</span>`;
}

export function exerciseSection(exercise: ExerciseReport, draw: DrawTimeline): Html {
  const { id, title, status, error, timelines = [] } = exercise;
  return html`
    <section class="card" id="exercise-${id}">
      <header>
        <h2><code>${id}</code> ${title}</h2>
        ${badge(status)}<b class="points">${pointsOf(exercise)}</b>
      </header>
      ${error && errorBlock(error, exercise.submission?.file)}
      ${notesOf(exercise).map((note) => html`<p class="quiet">${note}</p>`)}
      ${!error && checksOf(exercise).map(([name, check]) => checkBlock(name, check, exercise, draw))}
      ${timelines.length > 0 && html`<h3>Step through a scenario</h3>`}
      ${timelines.map((timeline, index) => scenarioBlock(timeline, draw, status === 'passed' && index === 0))}
    </section>`;
}

export function scenarioBlock(timeline: Timeline, draw: DrawTimeline, open: boolean): Html {
  return html`<details class="scenario"${open && html` open`}><summary>${timeline.scenario}</summary>${draw(timeline)}</details>`;
}

function errorBlock(error: ReportedError, file: string | undefined): Html {
  const detailed = error.line !== undefined || error.scenario !== undefined;
  const detail = errorText({ ...error, message: '' }, file).trim();
  return html`<p class="message why">${error.message}</p>${detailed && html`<pre>${detail}</pre>`}`;
}

function checkBlock(name: CheckName, check: CheckReport, exercise: ExerciseReport, draw: DrawTimeline): Html {
  const firstReplay = check.findings.find(({ timeline }) => timeline);
  return html`
    <div class="check">
      <header>
        <h3>${name} <span class="quiet">${QUESTIONS[name]}</span></h3>
        ${badge(check.status)}<span class="points">${pointsOf(check)}</span>
      </header>
      ${check.needs && html`<p class="quiet">${withheldNote(check.needs)}</p>`}
      ${check.findings.map((finding) => findingBlock(finding, exercise, draw, finding === firstReplay))}
    </div>`;
}

function findingBlock(finding: Finding, exercise: ExerciseReport, draw: DrawTimeline, open: boolean): Html {
  const { message, diagnosis, line, event, rows, growth, timeline, replay } = finding;
  return html`
    <div class="finding">
      <p class="message${diagnosis && ' why'}">${diagnosis && html`<b>Why:</b> `}${message}${line !== undefined && ` (line ${line})`}</p>
      ${rows && differenceTable(rows)}
      ${growth && growthTable(growth)}
      ${
        timeline &&
        html`
          <details data-start="${event ?? 'end'}"${open && html` open`}>
            <summary>Step through “${timeline.scenario}”</summary>
            ${draw(fullest(timeline, exercise))}
          </details>`
      }
      ${replay && html`<p class="quiet">Replay it: <code>${replay}</code></p>`}
    </div>`;
}

/** The exercise's own timeline of the same events has DuckDB's answer at every step. */
function fullest(timeline: Timeline, { timelines = [] }: ExerciseReport): Timeline {
  const same = ({ scenario, steps }: Timeline): boolean =>
    scenario === timeline.scenario && steps.length === timeline.steps.length;
  return timelines.find(same) ?? timeline;
}

function differenceTable({ columns, missing, extra, changed }: RowDifference): Html {
  const side = (row: JsonRow | undefined): Html[] | Html =>
    row ? cells(row) : html`<td colspan="${columns.length}"><i>no such row</i></td>`;
  const pairs: { label: string; expected?: JsonRow; actual?: JsonRow }[] = [
    ...changed.map((pair) => ({ label: 'changed', ...pair })),
    ...missing.map((expected) => ({ label: 'missing', expected })),
    ...extra.map((actual) => ({ label: 'extra', actual })),
  ];
  const rows = pairs
    .slice(0, MAX_DIFFERING_ROWS)
    .map(({ label, expected, actual }) => html`<tr><th scope="row">${label}</th>${side(actual)}${side(expected)}</tr>`);
  return html`
    <div class="scroll">
      <table class="difference">
        <colgroup></colgroup><colgroup span="${columns.length}"></colgroup><colgroup span="${columns.length}"></colgroup>
        <thead>
          <tr><td></td>${['Yours', 'DuckDB’s'].map((name) => html`<th scope="colgroup" colspan="${columns.length}">${name}</th>`)}</tr>
          <tr><td></td>${headings([...columns, ...columns])}</tr>
        </thead>
        <tbody>${rows}</tbody>
      </table>
    </div>
    ${pairs.length > rows.length && html`<p class="quiet">${pairs.length - rows.length} more rows differ.</p>`}`;
}

function growthTable(growth: NonNullable<Finding['growth']>): Html {
  const most = Math.max(1, ...growth.map(({ size }) => size));
  const rows = growth.map(
    ({ events, size }) =>
      html`<tr><td>${events}</td><td><progress max="${most}" value="${size}" aria-hidden="true"></progress> ${size}</td></tr>`,
  );
  return html`<table><thead><tr>${headings(['Events', 'Retained state'])}</tr></thead><tbody>${rows}</tbody></table>`;
}
