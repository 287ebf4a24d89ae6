import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import yazl from 'yazl';

export type Tree = Record<string, string | Buffer>;

/** A folder of these files, for as long as the test runs. */
export function folderOf(tree: Tree): string {
  const folder = mkdtempSync(join(tmpdir(), 'rowkind test '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function zipped(tree: Tree, options = {}): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(tree)) zip.addBuffer(Buffer.from(content), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

export async function zipOf(tree: Tree): Promise<string> {
  return join(folderOf({ 'class.zip': await zipped(tree) }), 'class.zip');
}

export async function tarred(tree: Tree): Promise<Buffer> {
  const tar = pack();
  for (const [name, content] of Object.entries(tree)) tar.entry({ name }, content);
  tar.finalize();
  return buffer(tar);
}

export function inside(folder: string, tree: Tree): Tree {
  return Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${folder}/${path}`, content]));
}
