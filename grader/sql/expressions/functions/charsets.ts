// Text to bytes and back, in the six character sets that every Java has.
import { unsupported } from '../../../model/errors.ts';
import { dataType, MAX_LENGTH, STRING } from '../../../model/types.ts';
import { checkTextLength, quoted, runtimeError } from '../failures.ts';
import { type Family, nullable, scalar } from './definition.ts';

interface Charset {
  readonly names: RegExp;
  encode(text: string): Buffer;
  decode(bytes: Buffer): string;
}

function oneByte(names: RegExp, beyond: RegExp): Charset {
  return {
    names,
    encode: (text) => Buffer.from(text.replace(beyond, '?'), 'latin1'),
    decode: (bytes) => bytes.toString('latin1').replace(beyond, '\ufffd'),
  };
}

const littleEndian = (text: string): Buffer => Buffer.from(text, 'utf16le');
const bigEndian = (text: string): Buffer => littleEndian(text).swap16();
const withBom =
  (order: string) =>
  (bytes: Buffer): string =>
    new TextDecoder(order, { ignoreBOM: true }).decode(bytes);

const CHARSETS: readonly Charset[] = [
  { names: /^utf-?8$/i, encode: (text) => Buffer.from(text), decode: (bytes) => bytes.toString() },
  oneByte(/^(us-)?ascii$/i, /[^\0-\x7f]/gu),
  oneByte(/^(iso[-_]?8859[-_]1|latin1)$/i, /[^\0-\xff]/gu),
  { names: /^utf[-_]16le$/i, encode: littleEndian, decode: withBom('utf-16le') },
  { names: /^utf[-_]16be$/i, encode: bigEndian, decode: withBom('utf-16be') },
  {
    names: /^utf[-_]?16$/i,
    encode: (text) => bigEndian(text && `\ufeff${text}`),
    decode: (bytes) => new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-16be').decode(bytes),
  },
];

function charsetNamed(name: string): Charset {
  const charset = CHARSETS.find(({ names }) => names.test(name));
  if (charset) return charset;
  // Java has some 170 more, and the names of nearly all hold a digit.
  if (/\d|gbk|jis|euc|mac|unicode|^us$|^default$/i.test(name)) throw unsupported(`the character set ${quoted(name)}`);
  throw runtimeError(`no character set is called ${quoted(name)}`, "Write 'UTF-8'.");
}

function encode(text: string, charset: string): string {
  const bytes = charsetNamed(charset).encode(text);
  checkTextLength(bytes.length, 'ENCODE');
  return bytes.toString('latin1');
}

/** Of an odd number of digits, Flink checks the first and then drops it. */
function unhex(digits: string): string | null {
  if (!/^[\da-f]*$/i.test(digits)) return null;
  return Buffer.from(digits.length % 2 === 1 ? `00${digits.slice(1)}` : digits, 'hex').toString('latin1');
}

const BYTES = dataType('VARBINARY', MAX_LENGTH);

export const charsets: Family = {
  ENCODE: nullable(scalar('text, text', BYTES, encode)),
  DECODE: nullable(
    scalar('bytes, text', STRING, (bytes: string, name: string) =>
      charsetNamed(name).decode(Buffer.from(bytes, 'latin1')),
    ),
  ),
  UNHEX: nullable(scalar('text', BYTES, unhex)),
};
