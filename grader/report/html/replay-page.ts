import { errorText } from '../text/finding.ts';
import { textReplay } from '../text/replay.ts';
import { page } from './page.ts';
import type { ReplayData } from './page-data.ts';

/** Timelines with no verdict, and the error that ended them, if one did. */
export function replayPage(replay: Omit<ReplayData, 'page'>): string {
  const { title, timelines, error, file } = replay;
  const plain = error ? errorText(error, file) : textReplay({ timelines, outline: {} }, {});
  return page(title, { page: 'replay', ...replay }, plain);
}
