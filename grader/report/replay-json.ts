import type { JsonChange, JsonRow, Timeline } from '../checks/finding.ts';
import type { FinishedReplay } from '../grading/replay.ts';
import type { ChangelogMode } from '../model/change.ts';

/** What `grade replay --format json` prints. */
export interface Replay {
  readonly mode: ChangelogMode;
  readonly columns: Timeline['columns'];
  /** `event` counts from 1. */
  readonly changelog: readonly (JsonChange & { readonly event: number | 'end' })[];
  /** With an `input`: the changelog folded, and DuckDB's answer if it has one. */
  readonly result?: readonly JsonRow[];
  readonly batch?: readonly JsonRow[];
}

export function replayJson({ timelines, outline, comparison }: FinishedReplay): Replay {
  const { steps = [], columns = [] } = timelines[0] ?? {};
  const changelog = steps.flatMap(({ event, changes }) => changes.map((change) => ({ event, ...change })));
  // An operator has no plan: only its changes tell.
  const mode = outline.mode ?? (changelog.every(({ kind }) => kind === '+I') ? 'append' : 'updating');
  return {
    mode,
    columns,
    changelog,
    ...(comparison && { result: comparison.result.rows }),
    ...(comparison?.batch && { batch: comparison.batch.rows }),
  };
}
