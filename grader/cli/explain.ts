import { isFolder } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { exerciseIdOf, loadReplaySpec } from '../course/load.ts';
import { withProgram } from '../grading/engines.ts';
import { describeError } from '../grading/errors.ts';
import { missingError } from '../grading/grade-exercise.ts';
import { noSuchSubmission } from '../grading/grade-folders.ts';
import type { ReportedError } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import type { Outline } from '../model/trace.ts';
import { jsonDocument, oneLine } from '../report/printable.ts';
import { errorText } from '../report/text/finding.ts';
import { prose, stack, styleFor, toText } from '../report/text/layout.ts';
import { textPlan } from '../report/text/plan.ts';
import { type Explanation, explainQuery } from '../sql/explain-query.ts';
import { EXIT, exitStatus } from './exit-status.ts';
import { formatContext, writeOutput } from './output.ts';
import { findOneTarget } from './target.ts';

export interface ExplainFlags {
  readonly submission?: string;
  readonly format: 'text' | 'json';
  readonly stages?: boolean;
  readonly output?: string;
}

const MODES = { append: 'The query is append-only.', updating: 'The query is updating.' };

const WITHOUT_BEFORE =
  "Like Flink's EXPLAIN, this shows a SELECT with no -U that it can do without. When it runs, here or in Flink's SQL " +
  'client, its result is read as a full changelog, so that each +U comes with its -U.';

export async function explainCommand(name: string | undefined, flags: ExplainFlags): Promise<number> {
  const { folder, submission: place } = findOneTarget(name, flags.submission);
  const id = exerciseIdOf(folder);
  const spec = loadReplaySpec(folder);
  const submission = findSubmission({ id, folder, spec }, place);

  const refuse = (status: 'invalid' | 'missing' | 'ungraded', error: ReportedError): number => {
    if (flags.format === 'json') writeOutput(jsonDocument({ error }), flags.output);
    else process.stderr.write(`${errorText(error, submission?.file)}\n`);
    return exitStatus([status]);
  };
  if (!submission)
    return refuse('missing', place && !isFolder(place) ? noSuchSubmission(place) : missingError(id, spec));
  if (submission.language !== 'sql') {
    throw new UsageError(
      `${submission.file} is ${submission.language === 'ts' ? 'an operator' : 'a prediction'}, and only a query has a plan. Name one with --submission, or use grade replay.`,
    );
  }

  let text: string;
  try {
    // The engine plans it first, since it holds planning to the limits.
    text = await withProgram(spec, submission, 'reference', async ({ outline }) =>
      render(explainQuery({ ...submission, tables: spec.tables }), outline, flags),
    );
  } catch (thrown) {
    const { status, error } = describeError(thrown, submission);
    return refuse(status, error);
  }
  writeOutput(text, flags.output);
  return EXIT.passed;
}

function render({ mode, nodes, stages }: Explanation, running: Outline, flags: ExplainFlags): string {
  if (flags.format === 'json') return jsonDocument({ mode, nodes, ...(flags.stages && { stages }) });
  const style = styleFor(formatContext(flags.output));
  const differs = running.plan?.nodes.some(
    ({ id, kinds }) => kinds.length !== nodes.find((node) => node.id === id)?.kinds.length,
  );
  const printed = stages.map(({ name, lines }) => [style.paint.bold(`After ${name}`), ...lines.map(oneLine)]);
  return toText(
    stack([
      ...(flags.stages ? printed : []),
      [MODES[mode]],
      textPlan(nodes, style, true),
      differs ? prose(WITHOUT_BEFORE, style).map((line) => style.paint.dim(line)) : [],
    ]),
  );
}
