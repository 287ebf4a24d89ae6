import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The notices that go with a bundle of these files. */
export function licencesOf(files) {
  // The generated validators hold some of ajv.
  const folders = [
    'node_modules/ajv',
    ...files.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  ];
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`== ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${['This folder holds code of these packages.', ...notices.sort()].join('\n\n')}\n`;
}

/** Each library that the notices in a folder list, as its name and version. */
export function bundledIn(folder) {
  const notices = readdirSync(folder).filter((file) => file.startsWith('LICENSES'));
  return new Set(notices.flatMap((file) => readFileSync(join(folder, file), 'utf8').match(/(?<=^== )\S+ \d\S*/gm)));
}
