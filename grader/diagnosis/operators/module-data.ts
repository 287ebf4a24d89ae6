// Which variable of the module a restart loses.
import type { AnyNode } from 'acorn';
import { allOf } from '../../model/words.ts';
import { nodesOf, placeOfNode } from '../../sandbox/source/syntax.ts';
import { type Diagnosis, findingOf } from '../rule.ts';
import type { Observed } from './observed.ts';

const CHANGING_METHODS = ['set', 'add', 'push', 'unshift', 'delete', 'splice'];

export function moduleVariable(observed: Observed): Diagnosis | undefined {
  if (!findingOf(observed, 'lost-on-restart')) return undefined;
  const nodes = nodesOf(observed.module.code);
  const functions = nodes.filter(({ type }) => type.includes('Function'));
  const inFunction = (node: AnyNode): boolean =>
    functions.some(({ start, end }) => start < node.start && node.end <= end);
  const declared = nodes.flatMap((node) =>
    node.type === 'VariableDeclarator' && node.id.type === 'Identifier' ? node.id : [],
  );
  const local = declared.filter(inFunction).map(({ name }) => name);
  const global = declared.map(({ name }) => name).filter((name) => !local.includes(name));

  const changes = nodes.filter(inFunction).flatMap((node) => {
    const name = rootOf(targetOf(node));
    return name && (name.startsWith('this.') || global.includes(name)) ? { name: `\`${name}\``, node } : [];
  });
  const names = [...new Set(changes.map(({ name }) => name))];
  if (!changes[0]) return undefined;
  return {
    code: 'module-variable',
    message:
      `The operator changes ${allOf(names)} as it runs, and ${names.length > 1 ? 'these are' : 'that is'} in its ` +
      'own memory and not in managed state. A restart loads the file afresh, and brings back only state and timers.',
    place: placeOfNode(observed.module, changes[0].node),
  };
}

function targetOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression') return node.argument;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object, property } = node.callee;
  return property.type === 'Identifier' && CHANGING_METHODS.includes(property.name) ? object : undefined;
}

/** `totals` for `totals[key].count`, and `this.totals` for a field of the operator. */
function rootOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type !== 'MemberExpression') return undefined;
  if (node.object.type !== 'ThisExpression') return rootOf(node.object);
  return node.property.type === 'Identifier' ? `this.${node.property.name}` : undefined;
}
