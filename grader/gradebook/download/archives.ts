// The archives that students hand in. Each becomes a folder of its name, or one entry that says why it cannot.
import { gunzipSync } from 'node:zlib';
import { formatSize } from '../../course/limits.ts';
import { UsageError } from '../../model/errors.ts';
import { MAX_ARCHIVE_BYTES, MAX_ARCHIVE_DEPTH, MAX_ARCHIVE_ENTRIES, MAX_ARCHIVE_UNPACKED_BYTES } from '../limits.ts';
import { type Entry, type FileEntry, nameOf, reasonOf } from './entry.ts';
import { isTar, listTar } from './tar.ts';
import { listZip, openZip } from './zip.ts';

/** Canvas names a second upload `work.tar-1.gz`, and a browser `work.tar (1).gz`. */
const ARCHIVE = /\.(zip|tar|tgz|7z|rar|(tar[^.]*\.)?(gz|bz2|xz|zst))$/i;

/** What is left for one student's archive, with those inside it. */
interface Allowance {
  bytes: number;
}

export function archiveStem(name: string): string {
  return name.replace(ARCHIVE, '');
}

export function isGzip(content: Buffer): boolean {
  return content[0] === 0x1f && content[1] === 0x8b;
}

export class Archives {
  readonly #charge: (bytes: number) => void;
  /** A student's files are read one after another, so one unpacked tar is enough to keep. */
  #last: { readonly entry: FileEntry; readonly content: Buffer } | undefined;

  /** `charge` is told the size of each file that is taken from a zip, and may throw. */
  constructor(charge: (bytes: number) => void) {
    this.#charge = charge;
  }

  async openAll(entries: readonly Entry[], depth: number = 1, allowance?: Allowance): Promise<Entry[]> {
    const opened: Entry[][] = [];
    for (const entry of entries) {
      const isArchive = entry.type === 'file' && ARCHIVE.test(nameOf(entry));
      opened.push(isArchive ? await this.#open(entry, depth, allowance) : [entry]);
    }
    return opened.flat();
  }

  async #open(entry: FileEntry, depth: number, allowance: Allowance | undefined): Promise<Entry[]> {
    const path = [...entry.path.slice(0, -1), archiveStem(nameOf(entry))];
    const left = allowance ?? { bytes: MAX_ARCHIVE_UNPACKED_BYTES };
    try {
      if (depth > MAX_ARCHIVE_DEPTH) throw new Error(`it is inside ${MAX_ARCHIVE_DEPTH} others, which is the limit`);
      if (entry.size > MAX_ARCHIVE_BYTES) throw overLimit(formatSize(MAX_ARCHIVE_BYTES));
      if (allowance) spend(left, entry.size);
      const members = await this.#list(entry, path, left);
      if (members.length > MAX_ARCHIVE_ENTRIES) throw overLimit(`${MAX_ARCHIVE_ENTRIES} files`);
      if (members.every(({ type }) => type === 'folder')) throw new Error('it holds no file');
      return await this.openAll(members, depth + 1, left);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const reason = `It is an archive that cannot be opened (${reasonOf(error)}).`;
      return [
        { path, type: 'folder' },
        { path: entry.path, type: 'unreadable', reason, sealed: true },
      ];
    }
  }

  /** By what the file holds: browsers and students both get the extension wrong. */
  async #list(entry: FileEntry, path: readonly string[], allowance: Allowance): Promise<Entry[]> {
    const packed = await entry.read();
    if (packed.toString('latin1', 0, 2) === 'PK' && !isTar(packed)) {
      const zip = await openZip(packed);
      if (zip.entryCount > MAX_ARCHIVE_ENTRIES) throw overLimit(`${MAX_ARCHIVE_ENTRIES} files`);
      return listZip(zip, path, this.#charge);
    }
    const content = inflate(packed, allowance);
    const reopen = async (): Promise<Buffer> => {
      if (this.#last?.entry !== entry) {
        this.#last = { entry, content: inflate(await entry.read(), { bytes: MAX_ARCHIVE_UNPACKED_BYTES }) };
      }
      return this.#last.content;
    };
    if (isTar(content) || /\.(tar([^.]*\.gz)?|tgz)$/i.test(nameOf(entry))) return listTar(content, path, reopen);
    if (isGzip(packed)) return [{ path, type: 'file', size: content.length, read: reopen }];
    throw new Error('it is no zip, tar or gzip');
  }
}

function inflate(packed: Buffer, allowance: Allowance): Buffer {
  if (!isGzip(packed)) return packed;
  try {
    const content = gunzipSync(packed, { maxOutputLength: allowance.bytes + 1 });
    spend(allowance, content.length);
    return content;
  } catch (error) {
    if (error instanceof RangeError) spend(allowance, allowance.bytes + 1);
    throw error;
  }
}

function spend(allowance: Allowance, bytes: number): void {
  const fits = bytes <= allowance.bytes;
  allowance.bytes = fits ? allowance.bytes - bytes : 0;
  if (!fits) throw overLimit(`${formatSize(MAX_ARCHIVE_UNPACKED_BYTES)} when unpacked`);
}

function overLimit(limit: string): Error {
  return new Error(`it is over ${limit}, which is the limit`);
}
