import { inputsOf } from './node.ts';
import type { PlanNode } from './plan.ts';

/** Flink's MiniBatchIntervalInferRule: beneath an operator that goes by the watermark, the watermark ends each batch. */
export function batchWatermarks(node: PlanNode, latency: number, isNeeded: boolean = false): void {
  // The older window syntax turns this off for all that is beneath it.
  if (node.kind === 'group-window-aggregate') return;
  if (node.kind === 'source' && isNeeded) node.watermarkPeriod = latency;
  for (const input of inputsOf(node)) batchWatermarks(input, latency, isNeeded || goesByWatermark(node));
}

function goesByWatermark(node: PlanNode): boolean {
  if (node.kind === 'over-aggregate') return node.time === 'rowtime';
  return 'eventTime' in node ? node.eventTime : node.traits.state(node)?.bound === 'watermark';
}
