// Makes this copy of the grader ready to run: builds a checkout, or installs what a released copy depends on.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(
    `rowkind needs Node 20 or later, and this is ${process.version}. In a workflow, use actions/setup-node first.`,
  );
  process.exit(2);
}

const root = fileURLToPath(new URL('..', import.meta.url));
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const { resolve } = createRequire(import.meta.url);
const isInstalled = (name) => resolve.paths(name).some((folder) => existsSync(join(folder, name)));

function npm(command) {
  // On Windows, only a shell can start npm.
  const { status } = spawnSync(`npm ${command} --no-audit --no-fund`, { cwd: root, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(2);
}

if (!existsSync(join(root, 'dist', 'grade.js'))) npm('ci --include=dev --ignore-scripts=false');
else if (!Object.keys(dependencies).every(isInstalled)) npm('install --omit=dev --ignore-scripts --no-package-lock');
