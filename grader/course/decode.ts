import { createHash } from 'node:crypto';

/** What Windows-1252 puts at 0x80 to 0x9f. Node 20's own decoder reads that range as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** The text of a file in UTF-8, UTF-16, Latin-1 or Windows-1252, with no BOM and with `\n` ending each line. */
export function decodeText(content: Uint8Array | string): string {
  const text = typeof content === 'string' ? content : decodeBytes(Buffer.from(content));
  return (
    text
      .replace(/^\ufeff+/, '')
      .replace(/\r\r\n|\r\n?/g, '\n')
      // biome-ignore lint/suspicious/noControlCharactersInRegex: some Windows tools end a file with Ctrl-Z
      .replace(/\x1a\n?$/, '')
  );
}

export function sha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

function decodeBytes(bytes: Buffer): string {
  const utf16 = utf16Order(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return bytes
      .toString('latin1')
      .replace(/^\xef\xbb\xbf/, '')
      .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
  }
}

/** By its BOM, or else by the zero byte in each ASCII character. */
function utf16Order(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 1024);
  const mostlyZero = (parity: number): boolean =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length > head.length / 4;
  if (mostlyZero(1)) return 'utf-16le';
  return mostlyZero(0) ? 'utf-16be' : undefined;
}
