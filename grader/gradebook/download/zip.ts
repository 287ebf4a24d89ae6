import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { type Entry, isClutter, LINK_REASON } from './entry.ts';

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
    const name = decodeName(item);
    const segments = name.split(/[\\/]/).filter((segment) => segment !== '' && segment !== '.');
    if (segments.length === 0 || segments.some(isClutter)) continue;
    const path = [...parent, ...segments];
    if (segments.includes('..')) {
      entries.push({ path, type: 'unreadable', reason: 'Its name leads out of the zip.' });
    } else if (/[\\/]$/.test(name)) {
      entries.push({ path, type: 'folder' });
    } else if (((item.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK) {
      entries.push({ path, type: 'unreadable', reason: LINK_REASON });
    } else {
      const read = async (): Promise<Buffer> => {
        if (item.isEncrypted()) throw new Error('it needs a password');
        charge(item.uncompressedSize);
        return buffer(await zip.openReadStreamPromise(item));
      };
      entries.push({ path, type: 'file', size: item.uncompressedSize, read });
    }
  }
  return entries;
}

/** macOS writes UTF-8 without setting the flag that says so. */
function decodeName(item: yauzl.Entry): string {
  const name = isUtf8(item.fileNameRaw)
    ? item.fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(item.generalPurposeBitFlag, item.fileNameRaw, item.extraFields, false);
  return name.normalize();
}
