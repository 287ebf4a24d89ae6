import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import { withNullable } from '../../model/types.ts';
import { digest, type Expr } from '../expressions/expr.ts';
import type { Operands } from '../logical/build.ts';
import { newField, ref, validatedType } from '../logical/fields.ts';
import { whyNoTimeAttribute } from '../logical/lost-time.ts';
import type { Relation } from '../logical/relation.ts';
import type { GroupWindow } from '../logical/relations/aggregate.ts';
import type { Call, Expression } from '../syntax/ast.ts';
import { bindExpression, GROUP_WINDOW_FUNCTION, type Site } from './expression.ts';
import { constantInterval, WINDOW_INTERVALS, windowOf, windowPropertyType } from './windows.ts';

/** The older window syntax: `GROUP BY TUMBLE(t, …)`, with `TUMBLE_START(t, …)` in the SELECT list. */
export interface BoundGroupWindow extends GroupWindow {
  /** The field for a call such as TUMBLE_START, if it has this window's arguments. */
  readonly property: (node: Call) => Expr | undefined;
}

export function isGroupWindow(node: Expression): boolean {
  return node.kind === 'call' && GROUP_WINDOW_FUNCTION.exec(node.name)?.[1] === node.name;
}

/** Flink matches the intervals as they are written: '60' MINUTE is not '1' HOUR. */
function spelling({ args }: Call, site: Site): string {
  return args
    .map((arg) => (arg.kind === 'interval' ? `${arg.text} ${arg.unit}` : digest(bindExpression(arg, site))))
    .join();
}

export function bindGroupWindow(node: Call, site: Site, operands: Operands, input: Relation): BoundGroupWindow {
  const { name, place } = node;
  const [timeExpr, ...intervals] = node.args.map((arg) => bindExpression(arg, site));
  const parameters = WINDOW_INTERVALS[name] ?? [];
  if (intervals.at(-1)?.type.kind === 'TIME') {
    const message = `In GROUP BY, Flink cannot align a ${name} to a time of day. Use the table function, which takes an offset.`;
    throw new InvalidSubmission('window-arguments', message, place);
  }
  if (!timeExpr || intervals.length !== parameters.length) {
    const signature = `${name}(time_column, ${parameters.join(', ').toLowerCase()})`;
    throw new InvalidSubmission('window-arguments', `In GROUP BY, a window is written ${signature}.`, place);
  }
  const { timeAttribute } = validatedType(timeExpr);
  if (!timeAttribute || (timeExpr.kind === 'call' && timeExpr.name !== 'PROCTIME')) {
    const need = `${name} needs a time attribute: the bare column that has the watermark, which tells Flink when a window is complete.`;
    const reason = whyNoTimeAttribute(input, timeExpr);
    throw new InvalidSubmission('window-without-time-attribute', reason ? `${need} ${reason}` : need, place);
  }

  const time = operands.fieldFor(timeExpr);
  const properties = (['start', 'end', 'time'] as const).map((property) => ({
    property,
    // Unlike a TVF's window_time, TUMBLE_ROWTIME is nullable to Flink.
    field: newField(`window_${property}`, withNullable(windowPropertyType(property, time.type), property === 'time')),
  }));
  const property = (use: Call): Expr | undefined => {
    const [, window, suffix = ''] = GROUP_WINDOW_FUNCTION.exec(use.name) ?? [];
    if (window !== name || spelling(use, site) !== spelling(node, site)) return undefined;
    if (suffix === 'PROCTIME' && timeAttribute === 'rowtime')
      throw unsupported(`${use.name} on an event-time window`, use.place);
    if (suffix === 'ROWTIME' && timeAttribute === 'proctime') {
      throw new InvalidSubmission(
        'window-arguments',
        `A processing-time window has no ${use.name}. Use ${name}_PROCTIME.`,
        use.place,
      );
    }
    const wanted = suffix.endsWith('TIME') ? 'time' : suffix.toLowerCase();
    const found = properties.find((candidate) => candidate.property === wanted);
    return found && ref(found.field);
  };
  const window = windowOf(
    name,
    intervals.map((interval) => constantInterval(interval, place)),
    place,
  );
  return { window, time, properties, property };
}
