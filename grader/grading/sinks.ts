// Grades a submission sink by sink. A check passes if it passes for every sink that the exercise asks for.

import type { Finding } from '../checks/finding.ts';
import { checksOf, type Exercise, type Spec, type Submission } from '../course/exercise.ts';
import { sinkExercises } from '../course/sinks.ts';
import { at } from '../model/arrays.ts';
import { Unsupported } from '../model/errors.ts';
import { allOf } from '../model/words.ts';
import { withProgram } from './engines.ts';
import { withOperatorsAtFault } from './operator-at-fault.ts';
import type { GradeOptions } from './options.ts';
import type { Verdicts } from './run-checks.ts';
import { runChecks } from './run-checks.ts';

export async function checkEverySink(
  exercise: Exercise,
  submission: Submission,
  options: GradeOptions,
): Promise<Verdicts> {
  if (!exercise.spec.sinks) return checkSink(exercise, submission, options);
  const all: Verdicts[] = [];
  for (const part of sinkExercises(exercise)) {
    const verdicts = named(await checkSink(part, submission, options), part.spec.sinkTable);
    if (options.stopAtFirstFailure && Object.values(verdicts.checks).some(({ findings }) => findings.length > 0))
      return verdicts;
    all.push(verdicts);
  }
  const checks = checksOf(exercise.spec).map((name) => {
    const verdicts = all.flatMap(({ checks }) => checks[name] ?? []);
    const engine = verdicts.every((verdict) => verdict.engine === 'flink') ? 'flink' : 'reference';
    // A hidden scenario's finding is one object for every failure, so it is shown once.
    return [name, { findings: [...new Set(verdicts.flatMap(({ findings }) => findings))], engine }];
  });
  const timelines = all.flatMap((verdicts) => verdicts.timelines ?? []);
  return { checks: Object.fromEntries(checks), ...(options.timelines && { timelines }) };
}

async function checkSink(exercise: Exercise, submission: Submission, options: GradeOptions): Promise<Verdicts> {
  const { spec } = exercise;
  return withProgram(spec, submission, options.engine ?? 'reference', async (program) => {
    const { sink, sinkTables } = program.outline;
    if (spec.sinkTable === undefined && sinkTables) {
      const sinkTable = await answeringSink(exercise, submission, options, sinkTables);
      return checkSink({ ...exercise, spec: { ...spec, sinkTable } }, submission, options);
    }
    if (spec.sinkTable !== undefined && spec.sinkTable !== sink?.table)
      return missingSink(spec, sinkTables ?? (sink ? [sink.table] : []));
    const attempt = { exercise, submission, program, options };
    return withOperatorsAtFault(attempt, await runChecks(attempt));
  });
}

/** Of several sinks in an exercise with one output, the one with its columns. Where none has them, any will fail. */
async function answeringSink(
  { spec }: Exercise,
  submission: Submission,
  { engine = 'reference' }: GradeOptions,
  tables: readonly string[],
): Promise<string> {
  const fitting: string[] = [];
  for (const sinkTable of tables) {
    const { columns } = await withProgram({ ...spec, sinkTable }, submission, engine, async ({ outline }) => outline);
    if (namesOf(columns) === namesOf(spec.output.columns)) fitting.push(sinkTable);
  }
  if (fitting.length <= 1) return fitting[0] ?? at(tables, 0);
  throw new Unsupported(
    `This exercise grades one result, and ${allOf(fitting)} could each be it. Keep only the INSERT that is your answer.`,
  );
}

function namesOf(columns: readonly { readonly name: string }[]): string {
  const names = columns.map(({ name }) => name.toLowerCase());
  return names.sort().join();
}

function missingSink(spec: Spec, written: readonly string[]): Verdicts {
  const others = written.length > 0 ? ` It writes to ${allOf(written)}.` : '';
  const message = `The query writes nothing to this table.${others} Declare ${spec.sinkTable} with CREATE TABLE, and INSERT INTO it.`;
  const verdict = { findings: [{ code: 'wrong-sink', message }], engine: 'reference' };
  return { checks: Object.fromEntries(checksOf(spec).map((name) => [name, verdict])) };
}

/** Says in each finding which sink it is about. That of a hidden scenario says nothing more than ever. */
function named({ checks, timelines }: Verdicts, table: string | undefined): Verdicts {
  const about = (finding: Finding): Finding =>
    finding.code === 'hidden-scenario' ? finding : { ...finding, message: `Sink ${table}: ${finding.message}` };
  const verdicts = Object.entries(checks).map(([name, verdict]) => [
    name,
    { ...verdict, findings: verdict.findings.map(about) },
  ]);
  return { checks: Object.fromEntries(verdicts), timelines };
}
