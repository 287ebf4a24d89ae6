import { type Context, createContext, Fragment, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { JsonChange, JsonEvent, JsonRow } from '../../../checks/finding.ts';
import { count, showValue } from '../../../checks/show.ts';
import { adds, type RowKind } from '../../../model/change.ts';
import type { JsonValue } from '../../../model/format.ts';
import { MARKS } from '../../outcomes.ts';

/** The date that all times on show have in common, if they do. They are then shown without it. */
export const CommonDay: Context<string | undefined> = createContext<string | undefined>(undefined);

/** Text that may hold times. */
export function Text({ text, whole }: { text: string; whole?: string }): VNode {
  const day = useContext(CommonDay);
  const short = text.replace(/(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(\.000)?/g, (_, date, time) =>
    date === day ? time : `${date} ${time}`,
  );
  return <bdi title={whole}>{short}</bdi>;
}

export function Value({ value }: { value: JsonValue }): VNode {
  if (value === null) return <i>NULL</i>;
  const text = showValue(value);
  const whole = typeof value === 'string' ? value : JSON.stringify(value);
  return <Text text={text} whole={text.includes('…') ? whole : undefined} />;
}

export function Tuple({ row }: { row: JsonRow }): VNode {
  const values = row.map((value, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      <Value value={value} />
    </Fragment>
  ));
  return <span class="tuple">({values})</span>;
}

export function Kind({ kind }: { kind: RowKind }): VNode {
  return <b class={adds(kind) ? 'kind adds' : 'kind retracts'}>{kind}</b>;
}

export function Change({ kind, row }: JsonChange): VNode {
  return (
    <>
      <Kind kind={kind} /> <Tuple row={row} />
    </>
  );
}

/** With no event, it is the end of input. */
export function Input({ event }: { event: JsonEvent | undefined }): VNode {
  if (!event) return <i>end of input</i>;
  if ('wait' in event) return <i>wait {event.wait}</i>;
  if ('row' in event)
    return (
      <>
        {event.table} <Change {...event} />
      </>
    );
  return (
    <>
      {event.table} <i>watermark</i> <Text text={event.watermark} />
    </>
  );
}

export function Cells({ row }: { row: JsonRow }): VNode {
  return (
    <>
      {row.map((value, index) => (
        <td key={index}>
          <Value value={value} />
        </td>
      ))}
    </>
  );
}

export function Headings({ names }: { names: readonly string[] }): VNode {
  return (
    <>
      {names.map((name, index) => (
        <th key={index} scope="col">
          {name}
        </th>
      ))}
    </>
  );
}

export function Badge({ status }: { status: keyof typeof MARKS }): VNode {
  return (
    <span class={`badge ${status}`}>
      <span aria-hidden="true">{MARKS[status]}</span> {status}
    </span>
  );
}

/** Says how much is left out, if anything is. */
export function More({ number = 0, noun }: { number?: number; noun: string }): VNode | null {
  return number > 0 ? <p class="more">… and {count(number, `more ${noun}`)}, not shown</p> : null;
}
