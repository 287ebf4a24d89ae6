import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, filesAt, jsonFile, merge } from './files.ts';

/** This module runs from dist/. */
export const PACKAGE_ROOT: string = fileURLToPath(new URL('..', import.meta.url));

/** Named one by one: the package also holds the course, with its solutions. */
const PARTS = ['bin', 'dist', 'schemas', 'action.yml', 'scripts/set-up.js', 'LICENSE'];

const MANIFEST_KEYS = ['name', 'version', 'license', 'type', 'engines', 'bin', 'types', 'exports', 'dependencies'];

/** A copy of this grader that is already built. */
export function graderFiles(): Files {
  const manifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  return {
    ...merge(PARTS.map((part) => packageFiles(part, part))),
    'package.json': jsonFile({
      ...Object.fromEntries(MANIFEST_KEYS.map((key) => [key, manifest[key]])),
      private: true,
    }),
  };
}

/** One of our own files or folders, under the name `as`. */
export function packageFiles(path: string, as: string): Files {
  return filesAt(join(PACKAGE_ROOT, path), as);
}
