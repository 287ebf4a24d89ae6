import { foldFor } from '../checks/fold.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { type Attempt, attempt } from '../flink/attempt.ts';
import { faultOf } from '../flink/faults.ts';
import { planOnFlink } from '../flink/flink-job.ts';
import { joinsTableToItself } from '../flink/flink-plan.ts';
import type { Transport } from '../flink/protocol.ts';
import { FlinkCrash } from '../flink/refusal.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import { rowToJson } from '../model/format.ts';
import type { Trace } from '../model/trace.ts';
import { isFloating, typeName } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { type Case, readCase } from './case.ts';

export interface Difference {
  readonly verdict: 'differs';
  readonly aspect: 'unsupported' | 'acceptance' | 'mode' | 'columns' | 'changes';
  readonly detail: string;
  readonly flink: Trace | InvalidSubmission;
  readonly netOnly: boolean;
}

export type Comparison = Difference | { readonly verdict: 'agrees' | 'left out'; readonly how: string };

/** Runs a case on both engines. It agrees only if each of its sinks does. */
export async function compare(one: Case, transport: Transport): Promise<Comparison> {
  const first = await compareSink(one, transport);
  if (first.verdict === 'left out' || bothRefuse(first) || !one.secondSink) return first;
  const second = await compareSink(one, transport, one.secondSink);
  // Flink is asked about one INSERT at a time, so only now may it refuse what we refused as a whole.
  if (bothRefuse(second)) return second;
  return first.verdict === 'differs' || second.verdict === 'agrees' ? first : second;
}

function bothRefuse(comparison: Comparison): boolean {
  return comparison.verdict === 'agrees' && comparison.how === 'both refuse';
}

async function compareSink(one: Case, transport: Transport, sinkTable?: string): Promise<Comparison> {
  const { task: whole, events } = readCase(one);
  const task = { ...whole, sinkTable };
  const job = await attempt(planOnFlink(task, transport));
  const fault = job instanceof Error ? undefined : faultOf(job.plan, task.text);
  if (fault?.always) return { verdict: 'left out', how: `Flink's fault: ${fault.name}` };
  if (!(job instanceof Error) && job.dependsOnClock(events))
    return { verdict: 'left out', how: 'reads the real clock' };
  const flink = job instanceof Error ? job : await attempt(job.replay(events));

  const ours = await attempt(referenceEngine.prepare(task).then((program) => program.replay(events)));
  if (flink instanceof FlinkCrash && ours instanceof InvalidSubmission)
    return { verdict: 'agrees', how: 'both refuse' };
  if (flink instanceof Unsupported)
    return { verdict: 'left out', how: flink.message.replace(/\d+/g, 'N').slice(0, 120) };
  const netOnly = one.netOnly || (!(job instanceof Error) && joinsTableToItself(job.plan));
  const [aspect, detail] = firstDifference(ours, flink, netOnly) ?? [];
  if (aspect === 'changes' && fault) return { verdict: 'left out', how: `Flink's fault: ${fault.name}` };
  if (aspect && detail) return { verdict: 'differs', aspect, detail, flink, netOnly };
  if (flink instanceof Error) return { verdict: 'agrees', how: 'both refuse' };
  const exact = !netOnly || !firstDifference(ours, flink, false);
  return { verdict: 'agrees', how: exact ? "each event's changes" : "each event's net effect" };
}

function firstDifference(
  ours: Attempt<Trace>,
  flink: Trace | InvalidSubmission,
  netOnly: boolean,
): [Difference['aspect'], string] | undefined {
  const tell = (outcome: Attempt<Trace>): string => (outcome instanceof Error ? outcome.message : 'runs it');
  const both = (a: unknown, b: unknown): string => `ours: ${a} | Flink: ${b}`;
  if (ours instanceof Unsupported) return ['unsupported', both(tell(ours), tell(flink))];
  if (ours instanceof Error && flink instanceof Error) return undefined;
  if (ours instanceof Error || flink instanceof Error) return ['acceptance', both(tell(ours), tell(flink))];
  if (ours.mode !== flink.mode) return ['mode', both(ours.mode, flink.mode)];
  if (schemaOf(ours) !== schemaOf(flink)) return ['columns', both(schemaOf(ours), schemaOf(flink))];
  const [a, b] = [stepsOf(ours, netOnly), stepsOf({ ...flink, sink: ours.sink }, netOnly)];
  const index = a.findIndex((step, i) => step !== b[i]);
  if (index < 0) return undefined;
  return [
    'changes',
    `${netOnly ? 'result after' : 'at'} event ${ours.steps[index]?.event}, ${both(a[index] || 'nothing', b[index] || 'nothing')}`,
  ];
}

/** The length of a text plays no part in any check. */
function schemaOf({ columns }: Trace): string {
  return columns
    .map(({ name, type }) => `${name} ${typeName(type).replace(/\b(VAR)?CHAR\(\d+\)/g, 'STRING')}`)
    .join(', ');
}

/** For each event, its changes as a multiset, or the result after it. */
function stepsOf(trace: Trace, netOnly: boolean): string[] {
  const fold = foldFor(trace);
  const floating = trace.columns.map(({ type }) => isFloating(type));
  const show = (row: Row): string =>
    JSON.stringify(
      rowToJson(row, trace.columns).map((value, i) =>
        floating[i] && typeof value === 'number' ? Number(value.toPrecision(10)) : value,
      ),
    );
  return trace.steps.map(({ changes }) => {
    for (const change of changes) fold.apply(change);
    return (netOnly ? fold.rows().map(show) : changes.map(({ kind, row }) => kind + show(row))).sort().join(' ');
  });
}
