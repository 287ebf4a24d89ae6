// Writes the library's declarations into dist/types: those that grader/index.ts leads to, and no others.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ALL = join('dist', 'all-types');

export function buildTypes() {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
  const flags = '--ignoreConfig --noCheck --strict --declaration --emitDeclarationOnly --allowImportingTsExtensions';
  const options = [...flags.split(' '), '--module', 'nodenext', '--rootDir', '.', '--outDir', ALL];
  execFileSync(process.execPath, [tsc, ...options, join('grader', 'index.ts')], { stdio: 'inherit' });
  keep('index.d.ts');
  rmSync(ALL, { recursive: true });
}

function keep(file) {
  const [from, to] = [join(ALL, 'grader', file), join('dist', 'types', file)];
  if (existsSync(to)) return;
  cpSync(from, to);
  for (const [, path] of readFileSync(from, 'utf8').matchAll(/['"](\.[^'"]*)\.ts['"]/g)) {
    keep(join(dirname(file), `${path}.d.ts`));
  }
}
