// Keeps the table in the manual the very one that a run printed.
import { readFileSync, writeFileSync } from 'node:fs';
import { cellsOf, type Figure } from './table.ts';

const PAGE = 'docs/speed.md';

/** From the heading to the next one. */
const SECTION = /(?<=^## Figures\n).*?(?=^## )/ms;

export function writeFigures(figures: readonly Figure[], machine: string): void {
  writeFileSync(PAGE, withFigures(readFileSync(PAGE, 'utf8'), figures, machine));
}

export function withFigures(page: string, figures: readonly Figure[], machine: string): string {
  if (!SECTION.test(page)) throw new Error(`${PAGE} has no section named Figures.`);
  const [heading = [], ...rows] = cellsOf(figures);
  // Markdown drops the spaces that a cell starts with.
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('  ', '&emsp;')).join(' | ')} |`;
  const table = [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
  return page.replace(SECTION, () => `\nFrom one run, with ${machine}.\n\n${table}\n\n`);
}
