// Audits what users run: the dependencies, and the libraries that are bundled into dist/. Those are dev dependencies, so
// `npm audit --omit=dev` misses them, and a plain `npm audit` also fails for tools that nobody is shipped.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { bundledIn } from './licences.js';

const bundled = bundledIn('dist');
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const isShipped = (name, folder) => !packages[folder].dev || bundled.has(`${name} ${packages[folder].version}`);

// On Windows, only a shell can start npm.
const { stdout, stderr } = spawnSync('npm audit --include=dev --json', { shell: true, encoding: 'utf8' });
const { vulnerabilities, statusCode } = JSON.parse(stdout);

if (vulnerabilities) {
  const advisories = Object.values(vulnerabilities)
    .filter(({ name, nodes }) => nodes.some((folder) => isShipped(name, folder)))
    // A name in `via` only points at another entry.
    .flatMap(({ via }) => via.filter((advisory) => typeof advisory === 'object'));
  for (const { name, severity, title, url } of advisories) console.error(`${name} (${severity}): ${title} ${url}`);
  console.log(`Audited the dependencies and ${bundled.size} bundled libraries. Advisories: ${advisories.length}.`);
  process.exitCode = advisories.length > 0 ? 1 : 0;
} else if (statusCode === 404 || statusCode === 405) {
  console.error(`NOT audited: this registry does not offer audits (HTTP ${statusCode}).`);
} else {
  console.error(stderr);
  process.exitCode = 1;
}
