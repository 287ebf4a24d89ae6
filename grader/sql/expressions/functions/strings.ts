import { at } from '../../../model/arrays.ts';
import { BOOLEAN, type DataType, dataType, INT, isInteger, MAX_LENGTH, STRING } from '../../../model/types.ts';
import { type Expr, literal } from '../expr.ts';
import { checkTextLength, runtimeError } from '../failures.ts';
import { parseFloating } from '../values/numbers.ts';
import { lengthOf, positionOf, reverseText, sliceText, trimText } from '../values/text.ts';
import { callOf, type Family, nullable, ownType, type SqlFunction, scalar, typeAt } from './definition.ts';
import { matchSignature } from './signature.ts';

/** A VARCHAR as long as the argument at this position. */
function varying(index: number): (args: readonly Expr[]) => DataType {
  return (args) => dataType('VARCHAR', typeAt(args, index).precision);
}

function joinedType(args: readonly Expr[]): DataType {
  const [a, b] = [typeAt(args, 0), typeAt(args, 1)];
  const kind = a.kind === 'VARCHAR' || a.kind === 'VARBINARY' ? a.kind : b.kind;
  return dataType(kind, Math.min(MAX_LENGTH, a.precision + b.precision));
}

function join(parts: readonly string[], separator: string, builder: string): string {
  checkTextLength(
    parts.reduce((length, part) => length + part.length + separator.length, -separator.length),
    builder,
  );
  return parts.join(separator);
}

/** A negative start counts from the end. */
function substring(text: string, from: number, length: number = MAX_LENGTH): string | null {
  if (length < 0) return null;
  const start = from < 0 ? lengthOf(text) + from : Math.max(from - 1, 0);
  return start < 0 ? '' : sliceText(text, start, start + length);
}

function padding(side: 'padStart' | 'padEnd'): SqlFunction {
  return scalar('text, int, text', STRING, (text: string, length: number, pad: string) => {
    if (length < 0 || pad === '') return null;
    checkTextLength(length, side === 'padStart' ? 'LPAD' : 'RPAD');
    return text.slice(0, length)[side](length, pad);
  });
}

function overlay(text: string, part: string, start: number, length: number = part.length): string {
  if (start <= 0 || start > text.length) return text;
  const rest = length > 0 && start + length <= text.length ? text.slice(start - 1 + length) : '';
  return join([text.slice(0, start - 1), part, rest], '', 'OVERLAY');
}

/** A negative start searches backwards. */
function instr(text: string, part: string, start: number = 1, occurrence: number = 1): number {
  if (occurrence <= 0) throw runtimeError(`INSTR is asked for occurrence ${occurrence}`, 'Count from 1.');
  if (start < 0) {
    const mirrored = instr(reverseText(text), reverseText(part), -start, occurrence);
    return mirrored && lengthOf(text) + 2 - mirrored - lengthOf(part);
  }
  let position = start && positionOf(part, text, start);
  for (let i = 1; i < occurrence && position > 0 && part !== ''; i++) position = positionOf(part, text, position + 1);
  return position;
}

function splitIndex(text: string, separator: string | number, index: number): string | null {
  if (text === '' || (typeof separator === 'number' && (separator < 1 || separator > 255))) return null;
  return text.split(typeof separator === 'number' ? String.fromCharCode(separator) : separator || /\s/)[index] ?? null;
}

function translate(text: string, from: string, to: string): string {
  const targets = [...to];
  // Reversed, so that the first mention of a character counts.
  const replacements = new Map([...from].map((char, i) => [char, targets[i] ?? ''] as const).reverse());
  return [...text].map((char) => replacements.get(char) ?? char).join('');
}

/** A test of a text that is FALSE for NULL. Of a number, Flink asks only its type. */
function textTest(holds: (text: string) => boolean, ofNumber: (type: DataType) => boolean): SqlFunction {
  return {
    takes: 'text',
    bind(args, { name }) {
      if (matchSignature('number', args)) return literal(ofNumber(ownType(args)), BOOLEAN);
      return matchSignature('text', args) && callOf(name, args, BOOLEAN, false);
    },
    compile: (_, args) => (row, clock) => {
      const text = at(args, 0)(row, clock);
      return typeof text === 'string' && holds(text);
    },
  };
}

