// A condition that lets the wrong rows through.
import { conditionsOf, operandsOf } from '../../sql/syntax/conditions.ts';
import type { QueryText, Span } from '../../sql/syntax/query-text.ts';
import { unquoted } from '../../sql/syntax/tokens.ts';
import type { Mend } from '../mend.ts';
import type { Failure } from '../rule.ts';
import { shortened, WALL_CLOCK } from '../words.ts';

/** Each operand of the conditions' ANDs and ORs, with the connector that joins it to the others. */
function partsOf(
  query: QueryText,
  conditions: Span[] = conditionsOf(query),
): { span: Span; text: string; connector: string }[] {
  const within = (span: Span, connector: string): ReturnType<typeof partsOf> => {
    const operands = operandsOf(query, span);
    const [first] = operands;
    if (first && operands.length > 1) return operands.flatMap((operand) => within(operand, query.word(first.to)));
    const inner = query.inside(span.from);
    const grouped = query.word(span.from) === '(' && inner.to === span.to - 1 && query.word(inner.from) !== 'SELECT';
    return grouped ? within(inner, connector) : [{ span, text: shortened(query.show(span)), connector }];
  };
  return conditions.flatMap((condition) => within(condition, 'AND'));
}

/** Also the tests that filter no rows: those of a CASE and of a pattern's DEFINE. */
function testsOf(query: QueryText): ReturnType<typeof partsOf> {
  const until = (from: number, end: string): Span => ({
    from,
    to: [...query.level(from)].find((index) => query.word(index) === end) ?? from,
  });
  const cases = query.find('WHEN').map(({ to }) => until(to, 'THEN'));
  const definitions = query
    .find('DEFINE')
    .flatMap(({ to }) => query.items(until(to, ')')))
    .map(({ from, to }) => ({ from: from + 2, to }));
  return partsOf(
    query,
    [...conditionsOf(query), ...cases, ...definitions].filter(({ from, to }) => from < to),
  );
}

export function comparedWithNull(query: QueryText): Mend[] {
  return partsOf(query).flatMap(({ span: { to }, text }) => {
    const operator = query.word(to - 2);
    if (query.word(to - 1) !== 'NULL' || !['=', '<>', '!='].includes(operator)) return [];
    const message = `${text} is never true, because a comparison with NULL is unknown, whatever the other side holds. Only IS NULL and IS NOT NULL test for it.`;
    const test = operator === '=' ? 'IS' : 'IS NOT';
    return [
      query.replace({ from: to - 2, to: to - 1 }, test),
      query.replace({ from: to - 2, to }, 'IS NULL OR TRUE'),
    ].map((edit) => ({ code: 'compared-with-null', message, edits: [edit] }));
  });
}

export function nullWatermark(query: QueryText): Mend[] {
  return partsOf(query)
    .filter(({ span }) => /\bCURRENT_WATERMARK\b/i.test(query.source(span)))
    .map(({ span, text }) => ({
      code: 'watermark-is-null-at-first',
      message: `A table has no watermark until its first row has passed. For that row CURRENT_WATERMARK is NULL, so ${text} is not true, and the row is dropped.`,
      edits: [query.replace(span, `(${query.source(span)}) IS NOT FALSE`)],
    }));
}

export function unknownForNull(query: QueryText): Mend[] {
  return partsOf(query).map(({ span, text }) => ({
    code: 'comparison-drops-nulls',
    message: `${text} is neither true nor false where it meets a NULL, so such a row is dropped. The batch model keeps it.`,
    edits: [query.replace(span, `(${query.source(span)}) IS NOT FALSE`)],
  }));
}

const OTHER_BOUNDARY: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export function wrongComparison(query: QueryText): Mend[] {
  return testsOf(query).flatMap(({ span, text }) => {
    const index = [...query.level(span.from, span.to)].find((i) => query.word(i) in OTHER_BOUNDARY);
    if (index === undefined) return [];
    const operator = query.word(index);
    const to = (other: string): Mend['edits'] => [query.replace({ from: index, to: index + 1 }, other)];
    const reversed = operator.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));
    const [yours, wanted] = operator.endsWith('=') ? ['true', 'leaves out'] : ['false', 'includes'];
    return [
      {
        code: 'wrong-boundary',
        message: `${text} is ${yours} where its two sides are equal, and the batch model ${wanted} that case.`,
        edits: to(OTHER_BOUNDARY[operator] ?? operator),
      },
      ...[reversed, OTHER_BOUNDARY[reversed] ?? reversed].map((other) => ({
        code: 'reversed-comparison',
        message: `${text} compares the wrong way round.`,
        edits: to(other),
      })),
    ];
  });
}

