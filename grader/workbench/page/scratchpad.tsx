import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { JsonEvent } from '../../checks/finding.ts';
import type { RowKind } from '../../model/change.ts';
import type { JsonValue } from '../../model/format.ts';
import { More } from '../../report/html/view/values.tsx';
import { MAX_TIMELINE_STEPS } from '../../report/limits.ts';
import type { TableInfo } from '../api.ts';

const SOME_TIME = '2024-03-01 09:00:00';

/** What a new row starts with, by how its column's type begins. */
const SAMPLES: readonly (readonly [RegExp, string | null])[] = [
  [/^TIMESTAMP/, SOME_TIME],
  [/^DATE/, '2024-03-01'],
  [/^TIME/, '09:00:00'],
  [/^BOOLEAN/, 'true'],
  [/^(STRING|VARCHAR|CHAR)/, 'a'],
  [/^(ARRAY|MAP|MULTISET|ROW)/, null],
];

interface Props {
  readonly tables: readonly TableInfo[];
  readonly events: readonly JsonEvent[];
  /** The number of an event that cannot be read. */
  readonly faulty?: number;
  readonly onEdit: (events: readonly JsonEvent[]) => void;
}

/** Events to edit, add and put in another order. */
export function Scratchpad({ tables, events, faulty, onEdit }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  // The focus goes with the event that was moved or added, so that the keyboard can go on from there.
  const focus = useRef<string>(null);
  useLayoutEffect(() => {
    if (focus.current) list.current?.querySelector<HTMLElement>(focus.current)?.focus();
    focus.current = null;
  });
  const change = (edited: readonly JsonEvent[], index: number, control: string): void => {
    focus.current = `li:nth-child(${index + 1}) ${control}`;
    onEdit(edited);
  };
  const add = (event: JsonEvent): void => change([...events, event], events.length, 'input');

  const line = (event: JsonEvent, index: number): VNode => {
    const others = events.toSpliced(index, 1);
    const move = (by: number, name: string, arrow: string): VNode => (
      <button
        type="button"
        class={name}
        aria-label={`Move event ${index + 1} ${name}`}
        aria-disabled={!events[index + by]}
        onClick={() => events[index + by] && change(others.toSpliced(index + by, 0, event), index + by, `.${name}`)}
      >
        {arrow}
      </button>
    );
    return (
      <li key={index} class={faulty === index + 1 ? 'faulty' : undefined}>
        <Fields
          event={event}
          tables={tables}
          number={index + 1}
          onEdit={(edited) => onEdit(events.with(index, edited))}
        />
        <span class="tools">
          {move(-1, 'up', '↑')}
          {move(1, 'down', '↓')}
          <button
            type="button"
            class="remove"
            aria-label={`Remove event ${index + 1}`}
            onClick={() => change(others, Math.min(index, others.length - 1), '.remove')}
          >
            ✕
          </button>
        </span>
      </li>
    );
  };
  return (
    <div class="scratchpad">
      <ol ref={list}>{events.slice(0, MAX_TIMELINE_STEPS).map(line)}</ol>
      <More number={events.length - MAX_TIMELINE_STEPS} noun="event" />
      <fieldset class="choices" aria-label="Add an event">
        {tables.map((table) => (
          <button type="button" key={table.name} onClick={() => add(newRow(table, events))}>
            + {table.name} row
          </button>
        ))}
        {tables
          .filter(({ hasWatermark }) => hasWatermark)
          .map(({ name }) => (
            <button
              type="button"
              key={`${name} watermark`}
              onClick={() => add({ table: name, watermark: latestTime(events) })}
            >
              + {name} watermark
            </button>
          ))}
        <button type="button" onClick={() => add({ wait: '1h' })}>
          + wait
        </button>
      </fieldset>
      <p class="legend">
        Type NULL for no value. The events are saved in <code>scratch.yaml</code>, which{' '}
        <code>grade replay --input</code> takes.
      </p>
    </div>
  );
}

interface FieldsProps {
  readonly event: JsonEvent;
  readonly number: number;
  readonly tables: readonly TableInfo[];
  readonly onEdit: (event: JsonEvent) => void;
}

function Fields({ event, number, tables, onEdit }: FieldsProps): VNode {
  const field = (name: string, text: string, edited: (text: string) => JsonEvent): VNode => (
    <label key={name}>
      <small>{name}</small>
      <input
        value={text}
        size={Math.min(26, Math.max(4, name.length, text.length))}
        spellcheck={false}
        aria-label={`${name} of event ${number}`}
        onInput={({ currentTarget }) => onEdit(edited(currentTarget.value))}
      />
    </label>
  );
  if ('wait' in event)
    return (
      <span class="fields">
        <b>clock</b>
        {field('wait', event.wait, (wait) => ({ wait }))}
      </span>
    );
  if ('watermark' in event) {
    return (
      <span class="fields">
        <b>{event.table}</b>
        {field('watermark', event.watermark, (watermark) => ({ ...event, watermark }))}
      </span>
    );
  }
  const { columns = [], kinds = [] } = tables.find(({ name }) => name === event.table) ?? {};
  const withCell = (index: number, text: string): JsonEvent => ({
    ...event,
    row: columns.map((_, other) => (other !== index ? (event.row[other] ?? null) : text === 'NULL' ? null : text)),
  });
  return (
    <span class="fields">
      <b>{event.table}</b>
      {kinds.length > 1 && (
        <label>
          <small>kind</small>
          <select
            value={event.kind}
            aria-label={`kind of event ${number}`}
            onChange={({ currentTarget }) => onEdit({ ...event, kind: currentTarget.value as RowKind })}
          >
            {kinds.map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </select>
        </label>
      )}
      {columns.map(({ name }, index) => field(name, textOf(event.row[index] ?? null), (text) => withCell(index, text)))}
    </span>
  );
}

/** A nested value is typed as JSON. */
function textOf(value: JsonValue): string {
  if (value === null) return 'NULL';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Like the table's last row, which is quicker to change than to type. */
function newRow({ name, columns }: TableInfo, events: readonly JsonEvent[]): JsonEvent {
  const last = events.findLast((event) => 'row' in event && event.table === name);
  const sample = ({ type }: TableInfo['columns'][number]): JsonValue =>
    (SAMPLES.find(([pattern]) => pattern.test(type)) ?? [0, '1'])[1];
  return last ?? { table: name, kind: '+I', row: columns.map(sample) };
}

function latestTime(events: readonly JsonEvent[]): string {
  return (
    JSON.stringify(events)
      .match(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g)
      ?.sort()
      .at(-1) ?? SOME_TIME
  );
}
