// What `grade check` tells an author beside its verdict. None of it makes an exercise unsound.
import { join } from 'node:path';
import type { Exercise } from '../course/exercise.ts';
import { isFile, readWhole } from '../course/files.ts';
import { allows } from '../course/generate/rules.ts';
import type { Soundness } from './soundness.ts';
import { README_PROMPT } from './template.ts';

export function notesOn({ spec, folder }: Exercise, starterFiles: number, starters: Soundness['starters']): string[] {
  const kindless = spec.scenarios.every(({ expected }) => !expected);
  const readme = join(folder, 'README.md');
  return [
    isFile(readme) &&
      readWhole(readme).includes(README_PROMPT) &&
      'The README is still the one that `grade new` wrote. Write your own.',
    starterFiles === 0 && `There is no starter. Add submission.${spec.accepts[0]} to the exercise's folder.`,
    starters.some(({ score }) => score > 0) &&
      'A starter earns points for no work. `needs` in the rubric prevents that.',
    !spec.generate &&
      !spec.accepts.includes('changelog') &&
      'Without `generate`, an answer that hard-codes the written scenarios passes. Add `generate: {}`.',
    kindless && 'No scenario has expected kinds. `grade check --write` fills them in.',
  ].filter((note) => note !== false);
}

/** For when a mistake passes. An author may not know that a promise such as `range` also rules out NULL. */
export function noteOnNulls({ spec }: Exercise): string[] {
  const names = [...spec.tables.values()].flatMap((table) =>
    table.columns.flatMap(({ name, type }) => {
      const rule = spec.generate?.promised?.tables?.get(table.name)?.columns?.get(name);
      return type.nullable && rule && rule.nulls === undefined && !allows(rule, null) ? `${table.name}.${name}` : [];
    }),
  );
  if (names.length === 0) return [];
  return [
    `What \`generate\` promises of ${names.join(', ')} also rules out NULL there. If the mistake that passes needs one, add \`nulls: true\`.`,
  ];
}
