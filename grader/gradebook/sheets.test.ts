import { describe, expect, test } from 'vitest';
import { readOverrides } from './overrides.ts';
import { applyRoster } from './roster.ts';
import { cellText, parseSheet } from './sheet.ts';

const sheet = (...lines: string[]) => parseSheet('sheet.csv', lines.join('\n'));
const students = (...owners) => owners.map((owner) => ({ ...owner, work: new Map() }));

describe('a sheet', () => {
  const clean = 'login,id,name\nlate,007,"Spät, Zoë"\n';

  test.each<[string, string | Buffer]>([
    ['semicolons', 'login;id;name\nlate;007;Spät, Zoë\n'],
    ['tabs in UTF-16', Buffer.from('\ufefflogin\tid\tname\r\nlate\t007\tSpät, Zoë\r\n', 'utf16le')],
    ["Excel's hint", '\ufeffsep=;\nlogin;id;name\nlate;007;Spät, Zoë'],
    ['a title and empty rows', `Roster,,\nSpring, 2026\n\n${clean},,\n`],
    ['trailing delimiters', clean.replaceAll('\n', ',\n')],
    ['a space after each comma', 'login, id, name\nlate, 007, "Spät, Zoë"'],
  ])('reads the same with %s', (_, content) => {
    const { header, rows } = parseSheet('sheet.csv', content);
    expect([header, ...rows.map(({ cells }) => cells)]).toEqual([
      ['login', 'id', 'name'],
      ['late', '007', 'Spät, Zoë'],
    ]);
  });

  test('names the line that is not UTF-8, once that cell is used', () => {
    const [row] = parseSheet('sheet.csv', Buffer.from(clean, 'latin1')).rows;
    expect(cellText(row, 0)).toBe('late');
    expect(() => cellText(row, 2)).toThrow(/^sheet.csv:2:.*as UTF-8/);
  });

  test.each([
    ['', 'is empty'],
    ['PK\x03\x04', 'Save the sheet as CSV'],
    ['a,b\n1,"2', 'not valid CSV'],
    ['student,exercise,score\na,01,7\nb,01,7,5', 'sheet.csv:3: this row has more cells'],
  ])('refuses %j', (content, message) => {
    expect(() => sheet(content)).toThrow(message);
  });
});

describe('a roster', () => {
  test('gives ids, adds who handed in nothing, and names who is not on it', () => {
    const found = students({ student: 'Early' }, { student: 'visitor' });
    const result = applyRoster(found, sheet('GitHub username,LMS id,Name', 'early,11,Early Bird', 'absent,12,'));
    expect(result.students).toMatchObject([
      { student: 'absent', lmsId: '12' },
      { student: 'early', lmsId: '11', name: 'Early Bird' },
      { student: 'visitor' },
    ]);
    expect(result.strangers).toEqual(['visitor']);
  });

  test("takes the longest login that ends a clone's name", () => {
    const found = students({ student: 'hw-very-late', folder: 'hw-very-late' });
    const { students: all } = applyRoster(found, sheet('login,id', 'late,1', 'very-late,2'));
    expect(all.find(({ folder }) => folder)?.lmsId).toBe('2');
  });

  test("never takes a user's id for another's participant id", () => {
    const found = students({ student: 'Early Bird', participantId: '2' });
    const { students: all } = applyRoster(found, sheet('login,id,name', 'early,1,Early Bird', 'late,2,Night Owl'));
    expect(all).toMatchObject([{ student: 'early', lmsId: '1', participantId: '2' }, { student: 'late' }]);
  });

  test.each([
    [['a,b', '1,2'], 'no column of logins'],
    [['login,id', 'a,1', 'b,1'], 'sheet.csv:3: the id 1 is on line 2 too'],
    [['login,id', 'a,1.23E+11'], 'a spreadsheet rounded'],
  ])('refuses %j', (lines, message) => {
    expect(() => applyRoster([], sheet(...lines))).toThrow(message);
  });
});

describe('overrides', () => {
  const read = (...lines: string[]) =>
    readOverrides(
      sheet('student;exercise;score', ...lines),
      students({ student: 'early', lmsId: '11' }),
      new Map([['01-count', 10]]),
      ['01-count', '02-join'],
    );

  test('skip a blank score, and an exercise that is not being graded', () => {
    expect(read('11;1;7,00', 'early;01-count;', 'early;02-join;3')).toMatchObject([
      { student: { student: 'early' }, exercise: '01-count', score: 7 },
    ]);
  });

  test.each([
    [['late;01-count;7'], 'sheet.csv:2: there is no student "late"'],
    [['early;01-cuont;7'], 'Did you mean `01-count`?'],
    [['early;01-count;11'], 'a whole number from 0 to 10'],
    [['early;01-count;7,5'], 'a whole number from 0 to 10'],
    [['early;01-count;7', '11;01-count;8'], 'line 2 gives 11 another score'],
  ])('refuse %j', (lines, message) => {
    expect(() => read(...lines)).toThrow(message);
  });
});
