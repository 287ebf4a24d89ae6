import { UsageError } from '../../model/errors.ts';
import { listed } from '../listed.ts';
import { hasAnswers, type Student } from '../student.ts';

/** A few students who work ahead do not show that an exercise was set. */
const LEAST_SHARE = 1 / 4;

/** For an export with no `--assignment` or `--only`: an exercise that was never set must not count as a zero. */
export function requireWholeCourse(students: readonly Student[], ids: readonly string[]): void {
  const senders = students.filter(hasAnswers);
  const isSet = (id: string): boolean => {
    const works = senders.flatMap(({ work }) => work.get(id) ?? []);
    const count = works.filter((work) => 'submission' in work || ('doubt' in work && !work.vague)).length;
    return count > 0 && count >= LEAST_SHARE * senders.length;
  };
  const set = ids.filter(isSet);
  if (ids.length === 1 || set.length === ids.length) return;
  throw new UsageError(
    'No gradebook was written, because the download holds only part of the course. Few or no students handed in:\n' +
      `${listed(ids.filter((id) => !set.includes(id)))}\n` +
      `Say what you set, with --assignment <name> or with --only ${set.join(' ') || '<id…>'}`,
  );
}
