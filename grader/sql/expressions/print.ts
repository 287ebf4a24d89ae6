import { at, inPairs } from '../../model/arrays.ts';
import { isText, STRING, typeName } from '../../model/types.ts';
import { commonType, isBinary, isDatetime, isInterval } from './common-type.ts';
import type { CallExpr, Expr, LiteralExpr } from './expr.ts';
import { isWhen } from './functions/conditional.ts';
import { unitInterval } from './intervals.ts';
import { converter } from './values/convert.ts';

/** Operators, from the loosest to the tightest. */
const LEVELS = [/^OR$/, /^AND$/, /^NOT$/, /^IS /, /^([<>=]+|LIKE|SIMILAR TO)$/, /^[+-]$/, /^([*/%]|\|\|)$/];

/** SQL for a message. A CAST that only widens its operand is left out: the student seldom wrote it. */
export function printExpr(expr: Expr, nameOf: (index: number) => string): string {
  const print = (node: Expr, least: number = 0): string => {
    if (node.kind === 'column') return nameOf(node.index);
    if (node.kind === 'literal') return printLiteral(node);
    if (isCoercion(node)) return print(at(node.args, 0), least);
    const level = LEVELS.findIndex((operators) => operators.test(node.name));
    if (level < 0)
      return printFunction(
        node,
        node.args.map((arg) => print(arg)),
      );
    const operands = node.args.map((arg, index) => print(arg, index === 0 && node.args.length > 1 ? level : level + 1));
    const text = printOperator(node.name, operands);
    return level < least ? `(${text})` : text;
  };
  return print(expr);
}

function isCoercion({ name, type, args }: CallExpr): boolean {
  const from = args[0]?.type;
  return (
    name === 'CAST' &&
    !!from &&
    !from.timeAttribute &&
    commonType([from, type])?.kind === type.kind &&
    from.scale <= type.scale
  );
}

function printOperator(name: string, operands: readonly string[]): string {
  const [a, b, escaper] = operands;
  if (b === undefined) return name.startsWith('IS') ? `${a} ${name}` : `${name}${name === 'NOT' ? ' ' : ''}${a}`;
  return escaper && /^(LIKE|SIMILAR)/.test(name) ? `${a} ${name} ${b} ESCAPE ${escaper}` : operands.join(` ${name} `);
}

function printFunction({ name, type, args }: CallExpr, texts: readonly string[]): string {
  const [a, b, c] = texts;
  if (name.endsWith('CAST')) return `${name}(${a} AS ${typeName(type)})`;
  if (name === 'ARRAY[]' || name === 'MAP[]') return `${name.slice(0, -1)}${texts.join(', ')}]`;
  if (name === '[]') return printItem(args, `${a}`, `${b}`);
  if (name === 'JSON_OBJECT')
    return `${name}(${inPairs(texts.slice(1))
      .map((pair) => pair.join(' VALUE '))
      .join(', ')})`;
  if (name === 'JSON_ARRAY') return `${name}(${texts.slice(1).join(', ')})`;
  if (name.startsWith('JSON_') && c) return `${name}(${a}, ${b} …)`;
  if (name === 'TIME BETWEEN') return `(${b} - ${c}) ${a}`;
  if (name === 'EXTRACT') return `EXTRACT(${a} FROM ${b})`;
  if (name === 'TRIM') return `TRIM(${a} ${b} FROM ${c})`;
  if (name === 'POSITION') return `POSITION(${a} IN ${b}${c ? ` FROM ${c}` : ''})`;
  if (args[1]?.type.kind === 'SYMBOL') return `${name}(${a} TO ${b})`;
  if (name !== 'CASE') return /^(CURRENT_(DATE|TIME)|LOCAL)/.test(name) ? name : `${name}(${texts.join(', ')})`;
  const keyword = (index: number): string => (isWhen(index, args) ? 'WHEN' : index % 2 === 1 ? 'THEN' : 'ELSE');
  return `CASE ${texts.map((text, index) => `${keyword(index)} ${text}`).join(' ')} END`;
}

function printItem([holder]: readonly Expr[], text: string, which: string): string {
  const field = holder?.type.kind === 'ROW' ? holder.type.parts?.[Number(which) - 1] : undefined;
  return field ? `${text}.${field.name}` : `${text}[${which}]`;
}

function printLiteral({ value, type }: LiteralExpr): string {
  if (value === null) return 'NULL';
  if (type.kind === 'SYMBOL') return String(value);
  if (isBinary(type)) return `X'${Buffer.from(String(value), 'latin1').toString('hex')}'`;
  if (isInterval(type)) return printInterval(Number(value), type.kind === 'INTERVAL_YEAR_MONTH');
  const text = String(converter(type, STRING)(value));
  if (isText(type)) return `'${text.replaceAll("'", "''")}'`;
  return isDatetime(type) ? `${type.kind.replace('_LTZ', '')} '${text}'` : text;
}

function printInterval(size: number, inMonths: boolean): string {
  const count = (unit: string): number => size / Number(unitInterval(unit)?.value);
  const units = inMonths ? ['YEAR', 'MONTH'] : ['DAY', 'HOUR', 'MINUTE'];
  const unit = units.find((candidate) => Number.isInteger(count(candidate))) ?? 'SECOND';
  return `INTERVAL '${count(unit)}' ${unit}`;
}
