// The right rows, with a value that the query has altered on the way out.
import { showRow, showValue } from '../../checks/show.ts';
import { changedValues } from '../difference.ts';
import { allowsNull } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';

export function roundedValue(failure: Failure): Diagnosis | undefined {
  for (const { term, expected, actual, index } of changedValues(failure)) {
    const places = /^(?:ROUND\(.*, (\d+)\)|CAST\(.* AS DECIMAL\(\d+, (\d+)\)\))$/.exec(term.text);
    const [wanted = null, got = null] = [expected[index], actual[index]];
    if (!places || wanted === null || got === null) continue;
    const step = 10 ** -Number(places[1] ?? places[2]);
    if (Math.abs(Number(wanted) - Number(got)) >= step) continue;
    const message = `${term.text} rounds ${showValue(wanted)} to ${showValue(got)}. The batch model keeps those digits.`;
    return { code: 'rounded-value', message };
  }
  return undefined;
}

export function defaultForNull(failure: Failure): Diagnosis | undefined {
  const filled = changedValues(failure).find(
    ({ term, expected, index }) =>
      expected[index] === null && /\b(COALESCE\(.*|IFNULL\(.*|LAG\([^()]*, \d+), (-?[\d.]+|'.*')\)/.test(term.text),
  );
  if (!filled) return undefined;
  const message = `${filled.term.text} gives a value even where there is none to go by, and made ${showRow(filled.actual)}. The batch model leaves the unknown as NULL: ${showRow(filled.expected)}.`;
  return { code: 'default-for-null', message };
}

export function nullForDefault(failure: Failure): Diagnosis | undefined {
  const changed = changedValues(failure);
  const [first] = changed;
  const onlyNulls = changed.every(({ term, actual, index }) => actual[index] === null && !allowsNull(term));
  const { mindsNulls, texts, numbers } = failure.model;
  const wanted = first?.expected[first.index];
  const isDefault = texts.includes(String(wanted)) || numbers.some((number) => Number(number) === Number(wanted));
  if (!first || !onlyNulls || !mindsNulls || !isDefault) return undefined;
  const message = `${first.term.text} came to NULL in ${showRow(first.actual)}, and the query says nothing about that case. The batch model does, and has ${showValue(first.expected[first.index] ?? null)} there.`;
  return { code: 'null-for-default', message };
}

export function oppositeSign(failure: Failure): Diagnosis | undefined {
  const changed = changedValues(failure);
  const [first] = changed;
  const negated = changed.every(
    ({ expected, actual, index }) => Number(actual[index]) === -Number(expected[index]) && Number(actual[index]) !== 0,
  );
  if (!first || !negated || !first.term.text.includes(' - ')) return undefined;
  const message = `${first.term.text} subtracts the wrong way round: you have ${showRow(first.actual)} where the batch model has ${showRow(first.expected)}.`;
  return { code: 'opposite-sign', message };
}
