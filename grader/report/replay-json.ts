import type { JsonChange, JsonRow, Timeline } from '../checks/finding.ts';
import type { Inside } from '../checks/inside.ts';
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
  /** With `state`: what each event dropped and evicted, and what each operator holds after it. */
  readonly steps?: readonly (Required<Omit<Inside, 'omittedEvictions'>> &
    Inside & { readonly event: number | 'end' })[];
}

/** What it prints for a query that writes to several tables. */
export interface SinksReplay {
  readonly sinks: Readonly<Record<string, Replay>>;
}

export function sinksJson(sinks: Readonly<Record<string, FinishedReplay>>): SinksReplay {
  return { sinks: Object.fromEntries(Object.entries(sinks).map(([table, replayed]) => [table, replayJson(replayed)])) };
}

export function replayJson({ timelines, outline, comparison }: FinishedReplay): Replay {
  const { steps = [], columns = [], plan } = timelines[0] ?? {};
  const changelog = steps.flatMap(({ event, changes }) => changes.map((change) => ({ event, ...change })));
  // An operator has no plan: only its changes tell.
  const mode = outline.mode ?? (changelog.every(({ kind }) => kind === '+I') ? 'append' : 'updating');
  return {
    mode,
    columns,
    changelog,
    ...(comparison && { result: comparison.result.rows }),
    ...(comparison?.batch && { batch: comparison.batch.rows }),
    ...(plan && {
      steps: steps.map(({ event, dropped = [], evicted = [], omittedEvictions, operators = [] }) => ({
        event,
        dropped,
        evicted,
        ...(omittedEvictions && { omittedEvictions }),
        operators,
      })),
    }),
  };
}
