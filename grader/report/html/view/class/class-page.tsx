import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../../../checks/show.ts';
import { OUTCOMES } from '../../../tally.ts';
import type { ClassData } from '../../page-data.ts';
import { Prose } from '../prose.tsx';
import { Badge, Headings } from '../values.tsx';
import { focusCell, Grid, type Position } from './grid.tsx';
import { ReportDialog } from './report-dialog.tsx';
import { arrange, FILTERS, type Order } from './rows.ts';

const STATUSES = ['passed', 'failed', 'invalid', 'missing', 'ungraded'] as const;

export function ClassPage({ students, tallies, unplaced = [], notes = [], blocks }: ClassData): VNode {
  const [find, setFind] = useState('');
  const [filter, setFilter] = useState('everyone');
  const [order, setOrder] = useState<Order>({ by: 'student', descending: false });
  const [opened, setOpened] = useState<Position>();
  const rows = useMemo(() => arrange(students, find, filter, order), [students, find, filter, order]);
  const grid = useMemo(
    () => (
      <Grid
        key={`${filter} ${find}`}
        ids={tallies.map(({ id }) => id)}
        rows={rows}
        order={order}
        onOrder={setOrder}
        onOpen={setOpened}
      />
    ),
    [tallies, rows, order, filter, find],
  );
  const close = (): void => {
    if (opened) focusCell(opened);
    setOpened(undefined);
  };
  return (
    <main class="wide">
      <header>
        <h1>Class report</h1>
        <b class="total">{count(students.length, 'student')}</b>
      </header>
      {notes.map((note) => (
        <p key={note} class="message why">
          {note}
        </p>
      ))}
      <section class="card">
        <header>
          <h2>
            Students{' '}
            {rows.length < students.length && (
              <span class="quiet">
                {rows.length} of {students.length}
              </span>
            )}
          </h2>
          <label>
            Show{' '}
            <select value={filter} onChange={({ currentTarget }) => setFilter(currentTarget.value)}>
              {Object.keys(FILTERS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label>
            Find <input type="search" value={find} onInput={({ currentTarget }) => setFind(currentTarget.value)} />
          </label>
        </header>
        <p class="quiet">
          Each cell shows the score, then the checks in order: changelog, convergence, state. A heading sorts, the arrow
          keys move, and Enter opens a report.
        </p>
        <p class="badges">
          {STATUSES.map((status) => (
            <Badge key={status} status={status} />
          ))}
          <span class="badge overridden">* overridden</span>
        </p>
        <div class="scroll tall">{grid}</div>
      </section>
      <Summary tallies={tallies} />
      {unplaced.length > 0 && (
        <section class="card">
          <h2>Files that were not graded</h2>
          <ul>
            {unplaced.map(({ file, reason }, index) => (
              <li key={index}>
                <code>{file}</code> {reason}
              </li>
            ))}
          </ul>
        </section>
      )}
      {opened && <ReportDialog rows={rows} blocks={blocks} position={opened} onMove={setOpened} onClose={close} />}
    </main>
  );
}

function Summary({ tallies }: Pick<ClassData, 'tallies'>): VNode {
  return (
    <section class="card">
      <h2>What to teach again</h2>
      <div class="scroll">
        <table id="summary">
          <thead>
            <tr>
              <Headings names={['Exercise', ...OUTCOMES, 'Commonest diagnoses']} />
            </tr>
          </thead>
          <tbody>
            {tallies.map(({ id, counts, diagnoses }) => (
              <tr key={id}>
                <th scope="row">{id}</th>
                {OUTCOMES.map((outcome) => (
                  <td key={outcome} class={counts[outcome] === 0 ? 'quiet' : undefined}>
                    {counts[outcome]}
                  </td>
                ))}
                <td>
                  {diagnoses.map(({ code, count: students, example }) => (
                    <details key={code}>
                      <summary>
                        {students} × {code}
                      </summary>
                      <Prose text={example} />
                    </details>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
