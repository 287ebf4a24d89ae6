import { InvalidSubmission, LimitExceeded, type Place, Unsupported } from '../model/errors.ts';
import { cutTo } from '../model/words.ts';
import type { Cause, Refusal } from './protocol.ts';

const MAX_MESSAGE = 400;

export class FlinkCrash extends Unsupported {}

/** Java exceptions that tell of a fault in Flink or in the bridge, and say nothing of the query. */
const INTERNAL =
  /^(?:Failure|NullPointerException|ClassCastException|CompileException|(?:Array)?IndexOutOfBoundsException|NoSuchElementException|IOException|TimeoutException|NoResourceAvailableException|\w*Error)$/;

/** Flink's crashes on valid SQL that come as ordinary exceptions. The last is a view that it cannot read back. */
const CRASH =
  /^(?:Type mismatch:|must be sorted:|Mismatch of function.s argument data type|This function does not support retraction|unexpected correlate variable|Unmaterialized \w+ cannot be|Temporal table join only support apply|Unsupported call: (?:__|\$)|Encountered "(?:ORDER|FETCH|OFFSET)")/;

/** What an exception of Flink's means for the grade. */
export function refusalError({ causes }: Refusal, phase: 'plan' | 'run'): InvalidSubmission | Unsupported {
  if (causes.some(({ type }) => type === 'TooManyRows')) {
    return new LimitExceeded('output-limit', 'The query emits too many rows. Look for a join without a condition.');
  }
  const reason = reasonOf(causes);
  const isSilent = causes.every(({ message }) => message.trim() === '');
  if (isSilent || causes.some(({ type }) => INTERNAL.test(type)) || CRASH.test(reason)) {
    return new FlinkCrash(`Flink failed through a fault of its own, not the query's: ${reason}`);
  }
  return phase === 'plan'
    ? new InvalidSubmission('refused-by-flink', `Flink refuses this: ${reason}`, placeOf(causes))
    : new InvalidSubmission('failed-on-flink', `The job fails on Flink: ${reason}`);
}

function reasonOf(causes: readonly Cause[]): string {
  const innermost = causes.findLast(({ message }) => message.trim() !== '');
  const [line = ''] = (innermost?.message ?? causes.at(-1)?.type ?? '').trim().split('\n');
  return cutTo(line, MAX_MESSAGE);
}

function placeOf(causes: readonly Cause[]): Place | undefined {
  const [, line, column] =
    /(?:From|At|at) line (\d+), column (\d+)/.exec(causes.map(({ message }) => message).join()) ?? [];
  return line && column ? { line: Number(line), column: Number(column) } : undefined;
}
