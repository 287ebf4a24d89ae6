import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import yauzl from 'yauzl';
import { decodeName, type Entry, memberOf } from './entry.ts';

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Names are decoded here: yauzl would refuse the whole zip over one odd name, and nothing is ever written to disk. */
const OPTIONS = { lazyEntries: true, autoClose: false, decodeStrings: false };

export function openZip(source: string | Buffer): Promise<yauzl.ZipFile> {
  return typeof source === 'string' ? yauzl.openPromise(source, OPTIONS) : yauzl.fromBufferPromise(source, OPTIONS);
}

/** Lists a zip as the folder `parent`. `charge` is told each size before it is unpacked, and may throw. */
export async function listZip(
  zip: yauzl.ZipFile,
  parent: readonly string[],
  charge: (bytes: number) => void,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const item of zip.eachEntry()) {
    const read = async (): Promise<Buffer> => {
      if (item.isEncrypted()) throw new Error('it needs a password');
      charge(item.uncompressedSize);
      const content = await buffer(await zip.openReadStreamPromise(item));
      // yauzl does not check this, and one flipped bit would be graded as the student's mistake.
      if (crc32(content) !== item.crc32) throw new Error('its checksum is wrong');
      return content;
    };
    const name = nameIn(item);
    const isLink = ((item.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
    const content = isLink ? 'link' : { size: item.uncompressedSize, read };
    entries.push(...memberOf(parent, name, /[\\/]$/.test(name) ? 'folder' : content));
  }
  return entries;
}

/** macOS writes UTF-8 without setting the flag that says so. */
function nameIn({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return decodeName(fileNameRaw);
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false).normalize();
}

/** A gzip stream ends with it. `zlib.crc32` needs Node 20.15. */
function crc32(content: Buffer): number {
  const stream = gzipSync(content, { level: 0 });
  return stream.readUInt32LE(stream.length - 8);
}
