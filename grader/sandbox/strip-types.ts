import { transform } from 'sucrase';
import { InvalidSubmission, type Place, Unsupported } from '../model/errors.ts';
import { stackLimit } from './budget.ts';
import { shorten } from './log.ts';

/** A submission as JavaScript. Each line of the code comes from the same line of the source. */
export interface Module {
  readonly file: string;
  readonly source: string;
  readonly code: string;
}

const IMPORT = /^[ \t]*import\s+(?!type\b)([\w$\s{},*]+?)\s*from\s*['"]([^'"\n]+)['"]/gm;
const NAMESPACE = /^[ \t]*(?:export\s+)?(?:namespace|module)\s+([\w$]+)[\w$.]*\s*\{/gm;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;

export function stripTypes(source: string, file: string): Module {
  const code = transpile(source);
  refuseUnusedImports(source, code);
  refuseNamespaces(source, code);
  return { file, source, code };
}

export function strayImport(name: string, place?: Place): InvalidSubmission {
  const message =
    `The operator imports '${shorten(name)}', but it is one file, and runs where there is nothing to import. ` +
    "Remove the import. Types alone may be imported: import type { Operator } from 'rowkind'.";
  return new InvalidSubmission('stray-import', message, place);
}

export function syntaxError(reason: string, place?: Place): InvalidSubmission {
  return new InvalidSubmission('syntax-error', `There is a syntax error: ${shorten(reason)}.`, place);
}

export function placeAt(source: string, offset: number): Place {
  const lines = source.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function transpile(source: string): string {
  try {
    return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (error) {
    if (error instanceof RangeError) throw stackLimit();
    const { message, pos } = error as Error & { pos?: number };
    const place = pos === undefined ? undefined : placeAt(source, pos);
    throw syntaxError(message.replace(/ \(\d+:\d+\)$/, ''), place);
  }
}

/** What sucrase dropped was a statement: in a comment or a string, it would still be there. */
function dropped(pattern: RegExp, source: string, code: string): RegExpExecArray[] {
  return [...source.matchAll(pattern)].filter(([text]) => !code.includes(text.trim()));
}

/** An import that is used as a value fails on loading, and one that is used as a type is harmless. This is the rest. */
function refuseUnusedImports(source: string, code: string): void {
  for (const { 0: text, 1: names = '', 2: from = '', index } of dropped(IMPORT, source, code)) {
    if (from === 'rowkind' || /\btype\s/.test(names)) continue;
    const elsewhere = new Set(
      source
        .replace(text, '')
        .replace(COMMENT, '')
        .match(/[\w$]+/g),
    );
    const bound = names.split(',').map((name) => /([\w$]+)[\s}]*$/.exec(name)?.[1] ?? '');
    if (!bound.some((name) => elsewhere.has(name))) throw strayImport(from, placeAt(source, index));
  }
}

/** Sucrase drops a namespace whole, which is right only if it holds nothing but types. */
function refuseNamespaces(source: string, code: string): void {
  for (const { 1: name = '', index } of dropped(NAMESPACE, source, code)) {
    if (
      !code
        .replace(COMMENT, '')
        .match(/[\w$]+\./g)
        ?.includes(`${name}.`)
    )
      continue;
    const message = `The sandbox does not support a namespace that holds values. Move them out of ${name}.`;
    throw new Unsupported(message, placeAt(source, index));
  }
}