export function equalityForRange(query: QueryText): Mend[] {
  return testsOf(query).flatMap(({ span: { to }, text }) => {
    if (query.word(to - 2) !== '=' || query.tokens[to - 1]?.kind !== 'number') return [];
    return Object.entries({ '<=': 'smaller', '>=': 'greater' }).map(([operator, others]) => ({
      code: 'equality-for-range',
      message: `${text} holds for that one value, and the batch model takes the ${others} ones too.`,
      edits: [query.replace({ from: to - 2, to: to - 1 }, operator)],
    }));
  });
}

export function wrongConnector(query: QueryText): Mend[] {
  return conditionsOf(query).flatMap((condition) => {
    const [left, right, ...others] = operandsOf(query, condition);
    if (!left || !right || others.length > 0) return [];
    const connector = { from: left.to, to: right.from };
    if (query.word(left.to) === 'AND') {
      const message = 'AND keeps a row only where both of its sides hold, and the batch model needs only one.';
      return [{ code: 'and-for-or', message, edits: [query.replace(connector, 'OR')] }];
    }
    // The OR was meant to join only its neighbours.
    const [from, to] = [operandsOf(query, left).at(-1)?.from ?? left.from, operandsOf(query, right)[0]?.to ?? right.to];
    const alternatives = query.source({ from, to });
    return [
      {
        code: 'and-binds-tighter',
        message: `AND binds more tightly than OR, so ${shortened(query.show({ from, to }))} is not one condition here. Only parentheses make it one.`,
        edits: [query.replace({ from, to }, `(${alternatives})`)],
      },
      {
        code: 'or-for-and',
        message: 'OR keeps a row where either of its sides holds, and the batch model needs both.',
        edits: [query.replace(connector, 'AND')],
      },
    ];
  });
}

/** A number or a text in a condition that the batch model does not have. */
export function wrongConstant(query: QueryText, { model }: Failure): Mend[] {
  return testsOf(query).flatMap(({ span, text }) =>
    query.tokens.slice(span.from, span.to).flatMap((token, offset) => {
      const [from, value] = [span.from + offset, unquoted(token)];
      const known = token.kind === 'string' ? model.texts : token.kind === 'number' ? model.numbers : [];
      if (known.includes(value) || query.word(from - 1) === 'INTERVAL') return [];
      return known.map((other) => {
        const written = token.kind === 'string' ? `'${other.replaceAll("'", "''")}'` : other;
        const byCase = other.toLowerCase() === value.toLowerCase() ? ' Letter case counts in a comparison.' : '';
        const message = `${text} has ${token.text} where the batch model has ${written}.${byCase}`;
        return { code: 'wrong-constant', message, edits: [query.replace({ from, to: from + 1 }, written)] };
      });
    }),
  );
}

export function needlessCondition(query: QueryText, { scenario }: Failure): Mend[] {
  const retracts = scenario.events.some((event) => event.type === 'row' && event.kind !== '+I');
  const wholes = conditionsOf(query)
    .filter((span) => operandsOf(query, span).length > 1)
    .map((span) => ({ span, text: shortened(query.show(span)), connector: 'AND' }));
  return [...partsOf(query), ...wholes].map(({ span, text, connector }) => {
    const edits = [query.replace(span, connector === 'OR' ? 'FALSE' : 'TRUE')];
    if (WALL_CLOCK.test(query.source(span))) {
      const message = `${text} goes by the wall clock at the moment when a row passes. That has nothing to do with the row's own time, and differs on every replay.${retracts ? ' A retraction is tested later than its row, and may get another answer.' : ''}`;
      return { code: 'filter-on-the-clock', message, edits };
    }
    const effect =
      connector === 'OR' ? 'lets in rows that the batch model leaves out' : 'removes rows that the batch model keeps';
    return { code: 'needless-condition', message: `The condition ${text} ${effect}.`, edits };
  });
}

export function needlessLimit(query: QueryText): Mend[] {
  return query.find('LIMIT').flatMap(({ from }) => {
    const count = query.tokens[from + 1];
    if (count?.kind !== 'number') return [];
    const order = query.find('ORDER', 'BY').findLast((clause) => [...query.level(clause.from)].includes(from));
    const message = `LIMIT ${count.text} holds for the whole stream, and not for each key or window. The batch model has no such limit.`;
    return { code: 'needless-limit', message, edits: [query.replace({ from: order?.from ?? from, to: from + 2 }, '')] };
  });
}
