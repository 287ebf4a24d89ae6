// The slips that people make in JavaScript, each with the edit that would undo it. A message follows "On line 12,".
import type { AnyNode } from 'acorn';
import { ROW_KINDS } from '../../model/change.ts';
import { nearest } from '../../model/nearest.ts';
import { formatDuration, parseDuration } from '../../model/time.ts';
import { nameOf } from '../../sandbox/source/syntax.ts';
import type { Guess, Mend } from './mend.ts';

const STRICTER: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OTHER_OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '<': ['>'],
  '<=': ['>='],
  '>': ['<'],
  '>=': ['<='],
  '&&': ['||'],
  '||': ['&&'],
  '===': ['!=='],
  '!==': ['==='],
  '+': ['-', '*'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
};
const OTHER_END: Readonly<Record<string, string>> = { find: 'findLast', findLast: 'find', min: 'max', max: 'min' };
const ROUNDINGS = ['floor', 'round', 'ceil'];
const CLOCKS = /^(Date\.now\(\)|\w+\.(currentWatermark|currentProcessingTime|timestamp))$/;

function mend(node: AnyNode, replacement: string, code: string, message: string): Mend {
  return { node, replacement, code, message };
}

/** The node with another operator between its sides. */
function rejoined(
  node: AnyNode & { left: AnyNode; right: AnyNode },
  operator: string,
  textOf: (node: AnyNode) => string,
): string {
  return `((${textOf(node.left)}) ${operator} (${textOf(node.right)}))`;
}

export const misspeltText: Guess = (node, _, { spec, model }) => {
  if (node.type !== 'Literal' || typeof node.value !== 'string') return [];
  const known = [...spec.tables.map(({ name }) => name), ...model.texts];
  const meant = known.includes(node.value) ? undefined : nearest(node.value, known);
  if (meant === undefined) return [];
  const message = `'${node.value}' is never equal to '${meant}': texts compare exactly, letter case included.`;
  return mend(node, JSON.stringify(meant), 'misspelt-text', message);
};

export const wrongKind: Guess = (node, textOf, { spec }) => {
  if (spec.output.mode !== 'updating' && !spec.tables.some(({ source }) => source !== 'append')) return [];
  const meaning = 'A new row is +I, a change is -U and then +U, and a row that goes for good is -D.';
  if (node.type === 'CallExpression' && nameOf(node.callee) === 'collect' && node.arguments.length === 1) {
    const message = `collect is given no kind, and so emits +I. ${meaning}`;
    return ROW_KINDS.slice(1).map((kind) =>
      mend(node, textOf(node).replace(/\)$/, `, "${kind}")`), 'wrong-kind', message),
    );
  }
  if (node.type !== 'Literal' || !ROW_KINDS.some((kind) => kind === node.value)) return [];
  const message = `${node.value} is the wrong kind. ${meaning}`;
  return ROW_KINDS.filter((kind) => kind !== node.value).map((kind) => mend(node, `"${kind}"`, 'wrong-kind', message));
};

export const kindLeftOut: Guess = (node, textOf) => {
  if (node.type !== 'BinaryExpression' || !/^[=!]==?$/.test(node.operator) || node.right.type !== 'Literal') return [];
  const { value } = node.right;
  const kind = ROW_KINDS.find((known) => known === value);
  if (!kind) return [];
  const twin = ROW_KINDS.find((other) => other !== kind && other[0] === kind[0]);
  const message = `the test for ${kind} leaves out ${twin}, which ${kind[0] === '+' ? 'adds' : 'takes away'} a row too.`;
  return mend(node, `(${textOf(node.left)})[0] ${node.operator} "${kind[0]}"`, 'kind-left-out', message);
};

export const boundary: Guess = (node, textOf) => {
  if (node.type !== 'BinaryExpression' || !STRICTER[node.operator]) return [];
  const message = `the \`${node.operator}\` decides wrongly when its two sides are equal.`;
  return mend(node, rejoined(node, `${STRICTER[node.operator]}`, textOf), 'wrong-boundary', message);
};

export const zeroForMissing: Guess = (node, textOf) => {
  const message = (what: string): string => `${what} takes 0 and '' for missing, as it does null and undefined.`;
  if (node.type === 'LogicalExpression' && node.operator === '||' && !/Binary|Unary|Logical/.test(node.left.type)) {
    return mend(node, rejoined(node, '??', textOf), 'zero-taken-for-missing', message('`||`'));
  }
  return testsOf(node)
    .filter(({ type }) => /^(Identifier|MemberExpression|ChainExpression)$/.test(type))
    .map((test) =>
      mend(test, `(${textOf(test)} != null)`, 'zero-taken-for-missing', message(`the test of \`${textOf(test)}\``)),
    );
};

