import type { JsonEvent, Timeline, TimelineStep } from '../../checks/finding.ts';
import { MAX_TIMELINE_CHANGES, MAX_TIMELINE_STEPS } from '../limits.ts';
import { batchRows, foldedRows, inRowOrder, type Lifetime, type TopicRecord, topicRecords } from './lifetimes.ts';
import { type Html, html } from './markup.ts';
import { cells, change, headings, kindTag, tuple, value } from './values.ts';

/**
 * A timeline to step through, beside the tables that it changes. Every row that is ever shown is in the markup,
 * with the steps at which it enters and leaves: the page's script only hides and marks rows.
 */
export function stepper(timeline: Timeline): Html {
  const steps = shownSteps(timeline.steps);
  const inputs = Object.entries(timeline.tables).map(
    ([name, columns]) => html` <code>${name}(${columns.join(', ')})</code>`,
  );
  return html`
    <div class="stepper" role="group" aria-label="Replay of ${timeline.scenario}">
      <div class="controls">
        <button type="button" data-move="-1">← Back</button>
        <button type="button" data-move="1">Next →</button>
        <input type="range" min="0" max="${steps.length}" value="${steps.length}" aria-label="Event">
        <output aria-live="polite"></output>
      </div>
      <p class="quiet">Inputs:${inputs}</p>
      ${eventTable(steps)}
      ${
        steps.length < timeline.steps.length &&
        html`<p class="quiet">Only the first ${steps.length} events are shown. <code>grade replay</code> prints them all.</p>`
      }
      <div class="panels">${resultPanels(timeline, steps)}${batchPanel(timeline, steps)}</div>
    </div>`;
}

function shownSteps(steps: readonly TimelineStep[]): readonly TimelineStep[] {
  let changes = 0;
  const end = steps.findIndex((step, index) => {
    changes += step.changes.length;
    return index >= MAX_TIMELINE_STEPS || changes > MAX_TIMELINE_CHANGES;
  });
  return end < 0 ? steps : steps.slice(0, end);
}

function eventTable(steps: readonly TimelineStep[]): Html {
  const timed = steps.some(({ event, watermarks }) => event !== 'end' && Object.keys(watermarks).length > 0);
  const rows = steps.map(
    (step, index) => html`
      <tr data-event="${step.event}">
        <th scope="row">${step.event}</th>
        <td>${input(step.input)}</td>
        ${timed && html`<td>${watermarks(step, steps[index - 1])}</td>`}
        <td>
          ${step.changes.length > 0 ? step.changes.map(change) : html`<i>nothing</i>`}
          ${step.logs?.map((line) => html`<div class="quiet">log: ${value(line)}</div>`)}
        </td>
      </tr>`,
  );
  return html`
    <div class="events scroll" tabindex="0" role="group" aria-label="Events. The left and right arrow keys step through them.">
      <table>
        <thead><tr>${headings(['Event', 'Input', ...(timed ? ['Watermark after it'] : []), 'Emitted'])}</tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </div>`;
}

function input(event: JsonEvent | undefined): Html {
  if (!event) return html`<i>end of input</i>`;
  if ('wait' in event) return html`<i>wait</i> ${event.wait}`;
  if ('watermark' in event) return html`${event.table} <i>watermark</i> ${value(event.watermark)}`;
  return html`${event.table} ${kindTag(event.kind)} ${tuple(event.row)}`;
}

function watermarks(step: TimelineStep, before: TimelineStep | undefined): Html[] {
  return Object.entries(step.watermarks).map(([table, time]) =>
    before?.watermarks[table] === time
      ? html`<div class="quiet">${table} ${value(time)}</div>`
      : html`<div>${table} ${value(time)} <span role="img" aria-label="advanced">↑</span></div>`,
  );
}

function resultPanels(timeline: Timeline, steps: readonly TimelineStep[]): Html[] {
  const columns = timeline.columns.map(({ name }) => name);
  if (!timeline.upsertKey) return [panel('folded', 'Your changelog, folded', columns, foldedRows(steps).map(tableRow))];
  const records = topicRecords(timeline, steps);
  const compacted = inRowOrder(records.filter(({ tombstone }) => !tombstone));
  return [
    panel(
      'topic',
      'The topic’s records',
      ['offset', `key (${timeline.upsertKey.join(', ')})`, 'value'],
      records.map(recordRow),
    ),
    panel('folded', 'The topic, compacted', columns, compacted.map(tableRow)),
  ];
}

function batchPanel(timeline: Timeline, steps: readonly TimelineStep[]): Html | undefined {
  const computed = steps.flatMap(({ batch }, index) => (batch ? [index + 1] : []));
  if (computed.length === 0) return undefined;
  const columns = timeline.batchColumns ?? timeline.columns.map(({ name }) => name);
  return panel('batch', 'DuckDB’s answer on the input so far', columns, batchRows(steps).map(tableRow), computed);
}

/** `only` lists the steps at which the table is known. */
function panel(
  name: string,
  title: string,
  columns: readonly string[],
  rows: readonly Html[],
  only?: readonly number[],
): Html {
  return html`
    <div class="panel ${name} scroll"${only && html` data-only="${only.join(' ')}"`}>
      <table>
        <caption>${title}</caption>
        <thead><tr><td></td>${headings(columns)}</tr></thead>
        <tbody>${rows}</tbody>
      </table>
      <p class="quiet" hidden></p>
    </div>`;
}

function tableRow({ row, from, until }: Lifetime): Html {
  const leaves = until !== undefined && html` data-until="${until}" hidden`;
  return html`<tr data-from="${from}"${leaves}><td></td>${cells(row)}</tr>`;
}

function recordRow({ offset, key, row, tombstone, from }: TopicRecord): Html {
  const content = tombstone ? html`<i>null</i> <b class="kind retracts">tombstone</b>` : tuple(row);
  return html`<tr data-from="${from}"><td></td><td>${offset}</td><td>${tuple(key)}</td><td>${content}</td></tr>`;
}
