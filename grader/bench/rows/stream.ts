// A long stream through each engine alone: rows in memory to changes in memory, with no planning and no start-up.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { Checkout } from '../checkout.ts';
import { compileFreeFlink } from '../free-flink.ts';
import { resultOf } from '../measure.ts';
import type { OurStreamResult } from '../replay-stream.ts';
import { amount, duration, type Figure, memory, race, type Settings, tenfold } from '../table.ts';
import { QUERIES, type StreamResult, type Workload } from '../workloads.ts';

/** What a bounded query holds varies a little with the moment at which it is asked. */
const STATE_SLACK = 1.1;

/** The first run is the one that warms a JIT compiler, on either side. */
const fastest = ({ seconds }: StreamResult): number => Math.min(...seconds);

export async function stream({ quick, hasFlink, scratch, baseline }: Settings): Promise<Figure[]> {
  const [events, runs] = quick ? [50_000, 1] : [1_000_000, 3];
  const runOnFlink = hasFlink ? compileFreeFlink(scratch) : undefined;
  const runOnBaseline = baseline && (await bundleStreams(baseline, runs));
  return (Object.keys(QUERIES) as Workload[]).flatMap((workload) => {
    const small = resultOf<OurStreamResult>('replay-stream', [workload, events / 10, runs]);
    const ours = resultOf<OurStreamResult>('replay-stream', [workload, events, runs]);
    const unpacked = resultOf<OurStreamResult>('replay-stream', [workload, events, 1, 'objects']);
    const before = runOnBaseline?.(workload, events);
    const { plain, tuned } = runOnFlink?.(workload, events, runs) ?? {};
    const others = { 'our engine on objects': unpacked, 'the baseline': before, Flink: plain, 'a tuned Flink': tuned };
    for (const [name, other] of Object.entries(others)) {
      if (other && other.digest !== ours.digest) throw new Error(`Through a ${workload}, ${name} gives other rows.`);
    }
    const time = (result: OurStreamResult) => ({ ...result, seconds: fastest(result) });
    return [
      {
        ...race(`${amount(events)} events through a ${workload}`, fastest(ours), 'flink', plain && fastest(plain), 2),
        baseline: before && duration(fastest(before)),
      },
      race('  beside a tuned Flink', fastest(ours), 'flink', tuned && fastest(tuned), 2),
      memory(ours.megabytes, before && !quick ? before.megabytes / 2 : undefined, before?.megabytes),
      { ...memory(unpacked.megabytes, undefined, before?.megabytes), work: '    with the input as objects' },
      ...tenfold(`${amount(events / 10)} to ${amount(events)} events`, time(small), time(ours)),
      {
        work: '    entries of state',
        ours: `${amount(small.state)} to ${amount(ours.state)}`,
        // A tenth of the quick stream is too short to fill the state.
        ...(!quick && { goal: { text: 'no growth', met: ours.state <= small.state * STATE_SLACK } }),
      },
    ];
  });
}

/** The baseline's own replay-stream.ts, which gives nothing for a workload that it lacks. */
async function bundleStreams(
  baseline: Checkout,
  runs: number,
): Promise<(workload: Workload, events: number) => OurStreamResult | undefined> {
  await build({
    entryPoints: ['replay-stream.ts', 'workloads.ts'].map((file) => join(baseline.original, 'grader', 'bench', file)),
    outdir: baseline.path('bench'),
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  const url = (file: string): URL => pathToFileURL(baseline.path('bench', file));
  const { QUERIES: known } = await import(url('workloads.js').href);
  return (workload, events) =>
    workload in known ? resultOf<OurStreamResult>(url('replay-stream.js'), [workload, events, runs]) : undefined;
}