function testsOf(node: AnyNode): AnyNode[] {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return [node.test];
  if (node.type === 'LogicalExpression' && node.operator === '&&') return [node.left, node.right];
  return node.type === 'UnaryExpression' && node.operator === '!' ? [node.argument] : [];
}

export const nullForUndefined: Guess = (node, textOf) => {
  if (node.type !== 'BinaryExpression' || !/^[=!]==$/.test(node.operator)) return [];
  if (!/^(null|void 0)$/.test(textOf(node.right))) return [];
  const message =
    'the test tells null from undefined. A NULL column is null, and state that holds nothing gives undefined.';
  return mend(node, rejoined(node, node.operator.slice(0, 2), textOf), 'null-is-not-undefined', message);
};

export const nullCompared: Guess = (node, textOf, { spec }) => {
  if (node.type !== 'BinaryExpression' || !/^(!==?|[<>]=?)$/.test(node.operator)) return [];
  const column = nameOf(node.left);
  if (!spec.tables.some(({ columns }) => columns.some(({ name }) => name === column))) return [];
  const message = `the \`${node.operator}\` can hold where ${column} is null. In SQL, no comparison with NULL holds.`;
  return mend(node, `(${textOf(node.left)} != null && ${textOf(node)})`, 'null-compared', message);
};

export const wrongOrder: Guess = (node, textOf) => {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  const [name, { property }, [compare]] = [nameOf(node.callee), node.callee, node.arguments];
  const other = Object.hasOwn(OTHER_END, name) && OTHER_END[name];
  if (other) return mend(property, other, 'wrong-order', `\`${name}\` picks from the wrong end.`);
  if (name !== 'sort' && name !== 'toSorted') return [];
  if (compare)
    return mend(compare, `(a, b) => (${textOf(compare)})(b, a)`, 'wrong-order', 'the sort is the wrong way round.');
  const message = `${name}() with no function compares as text, so 10 comes before 9.`;
  return mend(node, textOf(node).replace(/\(\)$/, '((a, b) => a - b)'), 'sorted-as-text', message);
};

export const wrongRounding: Guess = (node, textOf) => {
  const name = node.type === 'MemberExpression' && textOf(node.object) === 'Math' ? nameOf(node) : '';
  if (![...ROUNDINGS, 'trunc'].includes(name)) return [];
  const others = ROUNDINGS.filter((other) => other !== name);
  return [
    mend(node, 'Number', 'wrong-rounding', `Math.${name} throws away digits that matter.`),
    ...others.map((other) => mend(node, `Math.${other}`, 'wrong-rounding', `Math.${name} rounds the wrong way.`)),
  ];
};

export const wrongClock: Guess = (node, textOf, { module }) => {
  const ctx = contextOf(module.code);
  if (!ctx || !CLOCKS.test(textOf(node))) return [];
  const message =
    `\`${textOf(node)}\` is the wrong time. A row's own is ctx.timestamp, the watermark trails behind that, and ` +
    'processing time is the clock on the wall.';
  return ['timestamp', 'currentProcessingTime', 'currentWatermark'].map((time) =>
    mend(node, `${ctx}.${time}`, 'wrong-clock', message),
  );
};

export const rowTimeForClock: Guess = (node, _, { spec, model, module }) => {
  const [ctx, name] = [contextOf(module.code), node.type === 'MemberExpression' && nameOf(node)];
  if (!ctx || !model.columns.has('_proctime') || !spec.tables.some(({ watermark }) => watermark?.column === name))
    return [];
  const message = `${name} is the time that the row itself claims. The batch model goes by the clock on the wall when it arrives.`;
  return mend(node, `${ctx}.currentProcessingTime`, 'wrong-clock', message);
};