export const strings: Family = {
  '||': scalar('text, text | bytes, bytes', joinedType, (a: string, b: string) => {
    checkTextLength(a.length + b.length, '||');
    return a + b;
  }),
  CONCAT: scalar('text…', STRING, (...parts: string[]) => join(parts, '', 'CONCAT')),
  CONCAT_WS: {
    takes: 'text…',
    bind: (args, { name }) => matchSignature('text…', args) && callOf(name, args, STRING),
    compile: (_, args) => (row, clock) => {
      const [separator, ...values] = args.map((arg) => arg(row, clock));
      const parts = values.filter((value) => typeof value === 'string');
      return typeof separator === 'string' ? join(parts, separator, 'CONCAT_WS') : null;
    },
  },
  CHAR_LENGTH: scalar('text', INT, lengthOf),
  CHARACTER_LENGTH: scalar('text', INT, lengthOf),
  UPPER: scalar('text', ownType, (text: string) => text.toUpperCase()),
  LOWER: scalar('text', ownType, (text: string) => text.toLowerCase()),
  INITCAP: scalar('text', ownType, (text: string) =>
    text.replace(/[a-z\d]+/gi, (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()),
  ),
  SUBSTRING: nullable(scalar('text, int, int?', varying(0), substring)),
  SUBSTR: nullable(scalar('text, int, int?', varying(0), substring)),
  LEFT: nullable(scalar('text, int', varying(0), (text: string, n: number) => sliceText(text, 0, Math.max(n, 0)))),
  RIGHT: nullable(scalar('text, int', varying(0), (text: string, n: number) => (n > 0 ? sliceText(text, -n) : ''))),
  TRIM: scalar('keyword, text, text', varying(2), trimText),
  LTRIM: scalar('text, text?', varying(0), (text: string, unwanted: string = ' ') =>
    trimText('LEADING', unwanted, text),
  ),
  RTRIM: scalar('text, text?', varying(0), (text: string, unwanted: string = ' ') =>
    trimText('TRAILING', unwanted, text),
  ),
  BTRIM: scalar('text, text?', STRING, (text: string, unwanted: string = ' ') => trimText('BOTH', unwanted, text)),
  LPAD: padding('padStart'),
  RPAD: padding('padEnd'),
  REPEAT: scalar('text, int', STRING, (text: string, times: number) => {
    checkTextLength(text.length * times, 'REPEAT');
    return text.repeat(Math.max(times, 0));
  }),
  REVERSE: nullable(scalar('text', STRING, reverseText)),
  REPLACE: scalar('text, text, text', STRING, (text: string, old: string, replacement: string) =>
    join(old === '' ? ['', ...text.split(''), ''] : text.split(old), replacement, 'REPLACE'),
  ),
  TRANSLATE: scalar('text, text, text', STRING, translate),
  TRANSLATE3: scalar('text, text, text', STRING, translate),
  OVERLAY: scalar('text, text, integer, integer?', (args) => ({ ...joinedType(args), kind: 'VARCHAR' }), overlay),
  POSITION: scalar('text, text, int?', INT, positionOf),
  LOCATE: scalar('text, text, int?', INT, positionOf),
  INSTR: scalar('text, text, int?, int?', INT, instr),
  STARTSWITH: scalar('text, text | bytes, bytes', BOOLEAN, (text: string, start: string) => text.startsWith(start)),
  ENDSWITH: scalar('text, text | bytes, bytes', BOOLEAN, (text: string, end: string) => text.endsWith(end)),
  SPLIT_INDEX: nullable(scalar('text, text, int | text, int, int', STRING, splitIndex)),
  IS_DIGIT: textTest((text) => /^\p{Nd}+$/u.test(text), isInteger),
  IS_ALPHA: textTest(
    (text) => /^\p{L}+$/u.test(text),
    () => false,
  ),
  IS_DECIMAL: textTest(
    (text) => parseFloating(text.trim()) !== undefined,
    (type) => type.kind !== 'DECIMAL',
  ),
};
