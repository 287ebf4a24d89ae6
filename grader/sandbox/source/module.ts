import { SourceMap } from 'node:module';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { shorten } from '../log.ts';

/** What QuickJS calls every submission, so that a file's name cannot change what an operator does. */
export const MODULE_NAME = 'submission.ts';

/** A submission, and the JavaScript that it becomes. */
export interface Module {
  readonly source: string;
  readonly code: string;
  /** From the code to the source, as JSON. */
  readonly map: string;
}

/** Where a place in the code stands in the source. The helpers that esbuild puts at the top stand nowhere. */
export function sourcePlace({ map }: Module, { line, column }: Place): Place | undefined {
  const entry = new SourceMap(JSON.parse(map)).findEntry(line - 1, column - 1);
  return 'originalLine' in entry ? { line: entry.originalLine + 1, column: entry.originalColumn + 1 } : undefined;
}

export function placeAt(source: string, offset: number): Place {
  const lines = source.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

export function syntaxError(reason: string, place?: Place): InvalidSubmission {
  return new InvalidSubmission('syntax-error', `There is a syntax error: ${shorten(reason)}.`, place);
}