/** The name that the operator gives its context. */
function contextOf(code: string): string | undefined {
  return /(\w+)\.(?:collect|\w+State)\(/.exec(code)?.[1];
}

export const clearedTooSoon: Guess = (node) => {
  if (node.type !== 'CallExpression' || nameOf(node.callee) !== 'clear') return [];
  const message = 'clear() throws away all that this state holds for the key, and some of that is needed afterwards.';
  return mend(node, 'void 0', 'cleared-too-soon', message);
};

export const wrongFallback: Guess = (node, textOf) => {
  if (node.type !== 'LogicalExpression' || node.operator !== '??') return [];
  const [left, right] = [textOf(node.left), textOf(node.right)];
  if (node.right.type !== 'Literal') {
    const message = `\`${left}\` is taken whenever it has a value, and that is not the value that the batch model takes.`;
    return mend(node, `(${right})`, 'wrong-fallback', message);
  }
  const message = `the \`??\` fills in ${right} where the batch model leaves the unknown as NULL.`;
  return right === 'null' ? [] : mend(node.right, 'null', 'default-for-null', message);
};

export const wrongDuration: Guess = (node, _, { model }) => {
  const differs = (own: number): string => `${formatDuration(own)} is not the length of time that the batch model has.`;
  if (node.type === 'Property' && nameOf(node.key) === 'ttl' && node.value.type === 'Literal') {
    const own = parseDuration(`${node.value.value}`) ?? 0;
    return model.durations.map((length) =>
      mend(node.value, `"${length}ms"`, 'wrong-duration', `the TTL of ${differs(own)}`),
    );
  }
  const value = node.type === 'VariableDeclarator' && node.init && productOf(node.init);
  if (node.type !== 'VariableDeclarator' || !node.init || !value || value < 5 || !Number.isSafeInteger(value))
    return [];
  const { init } = node;
  const message = `\`${nameOf(node.id)}\` is ${value}. Times are in milliseconds, and ${differs(value)}`;
  return model.durations
    .filter((length) => length !== value)
    .map((length) => mend(init, `${length}`, 'wrong-duration', message));
};

function productOf(node: AnyNode): number {
  if (node.type === 'BinaryExpression' && node.operator === '*') return productOf(node.left) * productOf(node.right);
  return node.type === 'Literal' && typeof node.value === 'number' ? node.value : Number.NaN;
}

export const wrongTimerTime: Guess = (node, textOf, { model }) => {
  const [time] = node.type === 'CallExpression' && /^register\w+Timer$/.test(nameOf(node.callee)) ? node.arguments : [];
  if (!time) return [];
  return [1, ...model.durations.flatMap((length) => [length - 1, length])].flatMap((shift) =>
    Object.entries({ early: '+', late: '-' }).map(([how, sign]) => {
      const message = `the timer is set too ${how}. It fires as soon as its clock reaches that very millisecond.`;
      return mend(time, `(${textOf(time)}) ${sign} ${shift}`, `timer-too-${how}`, message);
    }),
  );
};

export const wrongKey: Guess = (node, textOf, { spec }) => {
  if (node.type !== 'Property' || nameOf(node.key) !== 'keyBy' || node.value.type !== 'ObjectExpression') return [];
  const message = '`keyBy` gives the wrong key. Rows share state and timers only if their keys are equal.';
  return node.value.properties.flatMap((entry) => {
    const table = entry.type === 'Property' && spec.tables.find(({ name }) => name === nameOf(entry.key));
    if (!table) return [];
    return table.columns
      .filter(({ name }) => !textOf(entry).endsWith(`.${name}`))
      .map(({ name }) =>
        mend(entry, `${JSON.stringify(table.name)}: (row) => row[${JSON.stringify(name)}]`, 'wrong-key', message),
      );
  });
};

export const needlessTest: Guess = (node, textOf) => {
  const message = 'a test turns away what the batch model keeps.';
  if (node.type === 'LogicalExpression' && node.operator === '&&') {
    return [node.left, node.right].map((test) => mend(test, 'true', 'test-too-strict', message));
  }
  if (node.type !== 'IfStatement' || node.alternate) return [];
  const leaves = /^\{?\s*(return|continue);/.test(textOf(node.consequent));
  return mend(node.test, `${!leaves}`, 'test-too-strict', message);
};

export const wrongOperator: Guess = (node, textOf) => {
  if (node.type !== 'BinaryExpression' && node.type !== 'LogicalExpression') return [];
  const message = `the \`${node.operator}\` is the wrong operator.`;
  const others = OTHER_OPERATORS[node.operator] ?? [];
  return others.map((other) => mend(node, rejoined(node, other, textOf), 'wrong-operator', message));
};

export const wrongColumn: Guess = (node, _, { spec }) => {
  if (node.type !== 'MemberExpression') return [];
  const name = nameOf(node);
  const others = spec.tables.flatMap(({ columns }) => {
    const own = columns.find((column) => column.name === name);
    return columns.filter((column) => column !== own && column.type.kind === own?.type.kind);
  });
  return others.map((other) => mend(node.property, other.name, 'wrong-column', `${name} is the wrong column.`));
};
