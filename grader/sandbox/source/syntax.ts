// The syntax tree of the JavaScript that a submission becomes.
import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';
import type { Place } from '../../model/errors.ts';
import { type Module, placeAt, sourcePlace } from './module.ts';

/** esbuild names its own helpers so. */
const HELPER = /^__[a-z]/;

/** Each node comes after its parts. */
export function nodesOf(code: string): AnyNode[] {
  const nodes: AnyNode[] = [];
  try {
    for (const statement of parse(code, { ecmaVersion: 'latest', sourceType: 'module' }).body) {
      const declared = statement.type === 'VariableDeclaration' ? nameOf(statement.declarations[0]?.id) : '';
      if (!HELPER.test(declared)) full(statement, (node) => nodes.push(node as AnyNode));
    }
  } catch (error) {
    // QuickJS takes a chain of thousands of terms, which is too deep for acorn. The nodes so far will do.
    if (!(error instanceof RangeError || error instanceof SyntaxError)) throw error;
  }
  return nodes;
}

/** The last part of a name: `now` for `Date.now`. */
export function nameOf(node: AnyNode | undefined): string {
  if (node?.type === 'MemberExpression') return node.computed ? '' : nameOf(node.property);
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : '';
  return node?.type === 'Identifier' || node?.type === 'PrivateIdentifier' ? node.name : '';
}

export function placeOfNode(module: Module, { start }: AnyNode): Place | undefined {
  return sourcePlace(module, placeAt(module.code, start));
}
