import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../model/time.ts';
import { dataType } from '../../model/types.ts';
import type { IntervalLiteral } from '../syntax/ast.ts';
import { type LiteralExpr, literal } from './expr.ts';
import { fractionToMillis } from './values/time-text.ts';

const DAY_TIME = dataType('INTERVAL_DAY_TIME');
const YEAR_MONTH = dataType('INTERVAL_YEAR_MONTH');

const MILLISECONDS: Record<string, number> = { WEEK: 7 * DAY, DAY, HOUR, MINUTE, SECOND, MILLISECOND: 1 };
const MONTHS: Record<string, number> = { YEAR: 12, QUARTER: 3, MONTH: 1 };

/** One of a unit, such as HOUR. */
export function unitInterval(unit: string): LiteralExpr | undefined {
  const size = MILLISECONDS[unit] ?? MONTHS[unit];
  return size === undefined ? undefined : literal(size, unit in MONTHS ? YEAR_MONTH : DAY_TIME);
}

/** The fields of a compound interval such as DAY TO SECOND, each with what precedes it and its greatest value. */
const FIELDS: readonly { unit: string; separator: string; most: number }[] = [
  { unit: 'YEAR', separator: '', most: 0 },
  { unit: 'MONTH', separator: '-', most: 11 },
  { unit: 'DAY', separator: '', most: 0 },
  { unit: 'HOUR', separator: ' ', most: 23 },
  { unit: 'MINUTE', separator: ':', most: 59 },
  { unit: 'SECOND', separator: ':', most: 59 },
];

const DEFAULT_DIGITS = 2;

/** A literal that declares more digits can size a window, but is no operand. Its type alone has a precision. */
export const MAX_COMPUTED_DIGITS = 3;

/** The unit that Flink 2.2.0 takes for the one written behind INTERVAL. */
export function unitAsRead(unit: string): string {
  return { WEEK: 'HOUR', QUARTER: 'MONTH' }[unit] ?? unit;
}

export function bindInterval(node: IntervalLiteral): LiteralExpr {
  const { unit, toUnit = unit, precision = 0, text, place } = node;
  const one = unitInterval(unitAsRead(unit));
  if (!one) throw unsupported(`an interval in the unit ${unit}`, place);
  const indexOf = (name: string): number => FIELDS.findIndex((field) => field.unit === name);
  const rest = FIELDS.slice(indexOf(unit) + 1, indexOf(toUnit) + 1);
  const tail = rest.map(({ separator }) => `${separator}(\\d{1,2})`).join('');
  const match = new RegExp(`^([+-]?)(\\d+)${tail}${toUnit === 'SECOND' ? '(?:\\.(?<fraction>\\d+))?' : ''}$`).exec(
    text.trim(),
  );
  const amounts = rest.map((_, index) => Number(match?.[index + 3]));
  if (!match || rest.some(({ most }, index) => (amounts[index] ?? 0) > most)) {
    const example = `5${rest.map(({ separator }) => `${separator}05`).join('')}`;
    const written = toUnit === unit ? unit : `${unit} TO ${toUnit}`;
    const message = `'${text}' is not a valid interval in ${written}. Write it like INTERVAL '${example}' ${written}.`;
    throw new InvalidSubmission('invalid-interval', message, place);
  }
  const leading = Number(match[2]);
  checkDigits(node, leading);
  let size = leading * Number(one.value) + fractionToMillis(match.groups?.fraction ?? '');
  for (const [index, field] of rest.entries()) size += (amounts[index] ?? 0) * Number(unitInterval(field.unit)?.value);
  const type = precision > MAX_COMPUTED_DIGITS && !(unit in MONTHS) ? { ...one.type, precision } : one.type;
  return literal((match[1] === '-') === node.negated ? size : 0 - size, type);
}

function checkDigits({ text, unit, precision = DEFAULT_DIGITS, place }: IntervalLiteral, leading: number): void {
  const digits = String(leading).length;
  if (leading >= 2 ** 31)
    throw new InvalidSubmission('invalid-interval', `The interval '${text}' is too long. Use a larger unit.`, place);
  if (digits <= precision) return;
  const fix =
    digits > MAX_COMPUTED_DIGITS
      ? 'Use a larger unit.'
      : `Write INTERVAL '${text}' ${unit}(${digits}), or use a larger unit.`;
  const message = `INTERVAL '${text}' ${unit} has more than the ${precision} digits that Flink allows it. ${fix}`;
  throw new InvalidSubmission('interval-precision', message, place);
}
