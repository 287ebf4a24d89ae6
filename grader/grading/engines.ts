import type { Language, ReplaySpec, Submission } from '../course/exercise.ts';
import type { Engine, Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { EngineChoice } from './options.ts';

/** Gives undefined where the engine is not installed. Each is imported only when its turn comes. */
type EngineLoader = () => Promise<Engine | undefined>;

const reference: EngineLoader = async () => (await import('../engine/reference-engine.ts')).referenceEngine;
const sandbox: EngineLoader = async () => (await import('../sandbox/sandbox-engine.ts')).sandboxEngine;
const flink: EngineLoader = async () => (await import('../flink/flink-engine.ts')).flinkEngine;
const flinkIfInstalled: EngineLoader = async () =>
  (await import('../flink/installation.ts')).isFlinkInstalled() ? flink() : undefined;

const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { sql: 'SQL', ts: 'TypeScript', changelog: 'a changelog' };

/** The engines to try, in order. */
function enginesFor({ scenarios }: ReplaySpec, language: Language, choice: EngineChoice): EngineLoader[] {
  if (language === 'ts') return [sandbox];
  if (language === 'changelog')
    return [async () => (await import('../prediction/prediction-engine.ts')).predictionEngine(scenarios)];
  return { reference: [reference], flink: [flink], auto: [reference, flinkIfInstalled] }[choice];
}

/** Prepares a submission and uses it. Where an engine cannot run it, the next one starts afresh. */
export async function withProgram<T>(
  spec: ReplaySpec,
  submission: Submission,
  choice: EngineChoice,
  use: (program: Program) => Promise<T>,
): Promise<T> {
  const { file, text, language, problem, unreadable } = submission;
  if (problem) throw new InvalidSubmission(problem.code, problem.message);
  if (unreadable) throw new Unsupported(unreadable.message, unreadable.place);
  if (!spec.accepts.includes(language)) {
    const accepted = spec.accepts.map((name) => `${LANGUAGE_NAMES[name]}, as submission.${name}`).join(' or ');
    const message = `${file} is ${LANGUAGE_NAMES[language]}, which this exercise does not take. Hand in ${accepted}.`;
    throw new InvalidSubmission('language-not-accepted', message);
  }
  let gap = new Unsupported('No engine can run this submission.');
  for (const load of enginesFor(spec, language, choice)) {
    try {
      const engine = await load();
      if (!engine) continue;
      const { tables, output, sinkTable } = spec;
      return await use(await engine.prepare({ text, file, tables, outputColumns: output?.columns, sinkTable }));
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      gap = error;
    }
  }
  throw gap;
}
