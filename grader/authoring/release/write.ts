import { join } from 'node:path';
import { readWhole } from '../../course/files.ts';
import { type Files, jsonFile } from './files.ts';
import { digestAt, digestOf, MANIFEST, readManifest } from './manifest.ts';
import { replaceAll } from './replace-all.ts';

export interface Written {
  /** Files that would have been replaced, had nobody edited them. One is `revised` if the release has changed it too. */
  readonly kept: readonly { readonly path: string; readonly revised: boolean }[];
  /** Files of an earlier release that are no longer a part of it, but for the grader's own. */
  readonly removed: readonly string[];
  /** Files that are new, or have changed. */
  readonly changed: readonly string[];
}

const GRADER = /^(\.|serverFilesCourse\/)?rowkind\//;

/** What is replaced even if somebody has edited it. */
const OURS = [
  GRADER,
  /^(schemas\/|autograder\.zip$|course\.yaml$)/,
  /^exercises\/[^/]+\/((spec|rubric)\.(ya?ml|json)(\.txt)?|README\.md|\.released-starters)$/i,
  /^questions\/rowkind\/[^/]+\/tests\//,
];

/** The folders in which each exercise has one of its own. */
const EXERCISE = /^(?:exercises|\.rowkind\/starters|questions\/rowkind)\/([^/]+)\//;

/**
 * Writes a release whole or not at all, perhaps over an earlier one. The grader and the course's own files are replaced.
 * Any other file, such as a submission or the workflow, is replaced or removed only while nobody has edited it.
 * An exercise that is not in `files` stays, unless the release is to hold these `alone`.
 */
export function writeRelease(folder: string, files: Files, { alone = false } = {}): Written {
  const manifest = readManifest(folder);
  const writes: Files = {};
  const kept: Written['kept'][number][] = [];
  for (const [path, content] of Object.entries(files)) {
    const [present, wanted] = [digestAt(folder, path), digestOf(content)];
    const edited = present !== undefined && present !== wanted && present !== manifest[path];
    if (edited && !OURS.some((pattern) => pattern.test(path))) kept.push({ path, revised: wanted !== manifest[path] });
    else if (present !== wanted || (GRADER.test(path) && !sameBytes(folder, path, content))) writes[path] = content;
    manifest[path] = wanted;
  }

  const ids = new Set(Object.keys(files).map((path) => EXERCISE.exec(path)?.[1]));
  const stale = Object.keys(manifest).filter(
    (path) => !(path in files) && (alone || ids.has(EXERCISE.exec(path)?.[1])),
  );
  const removals = stale.filter((path) => digestAt(folder, path) === manifest[path]);
  for (const path of stale) delete manifest[path];

  replaceAll(folder, { ...writes, [MANIFEST]: jsonFile(manifest) }, removals);
  return { kept, removed: removals.filter((path) => !GRADER.test(path)), changed: Object.keys(writes) };
}

/** A line end that differs is no edit, but it breaks a script. */
function sameBytes(folder: string, path: string, content: string | Buffer): boolean {
  return readWhole(join(folder, path)).equals(Buffer.from(content));
}
