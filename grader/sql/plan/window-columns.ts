import { isDeepStrictEqual } from 'node:util';
import { at } from '../../model/arrays.ts';
import type { DataType } from '../../model/types.ts';
import type { PlanNode, Window, WindowProperty } from './nodes.ts';

/** The window that a node's rows belong to, and which of its columns hold that window's properties. */
export interface Windowing {
  readonly window: Window;
  /** The type of the time attribute that the window was put on. */
  readonly time: DataType;
  readonly properties: readonly (WindowProperty | undefined)[];
  /** The columns that a session is partitioned by. Without one of them, it is no window any more. */
  readonly partition: readonly number[];
}

/** Flink's RelWindowProperties. Any expression over a window's start or end loses them. */
export function windowingOf(node: PlanNode): Windowing | undefined {
  const none = (count: number): undefined[] => Array.from({ length: count }, () => undefined);
  switch (node.kind) {
    case 'window-assign': {
      const { window, input, partitionKeys: partition } = node;
      return {
        window,
        time: at(input.columns, node.time).type,
        partition,
        properties: [...none(node.input.columns.length), 'start', 'end', 'time'],
      };
    }
    case 'window-aggregate': {
      const { window, input, by } = node;
      const time = 'time' in by ? at(input.columns, by.time).type : windowingOf(input)?.time;
      return (
        time && {
          window,
          time,
          partition: node.keys.map((_, position) => position),
          properties: [...none(node.keys.length + node.aggregates.length), ...node.properties],
        }
      );
    }
    case 'calc': {
      const input = windowingOf(node.input);
      const passed = node.projection.map((expr) => (expr.kind === 'column' ? expr.index : -1));
      const partition = input?.partition.map((key) => passed.indexOf(key)) ?? [];
      if (!input || (input.window.kind === 'session' && partition.includes(-1))) return undefined;
      return { ...input, properties: passed.map((from) => input.properties[from]), partition };
    }
    case 'expand':

    case 'window-top-n':
    case 'window-deduplicate':
      return windowingOf(node.input);
    case 'union': {
      const [first, ...others] = node.inputs.map(windowingOf);
      return others.every((other) => isDeepStrictEqual(other, first)) ? first : undefined;
    }
    case 'window-join': {
      const left = windowingOf(node.left);
      if (!left || node.joinType === 'semi' || node.joinType === 'anti') return left;
      const own = node.left.columns.map((_, position) => left.properties[position]);
      return { ...left, properties: [...own, ...(windowingOf(node.right)?.properties ?? [])] };
    }
    default:
      return undefined;
  }
}

export interface WindowKeys {
  readonly windowing: Windowing;
  readonly start: number;
  readonly end: number;
  /** The keys that are no property of the window. */
  readonly others: readonly number[];
}

/** Keys that hold both a window's start and its end let an operator finish with each window. */
export function windowKeys(input: PlanNode, keys: readonly number[]): WindowKeys | undefined {
  const windowing = windowingOf(input);
  if (!windowing) return undefined;
  const holding = (property: WindowProperty | undefined): number[] =>
    keys.filter((key) => windowing.properties[key] === property);
  const [starts, ends] = [holding('start'), holding('end')];
  if (starts.length === 0 || ends.length === 0) return undefined;
  return { windowing, start: at(starts, 0), end: at(ends, 0), others: holding(undefined) };
}
