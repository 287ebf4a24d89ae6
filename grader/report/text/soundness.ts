import type { MutantCounts, Problem, Soundness } from '../../authoring/soundness.ts';
import type { JsonEvent } from '../../checks/finding.ts';
import { count } from '../../checks/show.ts';
import type { JsonValue } from '../../model/format.ts';
import { oneLine } from '../printable.ts';
import { findingLines, scenarioHeading } from './finding.ts';
import { indent, narrowed, prose, type Style } from './layout.ts';

/** What `grade check` prints for one exercise. */
export function soundnessLines(soundness: Soundness, style: Style): string[] {
  const { id, problems, notes, answers, starters, mutants } = soundness;
  const { paint } = style;
  const inner = narrowed(style, 2);
  const verdict = problems.length === 0 ? paint.green('sound') : paint.red(count(problems.length, 'problem'));
  const scores = starters.map(({ file, score, maxScore }) => oneLine(`${file} scores ${score} of ${maxScore}`));
  const facts = [
    answers && `answers  ${answers.right} right, ${answers.wrong} wrong`,
    scores.length > 0 && `starter  ${scores.join(', ')}`,
    mutants && `mutants  ${mutantsText(mutants)}`,
  ].filter((fact) => typeof fact === 'string');
  const details = [
    ...facts,
    ...notes.flatMap((note) => prose(`Note: ${note}`, inner)),
    ...problems.flatMap((problem) => ['', ...problemLines(problem, inner)]),
  ];
  return [`${paint.bold(oneLine(id))}: ${verdict}`, ...indent(details, 2)];
}

function mutantsText({ failed, refused, equivalent, survived }: MutantCounts): string {
  const parts = Object.entries({ failed, refused, equivalent, survived }).filter(([, number]) => number > 0);
  return parts.map(([fate, number]) => `${number} ${fate}`).join(', ') || 'none';
}

function problemLines({ message, findings = [], events = [] }: Problem, style: Style): string[] {
  const inner = narrowed(style, 2);
  const evidence = findings.flatMap((finding) => [...scenarioHeading(finding, inner), ...findingLines(finding, inner)]);
  return [...prose(message, style), ...indent([...evidence, ...events.map(eventYaml)], 2)];
}

/** As a line of a scenario, ready to paste. */
function eventYaml(event: JsonEvent): string {
  if ('wait' in event) return `- { wait: ${event.wait} }`;
  const table = `table: ${scalar(event.table)}`;
  if ('watermark' in event) return oneLine(`- { ${table}, watermark: ${scalar(event.watermark)} }`);
  const kind = event.kind === '+I' ? '' : ` kind: ${event.kind},`;
  return oneLine(`- { ${table},${kind} row: [${event.row.map(scalar).join(', ')}] }`);
}

function scalar(value: JsonValue): string {
  const plain = typeof value === 'string' && /^\w[\w.-]*$/.test(value) && !/^null$/i.test(value);
  return plain ? value : JSON.stringify(value);
}
