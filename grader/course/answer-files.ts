import { join } from 'node:path';
import { isFile, namesIn } from './files.ts';
import { languageOf, stemOf } from './submission.ts';

/** The SQL and TypeScript files in a folder, or those of them with one name. */
export function answerFiles(folder: string, stem?: string): string[] {
  return namesIn(folder)
    .filter((name) => languageOf(name) && !name.endsWith('.d.ts') && (stem === undefined || stemOf(name) === stem))
    .map((name) => join(folder, name))
    .filter(isFile);
}

/** SQL, where there are both. */
export function solutionFile(rubricFolder: string): string | undefined {
  const paths = answerFiles(rubricFolder, 'solution');
  return paths.find((file) => languageOf(file) === 'sql') ?? paths[0];
}
