import { Graph, layout } from '@dagrejs/dagre';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DrawnNode } from '../../../../checks/drawn-plan.ts';
import type { JsonChange, TimelineStep } from '../../../../checks/finding.ts';
import { Change } from '../values.tsx';

const BOX = { width: 190, height: 46 };
const GAP = { nodesep: 14, ranksep: 48 };
const SHOWN_CHANGES = 2;
/** How long a change takes over one edge. */
const HOP_SECONDS = 0.22;

interface Placed {
  readonly node: DrawnNode;
  /** The middle of its box. */
  readonly x: number;
  readonly y: number;
}

/** The operators from the sources down to the result, with the changes that crossed each edge in this step. */
export function PlanPicture({ plan, step }: { plan: readonly DrawnNode[]; step?: TimelineStep }): VNode {
  const { placed, width, height } = useMemo(() => place(plan), [plan]);
  const edges = placed.flatMap((from) => {
    const readers = placed.filter(({ node }) => node.inputs.includes(from.node.id));
    const ends = readers.map(({ x, y }) => ({ x: x + (from.x - x) / 2, y: y - BOX.height / 2 }));
    const top = from.y + BOX.height / 2;
    const delay = `${Math.floor(from.y / (BOX.height + GAP.ranksep)) * HOP_SECONDS}s`;
    return (ends.length > 0 ? ends : [{ x: from.x, y: top + GAP.ranksep - 2 }]).map(({ x, y }, index) => ({
      key: `${step?.event} ${from.node.id} ${index}`,
      path: `M${from.x},${top} C${from.x},${(top + y) / 2} ${x},${(top + y) / 2} ${x},${y}`,
      label: { left: `${from.x}px`, top: `${top + GAP.ranksep / 2}px`, animationDelay: delay },
      ...flowOf(from.node, step, readers.length === 0),
    }));
  });
  return (
    <figure class="panel plan">
      <figcaption>The plan</figcaption>
      <div class="scroll">
        <div class="picture" style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {edges.map(({ key, path, changes, label }) => (
              <path
                key={key}
                d={path}
                class={changes.length > 0 ? 'flowing' : undefined}
                style={{ animationDelay: label.animationDelay }}
              />
            ))}
          </svg>
          {placed.map((one) => (
            <Box key={one.node.id} {...one} step={step} />
          ))}
          {edges
            .filter(({ changes }) => changes.length > 0)
            .map(({ key, label, changes, total }) => {
              const shown = changes.slice(0, total > SHOWN_CHANGES ? SHOWN_CHANGES - 1 : SHOWN_CHANGES);
              return (
                <div key={key} class="flow data" style={label}>
                  {shown.map((change, index) => (
                    <div key={index}>
                      <Change {...change} />
                    </div>
                  ))}
                  {total > shown.length && <div class="quiet">and {total - shown.length} more</div>}
                </div>
              );
            })}
        </div>
      </div>
    </figure>
  );
}

function place(plan: readonly DrawnNode[]): { placed: Placed[]; width: number; height: number } {
  const graph = new Graph().setGraph({ ...GAP });
  for (const { id } of plan) graph.setNode(String(id), { ...BOX });
  for (const { id, inputs } of plan) for (const input of inputs) graph.setEdge(String(input), String(id), {});
  // A join's left input stands on the left.
  const constraints = plan.flatMap(({ inputs }) =>
    inputs.slice(1).map((right, index) => ({ left: String(inputs[index]), right: String(right) })),
  );
  layout(graph, { constraints });
  const placed = plan.map((node) => ({ node, x: graph.node(String(node.id)).x, y: graph.node(String(node.id)).y }));
  return { placed, width: graph.graph().width, height: graph.graph().height + GAP.ranksep };
}

/** What left a node in a step. Where it has not said, it is an input table, or it makes the result. */
function flowOf(
  { id, table }: DrawnNode,
  step: TimelineStep | undefined,
  last: boolean,
): { changes: readonly JsonChange[]; total: number } {
  const { emitted, omittedChanges = 0 } = step?.operators?.find((operator) => operator.id === id) ?? {};
  if (emitted) return { changes: emitted, total: emitted.length + omittedChanges };
  const { input, changes = [], omitted = 0 } = step ?? {};
  if (last) return { changes, total: changes.length + omitted };
  return input && 'row' in input && input.table === table ? { changes: [input], total: 1 } : { changes: [], total: 0 };
}

function Box({ node, x, y, step }: Placed & { step?: TimelineStep }): VNode {
  const { id, operator, details, kinds, line, keeps } = node;
  const { entries = [], omittedEntries = 0 } = step?.operators?.find((one) => one.id === id) ?? {};
  const lost = [...(step?.dropped ?? []), ...(step?.evicted ?? [])].some((loss) => loss.operator === id);
  const about = [
    operator,
    ...details,
    kinds.length > 0 && `emits ${kinds.join(' ')}`,
    keeps && `keeps ${keeps}`,
    line && `line ${line}`,
  ];
  return (
    <div
      class={['node', keeps && 'stateful', lost && 'losing'].filter(Boolean).join(' ')}
      title={about.filter(Boolean).join('\n')}
      style={{ left: `${x}px`, top: `${y}px`, width: `${BOX.width}px`, height: `${BOX.height}px` }}
    >
      <div>
        <b>{operator}</b>
        {keeps && (
          <span class="held" title="Entries in its state">
            {entries.length + omittedEntries}
          </span>
        )}
      </div>
      <small>
        {keeps && `#${id} `}
        {details.join(', ')}
      </small>
    </div>
  );
}
