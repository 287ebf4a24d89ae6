import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { shorten } from '../log.ts';
import { placeAt } from './module.ts';

const IMPORT = /^[ \t]*import\s+(?!type\b)([\w$\s{},*]+?)\s*from\s*['"]([^'"\n]+)['"]/gm;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;

export function strayImport(name: string, place?: Place): InvalidSubmission {
  const message =
    `The operator imports '${shorten(name)}', but it is one file, and runs where there is nothing to import. ` +
    "Remove the import. Types alone may be imported: import type { Operator } from 'rowkind'.";
  return new InvalidSubmission('stray-import', message, place);
}

/** What looks like an import whose names are used nowhere. It may stand in a comment or a string. */
export function unusedImports(source: string): { from: string; place: Place }[] {
  const imports = [...source.matchAll(IMPORT)];
  const words = new Set(
    source
      .replace(IMPORT, '')
      .replace(COMMENT, '')
      .match(/[\w$]+/g),
  );
  return imports.flatMap(({ 1: names = '', 2: from = '', index }) => {
    const bound = names.split(',').map((name) => /([\w$]+)[\s}]*$/.exec(name)?.[1] ?? '');
    const harmless = from === 'rowkind' || /\btype\s/.test(names) || bound.some((name) => words.has(name));
    return harmless ? [] : { from, place: placeAt(source, index) };
  });
}

/** Where the source imports a module that QuickJS could not load. It has already resolved a leading `./`. */
export function importPlace(name: string, source: string): Place | undefined {
  const quoted = [...source.matchAll(/(?:from|import)[\s(]*(['"])(.*?)\1/g)];
  const found = quoted.findLast(({ 2: written = '' }) => written.endsWith(name));
  return found && placeAt(source, found.index);
}
