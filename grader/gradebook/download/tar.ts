import { decodeName, type Entry, memberOf } from './entry.ts';

const BLOCK_BYTES = 512;

export function isTar(content: Buffer): boolean {
  return content.toString('latin1', 257, 262) === 'ustar';
}

/** Lists a tar as the folder `parent`. Its files are read from `reopen`, so that a class's tars are never all in memory. */
export async function listTar(tar: Buffer, parent: readonly string[], reopen: () => Promise<Buffer>): Promise<Entry[]> {
  const { extract } = await import('tar-stream');
  const options = { filenameEncoding: 'latin1', allowUnknownFormat: true };
  const members = extract(options as object);
  members.end(tar);
  const entries: Entry[] = [];
  let end = 0;
  for await (const member of members) {
    const { name, size, type } = member.header;
    const start = member.offset + BLOCK_BYTES;
    end = start + size;
    const read = async (): Promise<Buffer> => Buffer.from((await reopen()).subarray(start, start + size));
    const content = type === 'file' || type === 'contiguous-file' ? { size, read } : 'link';
    // A long name comes decoded already.
    const decoded = /^[\0-\xff]*$/.test(name) ? decodeName(Buffer.from(name, 'latin1')) : name.normalize();
    entries.push(...memberOf(parent, decoded, type === 'directory' ? 'folder' : content));
    member.resume();
  }
  // A whole tar ends with an empty block.
  if (tar.length < end + BLOCK_BYTES) throw new Error('it is cut short');
  return entries;
}
