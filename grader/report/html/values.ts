import type { JsonChange, JsonRow } from '../../checks/finding.ts';
import { showValue } from '../../checks/show.ts';
import { adds, type RowKind } from '../../model/change.ts';
import type { JsonValue } from '../../model/format.ts';
import { clip } from '../printable.ts';
import { type Html, html } from './markup.ts';

const MAX_VALUE_LENGTH = 200;

export function value(content: JsonValue): Html {
  if (content === null) return html`<i>NULL</i>`;
  if (content === '') return html`<i>empty</i>`;
  const text = typeof content === 'string' ? shortTime(content) : showValue(content);
  return html`<bdi>${clip(text, MAX_VALUE_LENGTH)}</bdi>`;
}

export function cells(row: JsonRow): Html[] {
  return row.map((content) => html`<td>${value(content)}</td>`);
}

export function headings(names: readonly string[]): Html[] {
  return names.map((name) => html`<th scope="col">${name}</th>`);
}

export function tuple(row: JsonRow): Html {
  return html`(${row.map((content, index) => [index > 0 && ', ', value(content)])})`;
}

export function kindTag(kind: RowKind): Html {
  return html`<b class="kind ${adds(kind) ? 'adds' : 'retracts'}">${kind}</b>`;
}

export function change({ kind, row }: JsonChange): Html {
  return html`<div>${kindTag(kind)} ${tuple(row)}</div>`;
}

function shortTime(text: string): string {
  return text.replace(/^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\.000$/, '$1');
}
