import { columnsOf } from '../expressions/expr.ts';
import { covers, upsertKeys } from './keys.ts';
import { base } from './lowered.ts';
import { monotonicityOf } from './monotonicity.ts';
import {
  type GroupAggregateNode,
  inputsOf,
  isInsertOnly,
  mapInputs,
  type PlanNode,
  type RankStrategy,
  type TopNNode,
} from './nodes.ts';

// Flink emits `-U` only where something downstream needs the old row. The need passes from the sink to the sources.

/** Whether the node's updates are whole without their `-U`. */
export function canOmitUpdateBefore(node: PlanNode): boolean {
  if (!node.emits.update) return true;
  switch (node.kind) {
    case 'calc': {
      // A row that an update takes out of the filter has only its `-U` to show for it.
      const [key = []] = upsertKeys(node.input);
      return (!node.condition || covers(key, columnsOf(node.condition))) && canOmitUpdateBefore(node.input);
    }
    case 'regular-join': {
      const fits = (input: PlanNode, unique: boolean): boolean =>
        !input.emits.update || (unique && canOmitUpdateBefore(input));
      return fits(node.left, node.sides[0].joinKeyIsUnique) && fits(node.right, node.sides[1].joinKeyIsUnique);
    }
    case 'temporal-join':
      return canOmitUpdateBefore(node.left);
    default:
      return !passesUpdatesOn(node) || inputsOf(node).every(canOmitUpdateBefore);
  }
}

function passesUpdatesOn({ kind }: PlanNode): boolean {
  return ['calc', 'union', 'expand', 'replicate', 'lookup-join', 'window-assign', 'regular-join'].includes(kind);
}

/** Tells a node whether to emit `-U`, and returns the node that then stands in its place. */
export function requestUpdates(node: PlanNode, before: boolean): PlanNode {
  node.emits.updateBefore = before && node.emits.update;
  switch (node.kind) {
    case 'source':
      if (node.source !== 'retract' || before) return node;
      return {
        kind: 'drop-update-before',
        ...base(node.columns, node.place),
        emits: { ...node.emits },
        input: requestUpdates(node, true),
      };
    case 'normalize':
      node.input = requestUpdates(node.input, false);
      return before || node.condition ? node : node.input;
    case 'temporal-join':
      node.left = requestUpdates(node.left, before);
      node.right = requestUpdates(node.right, !canOmitUpdateBefore(node.right));
      return node;
    case 'group-aggregate':
      node.input = requestUpdates(node.input, true);
      node.ignoreRetractions = oneWayExtremes(node);
      return node;
    case 'top-n':
      node.strategy = strategyOf(node);
      node.input = requestUpdates(node.input, node.strategy.kind === 'retract');
      return node;
    default:
      return mapInputs(node, (input) => requestUpdates(input, before || !passesUpdatesOn(node)));
  }
}

function oneWayExtremes(node: GroupAggregateNode): number[] {
  const trends = monotonicityOf(node)?.slice(node.keys.length) ?? [];
  return node.aggregates.flatMap(({ name }, i) =>
    (name === 'MAX' && trends[i] === 'increasing') || (name === 'MIN' && trends[i] === 'decreasing') ? [i] : [],
  );
}

function strategyOf({ input, keys, order }: TopNNode): RankStrategy {
  if (isInsertOnly(input)) return { kind: 'append-fast' };
  const [inputKeys, trends] = [upsertKeys(input), monotonicityOf(input)];
  const onlyClimbs = order.every(({ column, descending }) =>
    ['constant', descending ? 'increasing' : 'decreasing'].includes(trends?.[column] ?? ''),
  );
  const [upsertKey] = inputKeys;
  const fast =
    upsertKey &&
    inputKeys.some((key) => covers(key, keys)) &&
    onlyClimbs &&
    input.emits.update &&
    canOmitUpdateBefore(input);
  return fast ? { kind: 'update-fast', upsertKey } : { kind: 'retract' };
}
