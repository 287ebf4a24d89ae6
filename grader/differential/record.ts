import type { Recording } from './recording.ts';
import { recordedOutput } from './recording.ts';
import type { Found } from './shrink.ts';

/** A difference as a recording. A refusal gets the code of the Flink engine, to be replaced by ours once we refuse it too. */
export function recordingOf(name: string, { case: { tables, sql, events }, difference }: Found): Recording {
  const { flink, netOnly } = difference;
  const input = { name, tables, sql, events, compare: netOnly ? 'folded' : 'per-event' };
  return flink instanceof Error
    ? { ...input, outputs: {}, refused: { code: flink.code, message: flink.message } }
    : { ...input, outputs: { [(flink.sinkTables && flink.sink?.table) ?? '']: recordedOutput(flink) } };
}
