import type { VNode } from 'preact';
import type { DrawnNode } from '../../../../checks/drawn-plan.ts';
import type { TimelineStep } from '../../../../checks/finding.ts';
import type { JsonEntry, JsonSnapshot } from '../../../../checks/inside.ts';
import { Prose } from '../prose.tsx';
import { Headings, More, Text } from '../values.tsx';

interface Props {
  readonly plan: readonly DrawnNode[];
  readonly step?: TimelineStep;
  readonly before?: TimelineStep;
}

/** What each operator holds after a step. */
export function States({ plan, step, before }: Props): VNode {
  const stateful = plan.filter(({ keeps }) => keeps);
  const find = (one: TimelineStep | undefined, id: number): JsonSnapshot | undefined =>
    one?.operators?.find((operator) => operator.id === id);
  return (
    <div class="states">
      {stateful.map((node) => (
        <State key={node.id} node={node} now={find(step, node.id)} before={find(before, node.id)} />
      ))}
      {stateful.length === 0 && <p class="legend">No operator of this plan keeps any state.</p>}
    </div>
  );
}

function State({ node, now, before }: { node: DrawnNode; now?: JsonSnapshot; before?: JsonSnapshot }): VNode {
  const { watermark, entries = [], omittedEntries, timers = [], omittedTimers, waiting = [] } = now ?? {};
  const textOf = ({ state, key, value }: JsonEntry): string => JSON.stringify([state, key, value]);
  const earlier = new Set(before?.entries.map(textOf));
  return (
    <figure class="panel state">
      <figcaption>
        <span class="quiet">#{node.id}</span> {node.operator} {node.line && <span class="quiet">line {node.line}</span>}
        {watermark && (
          <span class="quiet aside">
            watermark <Text text={watermark} />
          </span>
        )}
      </figcaption>
      <p class="more">
        Keeps <Prose text={node.keeps ?? ''} />.{entries.length === 0 && ' Nothing is there now.'}
      </p>
      {waiting.map((sentence, index) => (
        <p key={index} class="waiting">
          <Text text={sentence.replaceAll('`', '')} />
        </p>
      ))}
      {entries.length > 0 && (
        <div class="scroll">
          <table class="data">
            <thead>
              <tr>
                <Headings names={['state', 'key', 'value']} />
              </tr>
            </thead>
            <tbody>
              {entries.map((entry, index) => (
                <tr key={index} class={earlier.has(textOf(entry)) ? undefined : 'new'}>
                  <th scope="row">{entry.state !== entries[index - 1]?.state && entry.state}</th>
                  <td>
                    <Text text={entry.key} />
                  </td>
                  <td>
                    <Text text={entry.value} />
                    {entry.expires && (
                      <div class="quiet">
                        expires <Text text={entry.expires} />
                      </div>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <More number={omittedEntries} noun="value" />
      {timers.length > 0 && (
        <ul class="timers data" aria-label="Timers">
          {timers.map(({ time, key, processingTime }, index) => (
            <li key={index}>
              ◆ timer <Text text={time} />
              {processingTime && ' by the clock'}
              {key && (
                <>
                  {' '}
                  for <Text text={key} />
                </>
              )}
            </li>
          ))}
        </ul>
      )}
      <More number={omittedTimers} noun="timer" />
    </figure>
  );
}
