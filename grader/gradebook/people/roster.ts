import { UsageError } from '../../model/errors.ts';
import { cellText, failAt, findColumn, type Sheet } from '../sheet.ts';
import { Directory, type Person } from './directory.ts';

export interface Enrolment extends Person {
  readonly login: string;
}

export interface Roster {
  readonly file: string;
  readonly list: Directory<Enrolment>;
}

const EMAIL_HEADERS = ['email', 'email address'];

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
  ...EMAIL_HEADERS,
];

/** What people write for somebody who works alone. */
const NO_GROUP = /^(\p{P}*|none|null|#?n\/?a|no (group|team))$/iu;

export function readRoster(sheet: Sheet): Roster {
  const ownLogin = findColumn(sheet, LOGIN_HEADERS);
  const [login, id] = [ownLogin ?? findColumn(sheet, ['student']), findColumn(sheet, ID_HEADERS)];
  const name = findColumn(sheet, ['name', 'full name', ...(ownLogin === undefined ? [] : ['student'])]);
  const [email, group] = [
    findColumn(sheet, EMAIL_HEADERS),
    findColumn(sheet, ['group', 'group name', 'team', 'team name']),
  ];
  if (login === undefined && id === undefined) {
    throw new UsageError(`${sheet.file} has no column of logins or ids. Give it the header login,lms_id,name.`);
  }
  const lines = new Map<string, number>();
  const people = sheet.rows.flatMap((row): Enrolment[] => {
    const fail = failAt(sheet, row);
    const keys = { login: cellText(row, login), id: cellText(row, id).replace(/^Participant (?=\d+$)/i, '') };
    if (/^\d[.,]\d+e\+\d+$/i.test(keys.id)) fail(`a spreadsheet rounded the id ${keys.id}. Save that column as text.`);
    for (const [kind, key] of Object.entries(keys).filter(([, text]) => text !== '')) {
      const earlier = lines.get(`${kind} ${key.toLowerCase()}`);
      if (earlier) fail(`the ${kind} ${key} is on line ${earlier} too. Keep one row.`);
      lines.set(`${kind} ${key.toLowerCase()}`, row.line);
    }
    if (keys.login + keys.id === '') return [];
    const team = cellText(row, group);
    // No login has a space: that column holds names.
    const fullName = cellText(row, name) || (keys.login.includes(' ') ? keys.login : '');
    const logins = [keys.login, cellText(row, email)];
    return [{ ...keys, line: row.line, name: fullName, logins, group: NO_GROUP.test(team) ? '' : team }];
  });
  return { file: sheet.file, list: new Directory(people) };
}
