import { indexBy } from '../../model/arrays.ts';
import { findColumn, type Sheet } from '../sheet.ts';
import type { Member } from '../student.ts';
import { ID_HEADERS, LOGIN_HEADERS } from './roster.ts';

/** Whom an instructor means by a name in a sheet: one student, all of a group, or nobody. */
export type Lookup<M> = (name: string, fail: (message: string) => never) => readonly M[];

export function studentColumn(sheet: Sheet): number | undefined {
  return findColumn(sheet, ['student', ...LOGIN_HEADERS, ...ID_HEADERS, 'name', 'full name']);
}

export function lookupIn<M extends Member>(members: readonly M[]): Lookup<M> {
  const lower = (names: readonly (string | undefined)[]): string[] => names.map((name) => name?.toLowerCase() ?? '');
  const exact = indexBy(members, ({ student }) => [student]);
  const people = indexBy(members, ({ student, folder, name, lmsId, participantId, aliases = [], seat }) =>
    lower([student, folder, name, lmsId, participantId, ...aliases, seat?.id, seat?.name, ...(seat?.logins ?? [])]),
  );
  const groups = indexBy(members, ({ group }) => lower([group]));
  return (name, fail) => {
    const [member, rival] = exact.get(name) ?? people.get(name.toLowerCase()) ?? [];
    if (rival) fail(`"${name}" fits both ${member?.student} and ${rival.student}. Use one of those names.`);
    return member ? [member] : (groups.get(name.toLowerCase()) ?? []);
  };
}

export function noSuchStudent(name: string): string {
  return `there is no student "${name}". Use the name that \`grade class\` prints, or the LMS id.`;
}
