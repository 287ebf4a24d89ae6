import { readSheet } from '../sheet.ts';
import { canvasGradebook, isCanvasGradebook } from './canvas.ts';
import type { Gradebook } from './gradebook.ts';
import { moodleWorksheet } from './moodle.ts';

/** Without `lms`, the sheet's header says which it is. */
export function openGradebook(file: string, lms: Gradebook['lms'] | undefined, column: string | undefined): Gradebook {
  const sheet = readSheet(file);
  const isCanvas = lms === undefined ? isCanvasGradebook(sheet) : lms === 'canvas';
  return isCanvas ? canvasGradebook(sheet) : moodleWorksheet(sheet, column);
}
