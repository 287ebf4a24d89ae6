import { at } from '../../model/arrays.ts';
import type { DataType } from '../../model/types.ts';
import type { QueryConfig } from '../config.ts';
import type { Window, WindowProperty } from '../logical/window.ts';
import type { Node } from './node.ts';
import { onLine } from './node.ts';
import type { PlanNode } from './plan.ts';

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
  return node.traits.windowing(node);
}

/** A window on a TIMESTAMP_LTZ, which processing time is too, follows the session's time zone. */
export function onLocalClock(window: Window, time: DataType, { timeZone }: QueryConfig): Window {
  return time.kind === 'TIMESTAMP_LTZ' && timeZone !== 'UTC' ? { ...window, zone: timeZone } : window;
}

/** The properties of a row that ends in them, behind so many other columns. */
export function behind(count: number, properties: readonly WindowProperty[]): Windowing['properties'] {
  return [...Array.from({ length: count }, () => undefined), ...properties];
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

/** The `whyPlain` of a window. */
export function onlyWindowTime(node: Node): string {
  return `Of the window${onLine(node)}, only window_time (or TUMBLE_ROWTIME) is a time attribute. Select that, and group by it too.`;
}
