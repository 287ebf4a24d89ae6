import { suggest } from '../model/suggest.ts';
import { checkSchema } from './check-schema.ts';
import type { Assignment, Course, LatePolicy } from './course.ts';
import { isTimeZone, readDueTime } from './course-time.ts';
import { readDuration } from './read-values.ts';
import { readYaml } from './read-yaml.ts';
import { validateCourse } from './validators.generated.js';
import type { YamlEntry, YamlNode } from './yaml-node.ts';

/** `ids` are the exercises that exist. Throws a `UsageError` that names `file`, the line and the fix. */
export function readCourse(content: Uint8Array | string, ids: readonly string[], file: string = 'course.yaml'): Course {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateCourse);
    const zone = root.get('timeZone');
    const timeZone = zone && readTimeZone(zone);
    const assignments: Assignment[] = [];
    for (const entry of root.get('assignments')?.entries() ?? []) {
      assignments.push(readAssignment(entry, ids, timeZone, assignments));
    }
    return { file, ...(timeZone && { timeZone }), assignments };
  });
}

function readTimeZone(node: YamlNode): string {
  const name = node.text().trim();
  if (isTimeZone(name)) return name;
  return node.fail(`\`${name}\` is not a time zone's full name. Write one such as Europe/Berlin or America/New_York.`);
}

function readAssignment(
  { name, value: node }: YamlEntry,
  ids: readonly string[],
  timeZone: string | undefined,
  earlier: readonly Assignment[],
): Assignment {
  const [titleNode, due, late] = [node.get('title'), node.get('due'), node.get('late')];
  const title = titleNode?.text().trim() || name;
  const twin = earlier.find((other) => other.title.toLowerCase() === title.toLowerCase());
  if (twin) (titleNode ?? node).fail(`${twin.name} has this title too, so both would fill one column. Change one.`);
  if (late && !due) late.fail('Nothing can be late without a deadline. Add `due`, or remove `late`.');

  const exercises: string[] = [];
  for (const item of node.need('exercises').items()) {
    const id = readExerciseId(item, ids);
    const holder = [...earlier, { name, exercises }].find((other) => other.exercises.includes(id));
    if (holder) item.fail(`${id} is in ${holder.name} already, and would count twice. Keep one.`);
    exercises.push(id);
  }
  return {
    name,
    title,
    exercises,
    ...(due && { due: readDueTime(due.text(), timeZone, (message) => due.fail(message)) }),
    ...(late && { late: readLatePolicy(late) }),
  };
}

function readExerciseId(node: YamlNode, ids: readonly string[]): string {
  const id = node.text().trim();
  return ids.includes(id) ? id : node.fail(`There is no exercise ${id}. ${suggest(id, ids)}`);
}

function readLatePolicy(node: YamlNode): LatePolicy {
  const [perDay, graceNode, untilNode] = [node.get('perDay'), node.get('grace'), node.get('until')];
  const grace = graceNode ? readDelay(graceNode) : 0;
  const until = untilNode && readDelay(untilNode);
  if (until !== undefined && until < grace) untilNode?.fail('`until` ends before `grace` does. Both count from `due`.');
  return { percentPerDay: perDay ? readPercentage(perDay) : 0, grace, ...(until !== undefined && { until }) };
}

function readPercentage(node: YamlNode): number {
  const [, number] = /^(\d+(?:[.,]\d+)?)\s*%$/.exec(node.text().trim()) ?? [];
  const percent = Number(number?.replace(',', '.'));
  return percent <= 100 ? percent : node.fail(`Write a percentage from 0% to 100%, as in 10%, not \`${node.text()}\`.`);
}

/** A bare number is milliseconds in a spec, which nobody means here. */
function readDelay(node: YamlNode): number {
  if (/^[1-9]\d*$/.test(node.text().trim())) node.fail(`\`${node.text()}\` has no unit. Write it as in 15min or 5d.`);
  return readDuration(node);
}
