import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { decode } from 'whatwg-encoding';
import { type Place, UsageError } from '../model/errors.ts';

export type Content = Uint8Array | string;

/**
 * The text of a file: UTF-8, or what its BOM says, with `\n` ending each line. A byte that is not UTF-8 becomes U+FFFD,
 * and each reader asks `findBadByte` about the parts of the text that matter to it.
 */
export function decodeText(content: Content): string {
  return decodeKeepingLineEnds(content).replace(/\r\r\n|\r\n?/g, '\n');
}

/** For text that is written back. */
export function decodeKeepingLineEnds(content: Content): string {
  const text = typeof content === 'string' ? content : decode(Buffer.from(content), 'UTF-8');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: some Windows tools end a file with Ctrl-Z
  return text.replace(/^\ufeff+/, '').replace(/\x1a\r?\n?$/, '');
}

/** For a file of which every character matters. */
export function decodeWhole(content: Content, file: string): string {
  const text = decodeText(content);
  const place = findBadByte(content, text);
  if (place) throw new UsageError(notUtf8(file, place));
  return text;
}

/** Where `part`, some of the text of `content`, first shows that the file is not UTF-8. */
export function findBadByte(content: Content, part: string): Place | undefined {
  const at = part.search(/[\0\ufffd]/);
  if (at < 0) return undefined;
  // Valid UTF-8 can spell U+FFFD itself. No text holds a NUL.
  if (!part.includes('\0') && (typeof content === 'string' || isUtf8(content))) return undefined;
  const before = part.slice(0, at);
  return { line: before.split('\n').length, column: at - before.lastIndexOf('\n') };
}

export function notUtf8(file: string, { line, column }: Place): string {
  return `${file}:${line}:${column}: This character is not UTF-8, so it cannot be read. Save the file as UTF-8.`;
}

export function sha256(content: Content): string {
  return createHash('sha256').update(content).digest('hex');
}
