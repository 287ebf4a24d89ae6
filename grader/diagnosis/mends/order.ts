// An OVER that takes other rows together than the batch model, or takes them in another order.
import type { QueryText, Span } from '../../sql/syntax/query-text.ts';
import { batchReads } from '../batch-model.ts';
import { insertion, type Mend } from '../mend.ts';
import { operators } from '../plan.ts';
import type { Failure } from '../rule.ts';

interface Over {
  /** The index of its opening parenthesis. */
  readonly open: number;
  readonly partition: readonly Span[];
  readonly order: readonly Span[];
  /** The index of ROWS or RANGE. */
  readonly frame: number | undefined;
}

function oversIn(query: QueryText): Over[] {
  return [...query.find('(', 'PARTITION', 'BY'), ...query.find('(', 'ORDER', 'BY')].flatMap(({ from: open }) => {
    const { from, to } = query.inside(open);
    const indexOf = (pattern: RegExp): number | undefined =>
      [...query.level(from, to)].find((index) => pattern.test(query.word(index)));
    const [by, end] = [indexOf(/^ORDER$/), indexOf(/^(ROWS|RANGE|MEASURES)$/)];
    if (by === undefined) return [];
    const partition = by > from ? query.items({ from: from + 2, to: by }) : [];
    return { open, partition, order: query.items({ from: by + 2, to: end ?? to }), frame: indexOf(/^(ROWS|RANGE)$/) };
  });
}

/** The input columns that the batch model names, times aside. */
function plainColumns(failure: Failure): string[] {
  const names = failure.spec.tables.flatMap(({ columns, watermark }) =>
    columns.map(({ name }) => name).filter((name) => name !== watermark?.column && batchReads(failure, name)),
  );
  return [...new Set(names)];
}

export function arrivalOrder(query: QueryText, failure: Failure): Mend[] {
  const times = failure.spec.tables.flatMap(({ watermark }) => watermark?.column ?? []);
  const clocks = failure.spec.tables
    .flatMap(({ definitions }) => definitions)
    .filter(({ definition }) => /PROCTIME/i.test(definition));
  return oversIn(query).flatMap(({ order: [first] }) => {
    if (!first) return [];
    const [, written = '', direction = ''] = /^(.*?)( ASC| DESC)?$/.exec(query.show(first)) ?? [];
    if (written !== 'PROCTIME()' && !clocks.some(({ name }) => name === written.split('.').at(-1))) return [];
    return times.map((time) => ({
      code: 'arrival-order-for-event-time',
      message: `${written} is processing time, so the query takes each row at once, in the order of arrival. A row can arrive after a later one, and only in event time does Flink wait for the watermark and sort them.`,
      edits: [query.replace(first, `\`${time}\`${direction}`)],
    }));
  });
}

export function wrongOrder(query: QueryText, failure: Failure): Mend[] {
  const ranks = operators(failure, 'top-n', 'window-top-n', 'deduplicate').length > 0;
  return (ranks ? oversIn(query) : []).flatMap(({ order }) => {
    const flips = order.map((item, index) => {
      const last = { from: item.to - 1, to: item.to };
      const descending = query.word(last.from) === 'DESC';
      const stated = descending || query.word(last.from) === 'ASC';
      const effect = `${query.show(item)} puts the ${descending ? 'greatest' : 'smallest'} value first`;
      return {
        code: index === 0 ? 'wrong-sort-direction' : 'wrong-tie-breaker',
        message: `${index === 0 ? 'ORDER BY' : 'Among rows that tie,'} ${effect}, and the batch model does the opposite.`,
        edits: [stated ? query.replace(last, descending ? 'ASC' : 'DESC') : insertion(query, last.from, 'DESC')],
      };
    });
    const written = order.map((item) => query.show(item)).join(', ');
    const breakers = plainColumns(failure).flatMap((column) =>
      ['ASC', 'DESC'].map((direction) => ({
        code: 'no-tie-breaker',
        message: `Some rows tie in ORDER BY ${written}, and ROW_NUMBER then numbers them as they happen to come. The batch model breaks the tie by a further column.`,
        edits: [insertion(query, (order.at(-1)?.to ?? 0) - 1, `, \`${column}\` ${direction}`)],
      })),
    );
    return [...flips, ...breakers];
  });
}

export function otherPartition(query: QueryText, failure: Failure): Mend[] {
  const code = 'wrong-partition';
  return oversIn(query).flatMap(({ open, partition }) => {
    const [first, last] = [partition[0], partition.at(-1)];
    const fewer = partition.map((item) => {
      const others = partition.filter((other) => other !== item).map((other) => query.source(other));
      const clause = { from: open + 1, to: last?.to ?? item.to };
      const message = `PARTITION BY ${query.show(item)} keeps rows apart that the batch model takes together.`;
      return { code, message, edits: [query.replace(clause, others.length > 0 ? `PARTITION BY ${others}` : '')] };
    });
    const more = plainColumns(failure).map((column) => ({
      code,
      message: `The query takes rows together whatever their ${column}, and the batch model keeps each ${column} apart. Only PARTITION BY does that here.`,
      edits: [
        first
          ? insertion(query, first.from - 1, `\`${column}\`,`)
          : insertion(query, open, `PARTITION BY \`${column}\``),
      ],
    }));
    return [...fewer, ...more];
  });
}

export function otherFrame(query: QueryText): Mend[] {
  return oversIn(query).flatMap(({ open, order, frame }) => {
    const whole = frame !== undefined && { from: frame, to: query.inside(open).to };
    const unbounded = (unit: string): Mend['edits'] => {
      const text = `${unit} UNBOUNDED PRECEDING`;
      return [whole ? query.replace(whole, text) : insertion(query, (order.at(-1)?.to ?? 0) - 1, text)];
    };
    if (whole && !/UNBOUNDED/i.test(query.source(whole))) {
      const message = `The frame ${query.show(whole)} forgets the rows before it, and the batch model takes all earlier rows.`;
      return ['RANGE', 'ROWS'].map((unit) => ({ code: 'frame-too-short', message, edits: unbounded(unit) }));
    }
    const rows = frame !== undefined && query.word(frame) === 'ROWS';
    const [byRow, byTime] = ['one at a time, as they happen to come', 'together, so that each counts the others'];
    const message = rows
      ? `A ROWS frame takes rows with the same time ${byRow}. The batch model takes them ${byTime}.`
      : `A RANGE frame, which is the default, takes rows with the same time ${byTime}. The batch model takes them one at a time.`;
    return { code: rows ? 'rows-for-range' : 'range-for-rows', message, edits: unbounded(rows ? 'RANGE' : 'ROWS') };
  });
}
