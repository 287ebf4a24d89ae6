import type { Spec } from '../course/exercise.ts';
import type { Trace } from '../model/trace.ts';

const results = new WeakMap<Trace['steps'], { readonly spec: Spec; readonly byQuestion: Map<string, unknown> }>();

/** Answers that share a replay share its steps, so a question about those, and no line of the text, is asked once. */
export async function onceFor<T>(spec: Spec, { steps }: Trace, question: string, ask: () => Promise<T>): Promise<T> {
  let known = results.get(steps);
  if (known?.spec !== spec) known = { spec, byQuestion: new Map() };
  results.set(steps, known);
  if (!known.byQuestion.has(question)) known.byQuestion.set(question, await ask());
  return known.byQuestion.get(question) as T;
}
