// Builds the package after an install. A global install from git, and `--omit=dev`, leave out what the build needs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/peggy')) {
  const flags = ['--global=false', '--prefix=.', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: 'inherit' });
}
await import('./build.js');
