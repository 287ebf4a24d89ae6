import type { VNode } from 'preact';
import { pointsOf } from '../../../outcomes.ts';
import type { GridCell, GridRow } from '../../page-data.ts';
import { finalOf, type Order } from './rows.ts';

export interface Position {
  readonly row: number;
  readonly column: number;
}

interface Props {
  readonly ids: readonly string[];
  readonly rows: readonly GridRow[];
  readonly order: Order;
  readonly onOrder: (order: Order) => void;
  readonly onOpen: (position: Position) => void;
}

const PAGE_ROWS = 10;

/** Students by exercises. Its cells are one tab stop, and the arrow keys move among them. */
export function Grid({ ids, rows, order, onOrder, onOpen }: Props): VNode {
  const heading = (by: Order['by'], label: string): VNode => {
    const sorted = order.by === by ? (order.descending ? 'descending' : 'ascending') : undefined;
    return (
      <th key={by} scope="col" aria-sort={sorted}>
        <button type="button" onClick={() => onOrder({ by, descending: sorted === 'ascending' })}>
          {label}
        </button>
      </th>
    );
  };
  const onKeyDown = (event: KeyboardEvent, { row, column }: Position): void => {
    const to = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE_ROWS, column],
      PageDown: [row + PAGE_ROWS, column],
      Home: [row, 0],
      End: [row, ids.length],
    }[event.key];
    if (!to) return;
    event.preventDefault();
    const within = (index: number = 0, length: number): number => Math.max(0, Math.min(length - 1, index));
    focusCell({ row: within(to[0], rows.length), column: within(to[1], ids.length) });
  };
  const cell = ({ status, score, was, marks, said, set }: GridCell, position: Position): VNode => {
    const words = set ? `${set}: ${said}` : said;
    return (
      <td key={position.column}>
        <button
          type="button"
          class={`${status} ${set ?? ''}`}
          title={words}
          aria-label={`${score ?? 'no'} points, ${words}`}
          tabIndex={position.row + position.column === 0 ? 0 : -1}
          onClick={() => onOpen(position)}
          onKeyDown={(event) => onKeyDown(event, position)}
        >
          {set === 'excused' ? 'EX' : score}
          {set === 'overridden' && '*'} {marks}
          {was !== undefined && <small> was {was ?? '?'}</small>}
        </button>
      </td>
    );
  };
  return (
    <table id="grid">
      <thead>
        <tr>
          {heading('student', 'Student')}
          {heading('final', 'Final')}
          {ids.map((id, index) => heading(index, id))}
        </tr>
      </thead>
      <tbody>
        {rows.map((student, row) => (
          <tr key={row}>
            <th scope="row">
              <Name {...student} />
            </th>
            <td>
              <Final {...student} />
            </td>
            {student.cells.map((one, column) => cell(one, { row, column }))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Moves the grid's tab stop too. It goes around the components, since drawing 15,000 cells for each key is slow. */
export function focusCell({ row, column }: Position): void {
  const button = document.querySelector(`#grid tbody tr:nth-child(${row + 1})`)?.querySelectorAll('button')[column];
  if (!button) return;
  for (const stop of document.querySelectorAll<HTMLElement>('#grid tbody [tabindex="0"]')) stop.tabIndex = -1;
  button.tabIndex = 0;
  button.focus();
}

export function Name({ student, name }: GridRow): VNode {
  return (
    <>
      <bdi>{student}</bdi>
      {name && name !== student && (
        <>
          {' '}
          <bdi class="quiet">{name}</bdi>
        </>
      )}
    </>
  );
}

function Final(row: GridRow): VNode {
  const { handedInNothing, maxScore, pending, deductions = [] } = row;
  if (handedInNothing) return <i>nothing handed in</i>;
  return (
    <>
      {pointsOf({ score: finalOf(row), maxScore })}
      {pending > 0 && <span class="quiet"> {pending} pending</span>}
      {deductions.map(({ points, reason }, index) => (
        <span key={index} class="deducted" title={reason}>
          {' '}
          −{points}
        </span>
      ))}
    </>
  );
}
