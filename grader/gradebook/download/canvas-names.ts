// Canvas names a file `<name>[_LATE]_<user id>_<attachment id>_<file>`. The name is a student's or a group's, and both
// it and the file may hold numbers: `team_102_101_9001_a.sql` is from Team_102, and `doe_101_9001_3_a.sql` is from Doe.
import { canBeNameOf, type Directory } from '../people/directory.ts';
import type { Label } from './sender.ts';

const AFTER_NAME = /^(?<late>_late)?_(?<id>\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?<page>text|link)\.html)$/i;
const ANONYMOUS =
  /^(?<late>LATE_)?(?<name>anon_(?!LATE_)(?:\d{5}|\d*[a-zA-Z][a-zA-Z\d]*))_(?:(?<attachment>\d+)_(?<file>.+)|(?<page>text|link)\.html)$/;
/** A quiz's files have the question's id where others have the user's. */
const QUIZ = /^(?<name>.*?)(?<id>\d+)_question_\d+_(?<attachment>\d+)_(?<file>.+)$/;

/** One way to cut a file's name. */
type Reading = { readonly name: string } & Readonly<
  Partial<Record<'late' | 'id' | 'attachment' | 'file' | 'page', string>>
>;

export function isFromCanvas(name: string): boolean {
  return readingsOf(name).length > 0;
}

/** Reads the names of one download. `lists` are the roster and the gradebook, where there are any. */
export function canvasLabels(names: readonly string[], lists: readonly Directory[]): Map<string, Label> {
  const all = names.map((name) => [name, readingsOf(name)] as const).filter(([, readings]) => readings.length > 0);
  const plain = all.flatMap(([, readings]) => (readings.length === 1 ? readings : []));
  const senders = new Set(plain.map(({ name, id }) => `${name}/${id}`));
  const lengths = new Set(plain.map(({ attachment }) => attachment?.length));
  const peopleWith = (id: string | undefined) => lists.flatMap((list) => list.withId(id));

  // The surest sign comes first.
  const signs: ((reading: Reading) => boolean)[] = [
    ({ name, id }) => peopleWith(id).some((person) => canBeNameOf(name, person.name)),
    ({ name }) => lists.some((list) => list.inGroup(name).length > 0),
    ({ name, id }) => senders.has(`${name}/${id}`),
    ({ page }) => page !== undefined,
    // Canvas numbers all files in one sequence, so those of one assignment have ids of one length.
    ({ attachment }) => lengths.has(attachment?.length),
    ({ id }) => peopleWith(id).length > 0,
  ];
  const labelFor = (name: string, readings: readonly Reading[]): Label => {
    const [reading, rival] = signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), readings);
    if (reading && !rival) return labelOf(reading);
    const unknown =
      `${name} can be from user ${reading?.id}, or from user ${rival?.id} for the group ${rival?.name}. ` +
      'Pass a --roster with names and, for a group, a group column.';
    return { sender: { student: rival?.name ?? name, unknown }, file: rival?.file };
  };
  return new Map(all.map(([name, readings]) => [name, labelFor(name, readings)]));
}

function readingsOf(file: string): Reading[] {
  const special = (ANONYMOUS.exec(file) ?? QUIZ.exec(file))?.groups;
  if (special) return [special as Reading];
  const readings = [...file.matchAll(/(?<!^|_late)_/gi)].flatMap(({ index }): Reading[] => {
    const rest = AFTER_NAME.exec(file.slice(index))?.groups;
    return rest ? [{ ...rest, name: file.slice(0, index) }] : [];
  });
  // Canvas takes `_12_` out of a name, and no id starts with 0.
  const possible = readings.filter(
    ({ name, id, attachment }) => !/_\d+_/.test(name) && ![id?.[0], attachment?.[0]].includes('0'),
  );
  return possible.length > 0 ? possible : readings.slice(0, 1);
}

function labelOf({ name, late, id, attachment, file, page }: Reading): Label {
  const unknown =
    `${name} is from an anonymous Canvas download, which does not say whose work it is. ` +
    'Turn off anonymous grading, and download the submissions again.';
  // On the way back, Canvas takes the first two numbers between underscores for the user and the attachment.
  const prefix = id === undefined ? name : `${name.replace(/_|^(?=\d+$)/g, '-')}_${id}`;
  return {
    sender: id === undefined ? { student: name, unknown } : { student: name, lmsId: id },
    file: file ?? `${page}.html`,
    ...(page === 'text' && { typed: true }),
    markedLate: late !== undefined,
    ...(attachment && { feedback: `${prefix}_${attachment}_feedback.html` }),
  };
}
