import type { JsonChange, Timeline } from '../checks/finding.ts';
import type { ChangelogMode } from '../model/change.ts';
import type { Outline } from '../model/trace.ts';

/** What `grade replay --format json` prints. */
export interface Replay {
  readonly mode: ChangelogMode;
  readonly columns: Timeline['columns'];
  /** `event` counts from 1. */
  readonly changelog: readonly (JsonChange & { readonly event: number | 'end' })[];
}

export function replayJson(timeline: Timeline | undefined, outline: Outline): Replay {
  const { steps = [], columns = [] } = timeline ?? {};
  const changelog = steps.flatMap(({ event, changes }) => changes.map((change) => ({ event, ...change })));
  // An operator has no plan: only its changes tell.
  const mode = outline.mode ?? (changelog.every(({ kind }) => kind === '+I') ? 'append' : 'updating');
  return { mode, columns, changelog };
}
