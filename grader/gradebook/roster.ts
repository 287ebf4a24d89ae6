import { UsageError } from '../model/errors.ts';
import { inOrder, type Student } from './find-class.ts';
import { cellText, findColumn, looseName, type Sheet } from './sheet.ts';

/** One row of a roster. What it lacks is empty. */
interface Enrolment {
  readonly line: number;
  readonly login: string;
  readonly lmsId: string;
  readonly name: string;
}

export const LOGIN_HEADERS = [
  'login',
  'github username',
  'github login',
  'github',
  'username',
  'folder',
  'SIS login id',
];
export const ID_HEADERS = [
  'lms id',
  'canvas id',
  'moodle id',
  'user id',
  'id',
  'student id',
  'identifier',
  'email',
  'email address',
];

/** Gives each student the roster's login, id and name, and adds those who handed in nothing. */
export function applyRoster(students: readonly Student[], sheet: Sheet): { students: Student[]; strangers: string[] } {
  const roster = readRoster(sheet);
  const found = new Map<Enrolment, Student>();
  const strangers: Student[] = [];
  for (const student of students) {
    const enrolment = enrolmentOf(student, roster);
    const twin = enrolment && found.get(enrolment);
    if (twin) {
      const names = [twin, student].map(({ folder, student: name }) => folder ?? name);
      throw new UsageError(
        `${sheet.file}:${enrolment.line}: this row fits both ${names.join(' and ')}. Take one out of the class.`,
      );
    }
    if (enrolment) found.set(enrolment, student);
    else strangers.push(student);
  }
  const enrolled = roster.map((enrolment): Student => {
    const { login, lmsId, name } = enrolment;
    const student = found.get(enrolment) ?? { student: name || lmsId, work: new Map() };
    return { ...(lmsId && { lmsId }), ...student, ...(login && { student: login }), ...(name && { name }) };
  });
  return { students: inOrder([...enrolled, ...strangers]), strangers: strangers.map(({ student }) => student) };
}

function readRoster(sheet: Sheet): Enrolment[] {
  const ownLogin = findColumn(sheet, LOGIN_HEADERS);
  const [login, id] = [ownLogin ?? findColumn(sheet, ['student']), findColumn(sheet, ID_HEADERS)];
  const name = findColumn(sheet, ['name', 'full name', ...(ownLogin === undefined ? [] : ['student'])]);
  if (login === undefined && id === undefined) {
    throw new UsageError(`${sheet.file} has no column of logins or ids. Give it the header login,lms_id,name.`);
  }
  const roster = sheet.rows
    .map((row) => ({
      line: row.line,
      login: cellText(row, login),
      lmsId: cellText(row, id),
      name: cellText(row, name),
    }))
    .filter((enrolment) => enrolment.login || enrolment.lmsId);
  const lines = new Map<string, number>();
  for (const enrolment of roster) {
    if (/^\d[.,]\d+e\+\d+$/i.test(enrolment.lmsId)) {
      throw new UsageError(
        `${sheet.file}:${enrolment.line}: a spreadsheet rounded the id ${enrolment.lmsId}. Save that column as text.`,
      );
    }
    for (const key of [`login ${enrolment.login}`, `id ${enrolment.lmsId}`].filter((text) => !text.endsWith(' '))) {
      const earlier = lines.get(key.toLowerCase());
      if (earlier)
        throw new UsageError(`${sheet.file}:${enrolment.line}: the ${key} is on line ${earlier} too. Keep one row.`);
      lines.set(key.toLowerCase(), enrolment.line);
    }
  }
  return roster;
}

/** By the surest sign that fits exactly one row. */
function enrolmentOf(
  { student, folder, lmsId, participantId }: Student,
  roster: readonly Enrolment[],
): Enrolment | undefined {
  const [own, ownFolder, ownName] = [student.toLowerCase(), folder?.toLowerCase(), looseName(student)];
  const unprefixed = ownFolder?.split('-').map((_, index, words) => words.slice(index).join('-')) ?? [];
  const signs: ((enrolment: Enrolment) => boolean)[] = [
    (enrolment) => enrolment.lmsId === lmsId,
    // The longest login first: `mary-ann` before `ann`.
    ...[...unprefixed, own].map((login) => (enrolment: Enrolment) => enrolment.login.toLowerCase() === login),
    (enrolment) => enrolment.lmsId === student,
    ({ login, name }) => ownName !== '' && (looseName(name) === ownName || looseName(login) === ownName),
    // A roster's id may be the user's, and then equals another student's participant id by chance.
    ({ lmsId: id, name }) => id === participantId && ownName.startsWith(looseName(name)),
  ];
  for (const sign of signs) {
    const [enrolment, rival] = roster.filter(sign);
    if (enrolment && !rival) return enrolment;
  }
  return undefined;
}
