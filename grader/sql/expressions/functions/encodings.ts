import { createHash } from 'node:crypto';
import { type DataType, dataType, INT, isText, STRING } from '../../../model/types.ts';
import { checkTextLength, quoted, runtimeError } from '../failures.ts';
import { type Family, nullable, prepared, type SqlFunction, scalar, typeAt } from './definition.ts';

function digestOf(algorithm: string, value: string, type: DataType): string {
  return createHash(algorithm)
    .update(value, isText(type) ? 'utf8' : 'latin1')
    .digest('hex');
}

function hash(algorithm: string, digits: number): SqlFunction {
  return prepared(
    'text | bytes',
    dataType('CHAR', digits),
    ({ args }) =>
      (value: string) =>
        digestOf(algorithm, value, typeAt(args, 0)),
  );
}

/** An encoding makes its text longer, so nested calls could fill the memory. */
function limited(text: string, builder: string): string {
  checkTextLength(text.length, builder);
  return text;
}

function urlEncode(text: string): string {
  const percent = (char: string): string => Buffer.from(char).toString('hex').toUpperCase().replace(/../g, '%$&');
  return limited(text.replace(/[^\w.*\- ]/gu, percent).replaceAll(' ', '+'), 'URL_ENCODE');
}

function urlDecode(text: string): string | null {
  if (/%(?![\da-f]{2})/i.test(text)) return null;
  return text.replaceAll('+', ' ').replace(/(%..)+/g, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

const URL_PARTS =
  /^(?<PROTOCOL>https?|ftp|file):(?:\/\/(?<AUTHORITY>(?:(?<USERINFO>[^@/?#]*)@)?(?<HOST>\[[^\]]*\]|[^:/?#]*)(?::\d*)?)(?=[/?#]|$)|(?!\/\/))(?<FILE>(?<PATH>[^?#]*)(?:\?(?<QUERY>[^#]*))?)(?:#(?<REF>.*))?$/is;

function parseUrl(url: string, part: string, key?: string): string | null {
  const found = URL_PARTS.exec(url.trim())?.groups?.[part] ?? null;
  if (key === undefined) return part === 'PROTOCOL' ? (found?.toLowerCase() ?? null) : found;
  const pair = part === 'QUERY' ? found?.split('&').find((each) => each.startsWith(`${key}=`)) : undefined;
  return pair?.slice(key.length + 1) ?? null;
}

export const encodings: Family = {
  MD5: hash('md5', 32),
  SHA1: hash('sha1', 40),
  SHA224: hash('sha224', 56),
  SHA256: hash('sha256', 64),
  SHA384: hash('sha384', 96),
  SHA512: hash('sha512', 128),
  SHA2: prepared('text, int | bytes, int', dataType('VARCHAR', 128), ({ args }) => (value: string, bits: number) => {
    if ([224, 256, 384, 512].includes(bits)) return digestOf(`sha${bits}`, value, typeAt(args, 0));
    throw runtimeError(`SHA2 is asked for ${bits} bits`, 'Use 224, 256, 384 or 512.');
  }),
  HEX: scalar('bigint | text', STRING, (value: bigint | string) => {
    const digits =
      typeof value === 'string' ? Buffer.from(value).toString('hex') : BigInt.asUintN(64, value).toString(16);
    return limited(digits.toUpperCase(), 'HEX');
  }),
  TO_BASE64: prepared('text | bytes', STRING, ({ args }) => {
    const encoding = isText(typeAt(args, 0)) ? 'utf8' : 'latin1';
    return (value: string) => limited(Buffer.from(value, encoding).toString('base64'), 'TO_BASE64');
  }),
  FROM_BASE64: scalar('text | bytes', STRING, (text: string) => {
    if (/^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}(==)?|[A-Za-z\d+/]{3}=?)?$/.test(text))
      return Buffer.from(text, 'base64').toString();
    throw runtimeError(`${quoted(text)} is not Base64`, 'Filter such rows out before FROM_BASE64.');
  }),
  // The first byte of the UTF-8 form, which Java holds with a sign.
  ASCII: scalar('text', INT, (text: string) => (text === '' ? 0 : Buffer.from(text.slice(0, 2)).readInt8())),
  CHR: nullable(
    scalar('bigint', STRING, (code: bigint) => (code < 0n ? '' : String.fromCharCode(Number(code & 255n)))),
  ),
  URL_ENCODE: nullable(scalar('text', STRING, urlEncode)),
  URL_DECODE: nullable(scalar('text', STRING, urlDecode)),
  PARSE_URL: nullable(scalar('text, text, text?', STRING, parseUrl)),
};
