import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Timeline } from '../../../../checks/finding.ts';
import { count } from '../../../../checks/show.ts';
import { MAX_TABLE_ROWS } from '../../../limits.ts';
import { useFollow } from '../scroll.ts';
import { Cells, Headings, More, Tuple } from '../values.tsx';
import { batchRows, foldedRows, inRowOrder, type Lifetime, type TopicRecord, topicRecords } from './lifetimes.ts';
import { isPicked, type Picking } from './origin.tsx';

/** What the changes so far add up to, beside DuckDB's answer on the input so far. */
export function Results({ timeline, step, ...picking }: { timeline: Timeline; step: number } & Picking): VNode {
  const { steps, upsertKey, batchColumns } = timeline;
  const { records, folded, batch } = useMemo(() => tablesOf(timeline), [timeline]);
  const columns = timeline.columns.map(({ name }) => name);
  const unseen = steps.slice(0, step).reduce((sum, { omitted = 0 }) => sum + omitted, 0);
  const isWrong = ({ from, change }: Lifetime): boolean =>
    steps[from - 1]?.wrong?.some((fault) => fault.row && fault.change === change) ?? false;
  const known = step === 0 || steps[step - 1]?.batch !== undefined;
  return (
    <div class="panels">
      {records && <Topic records={records} keyColumns={upsertKey ?? []} step={step} />}
      <Panel
        name="folded"
        title={records ? 'The topic, compacted' : 'Your changelog, folded'}
        columns={columns}
        rows={folded}
        step={step}
        isWrong={isWrong}
        {...picking}
        note={unseen > 0 ? `It lacks ${count(unseen, 'change')} that the timeline leaves out.` : undefined}
      />
      {steps.some((one) => one.batch) && (
        <Panel
          name="batch"
          title="DuckDB’s answer on the input so far"
          columns={batchColumns ?? columns}
          rows={known ? batch : []}
          step={step}
          note={known ? undefined : 'Not computed for this event.'}
        />
      )}
    </div>
  );
}

function tablesOf(timeline: Timeline): { records?: TopicRecord[]; folded: Lifetime[]; batch: Lifetime[] } {
  const records = timeline.upsertKey && topicRecords(timeline);
  const folded = records ? inRowOrder(records.filter(({ tombstone }) => !tombstone)) : foldedRows(timeline.steps);
  return { records, folded, batch: batchRows(timeline.steps) };
}

interface PanelProps extends Picking {
  readonly name: string;
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly Lifetime[];
  readonly step: number;
  readonly note?: string;
  readonly isWrong?: (row: Lifetime) => boolean;
}

function Panel({ name, title, columns, rows, step, note, isWrong, origin, onPick }: PanelProps): VNode {
  const box = useFollow<HTMLDivElement>('.new', step);
  const present = rows.filter(({ from, until = Infinity }) => from <= step && step <= until);
  const draw = (lifetime: Lifetime, index: number): VNode => {
    const { row, from, until, change } = lifetime;
    const age = step === until ? 'gone' : step === from ? 'new' : '';
    const wrong = age !== 'gone' && isWrong?.(lifetime);
    const at = change === undefined || !onPick ? undefined : { step: from, change };
    return (
      <tr key={index} class={wrong ? `${age} wrong` : age} onClick={at && (() => onPick?.(at))}>
        <td class="age">{wrong ? '✗ wrong' : age}</td>
        <Cells row={row} />
        {at && (
          <td class="age">
            <button type="button" class="pick" aria-pressed={isPicked(origin, at)}>
              from?
            </button>
          </td>
        )}
      </tr>
    );
  };
  return (
    <figure class={`panel ${name}`}>
      <figcaption>{title}</figcaption>
      <div class="scroll" ref={box}>
        <table class="data">
          <thead>
            <tr>
              <td />
              <Headings names={columns} />
              {onPick && <td />}
            </tr>
          </thead>
          <tbody>{present.slice(0, MAX_TABLE_ROWS).map(draw)}</tbody>
        </table>
      </div>
      <More number={present.length - MAX_TABLE_ROWS} noun="row" />
      {(note || present.length === 0) && <p class="more">{note ?? 'No rows.'}</p>}
    </figure>
  );
}

function Topic({
  records,
  keyColumns,
  step,
}: {
  records: readonly TopicRecord[];
  keyColumns: readonly string[];
  step: number;
}): VNode {
  const box = useFollow<HTMLDivElement>('tbody tr', step);
  const written = records.filter(({ from }) => from <= step);
  return (
    <figure class="panel topic">
      <figcaption>The topic’s records</figcaption>
      {written.length > MAX_TABLE_ROWS && (
        <p class="more">{count(written.length - MAX_TABLE_ROWS, 'earlier record')}, not shown</p>
      )}
      <div class="scroll" ref={box}>
        <table class="data">
          <thead>
            <tr>
              <td />
              <Headings names={['offset', `key (${keyColumns.join(', ')})`, 'value']} />
            </tr>
          </thead>
          <tbody>
            {written.slice(-MAX_TABLE_ROWS).map(({ offset, key, row, tombstone, from }) => (
              <tr key={offset} class={from === step ? 'new' : undefined}>
                <td class="age">{from === step && 'new'}</td>
                <td>{offset}</td>
                <td>
                  <Tuple row={key} />
                </td>
                <td>
                  {tombstone ? (
                    <>
                      <i>null</i> <b class="kind retracts">tombstone</b>
                    </>
                  ) : (
                    <Tuple row={row} />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {written.length === 0 && <p class="more">No records.</p>}
    </figure>
  );
}
