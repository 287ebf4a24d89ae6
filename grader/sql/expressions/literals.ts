import { parseDecimal } from '../../model/decimal.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { DAY } from '../../model/time.ts';
import { BIGINT, BOOLEAN, DOUBLE, dataType, INT } from '../../model/types.ts';
import type { IntervalLiteral, Keyword, Literal } from '../syntax/ast.ts';
import { MAX_DIGITS } from './common-type.ts';
import { type LiteralExpr, literal } from './expr.ts';
import { bindInterval } from './intervals.ts';
import { isDate, midnight } from './values/calendar.ts';
import { clockTime, fractionToMillis, withFineDigits } from './values/time-text.ts';

export function bindLiteral(node: Literal | IntervalLiteral | Keyword): LiteralExpr {
  if (node.kind === 'keyword') return literal(node.text, dataType('SYMBOL'));
  if (node.kind === 'interval') return bindInterval(node);
  switch (node.type) {
    case 'null':
      return literal(null, dataType('NULL'));
    case 'unknown':
      return literal(null, BOOLEAN);
    case 'boolean':
      return literal(node.text === 'TRUE', BOOLEAN);
    case 'number':
      return bindNumber(node);
    case 'string':
      return literal(node.text, dataType('CHAR', node.text.length));
    case 'binary':
      if (!/^([\da-f]{2})*$/i.test(node.text)) throw invalid(node, 'Write two hexadecimal digits for each byte.');
      return literal(Buffer.from(node.text, 'hex').toString('latin1'), dataType('BINARY', node.text.length / 2));
    default:
      return bindTemporal(node, node.type);
  }
}

function bindNumber(node: Literal): LiteralExpr {
  if (/e/i.test(node.text)) {
    if (!Number.isFinite(Number(node.text))) throw invalid(node, 'It is too large for a DOUBLE.');
    return literal(Number(node.text) + 0, DOUBLE);
  }
  const { unscaled, scale } = parseDecimal(node.text) ?? { unscaled: 0n, scale: 0 };
  if (scale === 0 && BigInt.asIntN(32, unscaled) === unscaled) return literal(Number(unscaled), INT);
  if (BigInt.asIntN(64, unscaled) !== unscaled || scale >= MAX_DIGITS)
    throw invalid(node, 'It has too many digits. CAST a text to DECIMAL instead.');
  if (scale === 0) return literal(unscaled, BIGINT);
  const precision = Math.max(unscaled.toString().replace('-', '').length, scale + 1);
  return literal(unscaled, dataType('DECIMAL', precision, scale));
}

const DATE = String.raw`(?<year>\d{1,4})-(?<month>\d\d?)-(?<day>\d\d?)`;
const TIME = String.raw`(?<hour>\d\d?):(?<minute>\d\d?):(?<second>\d\d?)(?:\.(?<fraction>\d*))?`;

const TEMPORAL_FORMS = {
  date: { form: new RegExp(`^${DATE}$`), example: "DATE '2024-03-01'" },
  time: { form: new RegExp(`^${TIME}$`), example: "TIME '09:30:00'" },
  timestamp: { form: new RegExp(`^${DATE}(?: ${TIME})?$`), example: "TIMESTAMP '2024-03-01 09:30:00'" },
};

function bindTemporal(node: Literal, type: keyof typeof TEMPORAL_FORMS): LiteralExpr {
  const { form, example } = TEMPORAL_FORMS[type];
  const groups = form.exec(node.text)?.groups;
  const field = (name: string, absent: number = 0): number => Number(groups?.[name] ?? absent);
  const date = [field('year', 1970), field('month', 1), field('day', 1)] as const;
  if (!groups || !isDate(...date) || field('hour') > 23 || field('minute') > 59 || field('second') > 59) {
    throw invalid(node, `Write it like ${example}.`);
  }
  if (type === 'date') return literal(midnight(...date) / DAY, dataType('DATE'));
  const { fraction = '' } = groups;
  const time = clockTime(field('hour'), field('minute'), field('second')) + fractionToMillis(fraction);
  if (type === 'time') return literal(time, dataType('TIME'));
  return literal(
    withFineDigits(midnight(...date) + time, fraction),
    dataType('TIMESTAMP', Math.min(fraction.length, 9)),
  );
}

function invalid({ text, type, place }: Literal, fix: string): InvalidSubmission {
  return new InvalidSubmission('invalid-literal', `'${text}' is not a valid ${type}. ${fix}`, place);
}
