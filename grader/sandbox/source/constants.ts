// The values that an operator's source names. They only aim the search, so one too many does no harm: names are
// looked up without regard to scope, and `Time.HOUR` is whatever was last called `HOUR`.
import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import { ROW_KINDS } from '../../model/change.ts';
import type { Constants } from '../../model/trace.ts';
import { nameOf, nodesOf } from './syntax.ts';

type Constant = number | string;

const OPERATORS: Readonly<Record<string, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '|': (left, right) => left | right,
  '&': (left, right) => left & right,
};

/** By the last part of the name: `Math.pow`, `Date.UTC`. */
const FUNCTIONS: ReadonlyMap<string, (...args: number[]) => number> = new Map(
  Object.entries({ pow: Math.pow, floor: Math.floor, ceil: Math.ceil, round: Math.round, UTC: Date.UTC }),
);

/** Of JavaScript that QuickJS has accepted. Each list is in the order of the code. */
export function constantsOf(code: string): Constants {
  const nodes = nodesOf(code);
  const folder = new Folder();
  // A function may use a constant that is declared below it.
  for (const node of [...nodes, ...nodes]) folder.visit(node);

  // A state's name says nothing of the input, and nor does the 60 of `60 * 1000`.
  const idle = new Set(
    nodes.flatMap((node) => {
      if (isCall(node, /State$/)) return node.arguments.slice(0, 1);
      return folder.valueOf(node) === undefined ? [] : operandsOf(node);
    }),
  );
  const values = nodes
    .filter((node) => !idle.has(node))
    .toSorted((a, b) => a.start - b.start)
    .flatMap((node) => [folder.valueOf(node), folder.scaleOf(node), folder.tableKeyOf(node)]);
  const patterns = nodes.flatMap((node) => {
    if (node.type === 'Literal') return node.regex?.pattern ?? [];
    return isCall(node, /^RegExp$/) ? `${folder.valueOf(node.arguments[0]) ?? ''}` || [] : [];
  });
  const distinct = [...new Set(values)].filter((value) => !ROW_KINDS.some((kind) => kind === value));
  return {
    numbers: distinct.filter((value): value is number => Number.isFinite(value)),
    strings: distinct.filter((value) => typeof value === 'string'),
    patterns: [...new Set(patterns)],
  };
}

/** Works out the expressions that are constant. It must visit a node's parts before the node. */
class Folder {
  readonly #values = new Map<AnyNode | null | undefined, Constant | undefined>();
  readonly #scales = new Map<AnyNode, number>();
  readonly #named = new Map<string, Constant>([['MAX_SAFE_INTEGER', Number.MAX_SAFE_INTEGER]]);

  visit(node: AnyNode): void {
    this.#values.set(node, this.#fold(node));
    if (node.type === 'BinaryExpression') this.#noteScale(node, node.operator, node.left, node.right);
    if (node.type === 'VariableDeclarator') this.#name(node.id, node.init);
    if (node.type === 'Property' || node.type === 'PropertyDefinition') this.#name(node.key, node.value);
    // A namespace's exports become these.
    if (node.type === 'AssignmentExpression' && node.operator === '=') this.#name(node.left, node.right);
  }

  valueOf(node: AnyNode | null | undefined): Constant | undefined {
    return this.#values.get(node);
  }

  /** 60,000 for `time / 1000 / 60`, which no part of it equals. */
  scaleOf(node: AnyNode): number | undefined {
    const scale = this.#scales.get(node);
    return scale && Number(Math.max(scale, 1 / scale).toPrecision(15));
  }

  /** `EUR` for `{ EUR: 1.1 }`. */
  tableKeyOf(node: AnyNode): string | undefined {
    return node.type === 'Property' && node.value.type === 'Literal' ? nameOf(node.key) || undefined : undefined;
  }

  #name(target: AnyNode, node: AnyNode | null | undefined): void {
    const value = this.valueOf(node);
    if (value !== undefined && nameOf(target)) this.#named.set(nameOf(target), value);
  }

  #noteScale(node: AnyNode, operator: string, left: AnyNode, right: AnyNode): void {
    const factor = this.valueOf(right);
    if (typeof factor !== 'number' || factor <= 0 || this.valueOf(node) !== undefined) return;
    if (operator === '*') this.#scales.set(node, (this.#scales.get(left) ?? 1) * factor);
    if (operator === '/') this.#scales.set(node, (this.#scales.get(left) ?? 1) / factor);
  }

  #fold(node: AnyNode): Constant | undefined {
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'bigint') return Number(node.value);
        return typeof node.value === 'number' || typeof node.value === 'string' ? node.value : undefined;
      case 'TemplateElement':
        return node.value.cooked || undefined;
      case 'Identifier':
      case 'MemberExpression':
        return this.#named.get(nameOf(node));
      case 'UnaryExpression': {
        const value = this.valueOf(node.argument);
        return node.operator === '-' && typeof value === 'number' ? 0 - value : undefined;
      }
      case 'BinaryExpression':
        return this.#apply(OPERATORS[node.operator], operandsOf(node));
      case 'CallExpression':
        return this.#apply(FUNCTIONS.get(nameOf(node.callee)), operandsOf(node));
      default:
        return undefined;
    }
  }

  #apply(operation: ((...args: number[]) => number) | undefined, operands: readonly AnyNode[]): number | undefined {
    const values = operands.map((operand) => this.valueOf(operand));
    return values.every((value) => typeof value === 'number') ? operation?.(...values) : undefined;
  }
}

function operandsOf(node: AnyNode): AnyNode[] {
  if (node.type === 'BinaryExpression') return [node.left, node.right];
  if (node.type === 'UnaryExpression') return [node.argument];
  return node.type === 'CallExpression' ? node.arguments : [];
}

function isCall(node: AnyNode, name: RegExp): node is CallExpression | NewExpression {
  return (node.type === 'CallExpression' || node.type === 'NewExpression') && name.test(nameOf(node.callee));
}
