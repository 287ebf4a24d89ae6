import { stemOf } from '../course/submission.ts';

/** What an LMS or a file manager adds to the name of a second copy. */
const COPY_MARK = /(-\d|[- ]+copy( \d+)?)$/;

/** By course. A class's thousands of files have few names between them. */
const named = new WeakMap<readonly string[], Map<string, readonly string[]>>();

/** The exercises that the name of a file or folder stands for: `03_Temporal (1).SQL`, `temporal.sql`, `ex3`. */
export function exercisesNamed(name: string, ids: readonly string[]): readonly string[] {
  const known = named.get(ids) ?? new Map<string, readonly string[]>();
  const found = known.get(name) ?? search(name, ids);
  named.set(ids, known.set(name, found));
  return found;
}

function search(name: string, ids: readonly string[]): string[] {
  const stem = bareName(name);
  const whole = ids.filter((id) => spellsOut(name, id));
  // `join` is not named by `left-join.sql`, where both are exercises.
  if (whole.length > 0) return whole.filter((id) => !whole.some((other) => other !== id && other.includes(id)));
  for (const short of [stem, stem.replace(COPY_MARK, '')]) {
    const found = ids.filter((id) => abbreviates(hyphenate(short), hyphenate(id)));
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether a name holds all of an exercise's id, and not just its number or its topic. */
export function spellsOut(name: string, id: string): boolean {
  return `-${hyphenate(bareName(name))}-`.includes(`-${hyphenate(id)}-`);
}

/** The one exercise that an instructor means by an id, a number or a topic. */
export function exerciseNamed(name: string, ids: readonly string[]): string | undefined {
  const [id, rival] = ids.includes(name) ? [name] : exercisesNamed(name, ids);
  return rival === undefined ? id : undefined;
}

/** `ex1.sql` and `2.txt` may count the exercises of one week, and not those of the course. */
export function isOnlyNumber(name: string): boolean {
  return /^((exercise|ex)-?)?\d+$/.test(hyphenate(bareName(name).replace(/(?<=\d)-\d$|[- ]+copy( \d+)?$/, '')));
}

function bareName(name: string): string {
  return stemOf(name.replace(/(\.tar)?\.(txt|md|pdf|docx?|odt|rtf|png|jpe?g|zip|tar|tgz|gz|7z|rar)$/i, ''));
}

function abbreviates(short: string, id: string): boolean {
  const [, number, topic] = /^(\d+)-(.+)$/.exec(id) ?? [];
  if (number === undefined) return false;
  const [, shortNumber, shortTopic] = /^(?:(?:exercise|ex)-?)?(\d+)(?:-?(\D.*))?$/.exec(short) ?? [];
  if (shortNumber === undefined) return short === topic;
  return Number(shortNumber) === Number(number) && (shortTopic === undefined || shortTopic === topic);
}

function hyphenate(name: string): string {
  return name
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join('-');
}
