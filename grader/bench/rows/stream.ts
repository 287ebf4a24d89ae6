// A long stream through each engine alone: rows in memory to changes in memory, with no planning and no start-up.
import { compileFreeFlink } from '../free-flink.ts';
import { median, resultOf } from '../measure.ts';
import type { OurStreamResult } from '../replay-stream.ts';
import { amount, type Figure, memory, race, type Settings, tenfold } from '../table.ts';
import { QUERIES, type Workload } from '../workloads.ts';

const RUNS = 5;

/** What a bounded query holds varies a little with the moment at which it is asked. */
const STATE_SLACK = 1.1;

export async function stream({ quick, hasFlink, scratch }: Settings): Promise<Figure[]> {
  const events = quick ? 100_000 : 1_000_000;
  const runOnFlink = hasFlink ? compileFreeFlink(scratch) : undefined;
  return (Object.keys(QUERIES) as Workload[]).flatMap((workload) => {
    const small = resultOf<OurStreamResult>('replay-stream', [workload, events / 10, RUNS]);
    const ours = resultOf<OurStreamResult>('replay-stream', [workload, events, RUNS]);
    const flink = runOnFlink?.(workload, events, RUNS);
    if (flink && flink.digest !== ours.digest) throw new Error(`The engines' results of the ${workload} differ.`);
    return [
      race(`${amount(events)} events through a ${workload}`, median(ours.seconds), flink && median(flink.seconds), 1),
      memory(ours.megabytes),
      tenfold(`  ${amount(events / 10)} to ${amount(events)} events`, median(small.seconds), median(ours.seconds)),
      {
        work: '  entries of state',
        ours: `${amount(small.state)} to ${amount(ours.state)}`,
        // A tenth of the quick stream is too short to fill the state.
        ...(!quick && { goal: { text: 'no growth', met: ours.state <= small.state * STATE_SLACK } }),
      },
    ];
  });
}
