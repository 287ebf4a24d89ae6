import { readFileSync } from 'node:fs';
import { InvalidSubmission, unsupported } from '../../../model/errors.ts';
import { fromJson } from '../../../model/parse-value.ts';
import { STRING } from '../../../model/types.ts';
import { parseColumnDefinition, parseType } from '../../syntax/parse.ts';
import { call } from '../calls.ts';
import { explicitCast } from '../cast.ts';
import { column, type Expr, literal } from '../expr.ts';
import { bindLiteral } from '../literals.ts';
import { printExpr } from '../print.ts';

export function fixture(name) {
  return readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
}

export function jsonLines(name) {
  return fixture(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** The table that the recorded answers were computed on. */
const table = JSON.parse(fixture('table.json'));
export const NAMES = Object.keys(table.columns);
const TYPES = Object.values(table.columns).map((definition) => parseType(definition));

export const ROWS = table.rows.map((row) => row.map((value, index) => fromJson(value, TYPES[index])));

export function parse(sql) {
  return parseColumnDefinition(`AS ${sql}`).expression;
}

/** Binds a scalar expression over that table, with no planner. */
export function bind(sql): Expr {
  return bindNode(parse(sql));
}

export function bindNode(node): Expr {
  if (node.kind === 'call') return call(node.name, node.args.map(bindNode), node.place);
  if (node.kind === 'cast') return explicitCast(bindNode(node.operand), node.type, node, node.place);
  if (node.kind === 'unsupported') throw unsupported(node.feature);
  if (node.kind !== 'column') return bindLiteral(node);
  if (node.function) return call(node.function, []);
  const index = NAMES.indexOf(node.path[0]);
  if (index < 0) throw new InvalidSubmission('unknown-column', node.path[0]);
  return node.path.slice(1).reduce((row, name) => call('.', [row, literal(name, STRING)]), column(index, TYPES[index]));
}

export function show(expr) {
  return printExpr(expr, (index) => NAMES[index]);
}
