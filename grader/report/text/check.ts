import type { Finding } from '../../checks/finding.ts';
import { partition } from '../../model/arrays.ts';
import { allOf } from '../../model/words.ts';
import { findingLines, replayLines, scenarioHeading } from './finding.ts';
import { prose, type Style, stack } from './layout.ts';

/**
 * What stands under a failed check: one scenario in full, and the others by name. `shown` collects the diagnoses and
 * the inputs of an exercise's earlier checks, which are not printed again.
 */
export function checkDetails(findings: readonly Finding[], shown: Set<string>, style: Style): string[] {
  const isRepeat = (text: string | undefined): boolean => text !== undefined && shown.size === shown.add(text).size;
  const [general, particular] = partition(findings, ({ scenario, diagnosis }) => scenario === undefined || !!diagnosis);
  // Whoever asked to see the hidden scenarios sees them all.
  const [full, named] = partition(
    particular,
    ({ scenario, hidden }) => scenario === particular[0]?.scenario || !!hidden,
  );
  const others = [...new Set(named.map(({ scenario }) => `"${scenario}"`))];

  const generalLines = general.map((finding) => {
    const repeated = finding.diagnosis && isRepeat(finding.message);
    const said = repeated ? { code: finding.code, message: 'as above.', diagnosis: finding.diagnosis } : finding;
    return stack([findingLines(said, style), replayLines(said, style)]);
  });
  const scenarioLines = full.flatMap((first, index) => {
    if (full[index - 1]?.scenario === first.scenario) return [];
    const own = full.filter(({ scenario }) => scenario === first.scenario);
    const repeated = isRepeat(first.replay);
    const blocks = own.map((finding) => findingLines(repeated ? { ...finding, timeline: undefined } : finding, style));
    return [[...scenarioHeading(first, style), ...stack([...blocks, repeated ? [] : replayLines(first, style)])]];
  });
  return stack([
    ...generalLines,
    ...scenarioLines,
    others.length > 0 ? prose(`It also fails in ${allOf(others)}.`, style) : [],
  ]);
}
