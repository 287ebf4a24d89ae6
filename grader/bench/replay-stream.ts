// A process of its own: replays a workload on the reference engine several times, and prints an `OurStreamResult`.
import { createHash } from 'node:crypto';
import { foldTrace } from '../checks/fold.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { formatDecimal } from '../model/decimal.ts';
import type { Trace } from '../model/trace.ts';
import { secondsOf } from './measure.ts';
import { packEvents } from './packed-events.ts';
import { eventsOf, type StreamResult, taskOf, type Workload } from './workloads.ts';

export interface OurStreamResult extends StreamResult {
  /** The most entries held at any of the samples. */
  readonly state: number;
  readonly megabytes: number;
}

const STATE_SAMPLES = 100;

const [workload, count, runs] = [process.argv[2] as Workload, Number(process.argv[3]), Number(process.argv[4])];
const events = process.argv[5] === 'objects' ? [...eventsOf(workload, count)] : packEvents(eventsOf(workload, count));
const program = await referenceEngine.prepare(taskOf(workload));

const seconds: number[] = [];
for (let run = 0; run < runs; run++) {
  globalThis.gc?.();
  seconds.push(await secondsOf(() => program.replay(events)));
}
const megabytes = process.resourceUsage().maxRSS / 1024;

const measureStateAfter = Array.from({ length: STATE_SAMPLES }, (_, i) => Math.ceil((count * (i + 1)) / STATE_SAMPLES));
const trace = await program.replay(events, { measureStateAfter });
const state = Math.max(...trace.state.map(({ sizes }) => Object.values(sizes).reduce((a, b) => a + b, 0)));
console.log(JSON.stringify({ seconds, digest: digestOf(trace), state, megabytes } satisfies OurStreamResult));

/** As in java/FreeRun.java: of the folded result's rows, sorted. */
function digestOf(trace: Trace): string {
  const lines = foldTrace(trace).map((row) =>
    JSON.stringify(
      trace.columns.map(({ type }, index) => {
        const value = row[index] ?? null;
        return typeof value === 'bigint' ? formatDecimal(value, type.scale) : (value?.toString() ?? null);
      }),
    ),
  );
  return createHash('sha256').update(lines.sort().join('')).digest('hex');
}
