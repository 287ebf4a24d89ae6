import type { Scenario } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import type { Change } from '../model/change.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission } from '../model/errors.ts';
import type { Step, Trace } from '../model/trace.ts';
import { sameRow } from '../model/values.ts';
import type { Finding, JsonChange } from './finding.ts';
import { changeToJson, showChange } from './show.ts';

const WHY =
  'On Flink a job is restarted after any failure, and only managed state and timers are restored: ' +
  'a module variable, or a field of the operator, starts again from its first value. ' +
  'Keep what must last from one event to the next in ctx.valueState, listState or mapState.';

/** How many changes of one event a message quotes. */
const QUOTED = 3;

/**
 * Replays an operator with a restart after every event, and compares that with its plain trace.
 * Only the changes count, so constants, caches and counters for the log are free to live in the module.
 */
export async function checkFailover(program: Program, scenario: Scenario, plain: Trace): Promise<Finding[]> {
  const finding = (what: string): Finding => ({
    code: 'lost-on-restart',
    message: `The operator does not survive a restart. ${what} ${WHY}`,
  });

  let restarted: Trace;
  try {
    restarted = await program.replay(scenario.events, { restartAfter: scenario.events.map((_, index) => index + 1) });
  } catch (error) {
    if (!(error instanceof InvalidSubmission)) throw error;
    return [{ ...finding(`Restarted after each event, it fails. ${error.message}`), ...error.place }];
  }

  const sameColumns = JSON.stringify(plain.columns) === JSON.stringify(restarted.columns);
  for (const [index, step] of plain.steps.entries()) {
    const again = at(restarted.steps, index);
    if (sameColumns && sameChanges(step.changes, again.changes)) continue;
    const [before, after] = [changesOf(step, plain), changesOf(again, restarted)];
    if (JSON.stringify(before) === JSON.stringify(after)) continue;
    const when = step.event === 'end' ? 'At the end of input' : `At event ${step.event}`;
    const what = `${when} it emits ${quote(before)}; restarted after each event, it emits ${quote(after)}.`;
    return [{ ...finding(what), event: step.event }];
  }
  return [];
}

function sameChanges(a: readonly Change[], b: readonly Change[]): boolean {
  return a.length === b.length && a.every(({ kind, row }, i) => kind === at(b, i).kind && sameRow(row, at(b, i).row));
}

function changesOf({ changes }: Step, { columns }: Trace): JsonChange[] {
  return changes.map((change) => changeToJson(change, columns));
}

function quote(changes: readonly JsonChange[]): string {
  if (changes.length === 0) return 'nothing';
  const more = changes.length > QUOTED ? ` and ${changes.length - QUOTED} more` : '';
  return changes.slice(0, QUOTED).map(showChange).join(' ') + more;
}
