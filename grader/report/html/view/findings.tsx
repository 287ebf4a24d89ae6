import type { VNode } from 'preact';
import type { Finding, JsonRow, RowDifference } from '../../../checks/finding.ts';
import type { ReportedError } from '../../../grading/report.ts';
import { MAX_DIFFERING_ROWS } from '../../limits.ts';
import { Command, Prose } from './prose.tsx';
import { Cells, Headings, Input, More } from './values.tsx';

/** What a finding says, without its timeline. `check` names the check, where it does not stand under one. */
export function FindingView({ finding, check }: { finding: Finding; check?: string }): VNode {
  const { message, diagnosis, line, rows, growth } = finding;
  return (
    <div class="finding">
      <p class={diagnosis ? 'message why' : 'message'}>
        {(diagnosis || check) && <b>{diagnosis ? 'Why' : check}: </b>}
        <Prose text={message} />
        {line !== undefined && ` (line ${line})`}
      </p>
      {rows && <Difference {...rows} />}
      {growth && <Growth growth={growth} />}
    </div>
  );
}

export function ErrorView({ error }: { error: ReportedError }): VNode {
  const { message, line, scenario, event, input = [], logs = [] } = error;
  const when = event === undefined ? '' : ` at ${event === 'end' ? 'the end of input' : `event ${event}`}`;
  const events = typeof event === 'number' ? input.slice(0, event) : input;
  return (
    <div class="finding">
      <p class="message why error">
        <Prose text={message} />
        {line !== undefined && ` (line ${line})`}
      </p>
      {(when || scenario) && (
        <p>
          It happened{when}
          {scenario && ` in the scenario “${scenario}”`}.
        </p>
      )}
      {events.length > 0 && (
        <ol class="data">
          {events.map((item, index) => (
            <li key={index}>
              <Input event={item} />
            </li>
          ))}
        </ol>
      )}
      {logs.map(({ event: at, text }, index) => (
        <div key={index} class="log data">
          log at {at}: {text}
        </div>
      ))}
    </div>
  );
}

export function ReplayCommand({ command }: { command?: string }): VNode | null {
  return command ? (
    <p class="quiet">
      Replay it: <Command command={command} />
    </p>
  ) : null;
}

function Difference({ columns, missing, extra, changed, omitted = 0 }: RowDifference): VNode {
  const side = (row: JsonRow | undefined): VNode =>
    row ? (
      <Cells row={row} />
    ) : (
      <td colSpan={columns.length}>
        <i>no such row</i>
      </td>
    );
  const pairs: { label: string; expected?: JsonRow; actual?: JsonRow }[] = [
    ...changed.map((pair) => ({ label: 'changed', ...pair })),
    ...missing.map((expected) => ({ label: 'missing', expected })),
    ...extra.map((actual) => ({ label: 'extra', actual })),
  ];
  return (
    <div class="scroll">
      <table class="difference data">
        <colgroup />
        <colgroup span={columns.length} />
        <colgroup span={columns.length} />
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={columns.length}>
              Yours
            </th>
            <th scope="colgroup" colSpan={columns.length}>
              DuckDB’s
            </th>
          </tr>
          <tr>
            <td />
            <Headings names={[...columns, ...columns]} />
          </tr>
        </thead>
        <tbody>
          {pairs.slice(0, MAX_DIFFERING_ROWS).map(({ label, expected, actual }, index) => (
            <tr key={index}>
              <th scope="row">{label}</th>
              {side(actual)}
              {side(expected)}
            </tr>
          ))}
        </tbody>
      </table>
      <More number={Math.max(0, pairs.length - MAX_DIFFERING_ROWS) + omitted} noun="row" />
    </div>
  );
}

function Growth({ growth }: Required<Pick<Finding, 'growth'>>): VNode {
  const most = Math.max(1, ...growth.map(({ size }) => size));
  return (
    <table>
      <thead>
        <tr>
          <Headings names={['Events', 'Retained state']} />
        </tr>
      </thead>
      <tbody>
        {growth.map(({ events, size }) => (
          <tr key={events}>
            <td>{events}</td>
            <td>
              <progress max={most} value={size} aria-hidden="true" /> {size}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
