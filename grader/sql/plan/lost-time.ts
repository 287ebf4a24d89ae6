import { at } from '../../model/arrays.ts';
import type { PlanNode } from './nodes.ts';

/** Why a timestamp column is no time attribute, and what to do about it. */
export function whyPlain(node: PlanNode, position: number): string {
  const line = node.place ? ` on line ${node.place.line}` : '';
  switch (node.kind) {
    case 'source': {
      const fix = node.watermark ? `Use ${node.watermark.column}, which has one.` : 'Declare a WATERMARK FOR it.';
      return `In the table ${node.table} it has no watermark, so Flink cannot tell when a window is complete. ${fix}`;
    }
    case 'calc': {
      const expr = at(node.projection, position);
      if (expr.kind === 'column') return whyPlain(node.input, expr.index);
      return 'It is the result of an expression, and the watermark holds only for the untouched column. Put the window on that column.';
    }
    case 'regular-join':
      return `The regular join${line} can emit a row at any later time, so its times have no watermark. Use a temporal or an interval join, or put the window first.`;
    case 'temporal-join':
    case 'lookup-join': {
      const left = node.kind === 'lookup-join' ? node.input : node.left;
      if (position < left.columns.length) return whyPlain(left, position);
      return `The join${line} keeps only its left side's event time. Put the window on that column.`;
    }
    case 'window-assign':
    case 'window-aggregate':
    case 'group-window-aggregate':
      return `Of the window${line}, only window_time (or TUMBLE_ROWTIME) is a time attribute. Select that, and group by it too.`;
    case 'group-aggregate':
      return `The GROUP BY${line} revises its rows at any later time, so its times have no watermark. Put the window first.`;
    default:
      if ('input' in node && position < node.input.columns.length) return whyPlain(node.input, position);
      return 'Put the window on the column that has the watermark.';
  }
}
