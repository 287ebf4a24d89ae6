// An export never destroys a grade that it did not compute.
import { describe, expect, test } from 'vitest';
import { parseSheet } from '../gradebook/sheet.ts';
import { inside } from '../gradebook/testing/downloads.ts';
import { gradeClassOf, worth } from './testing/class.ts';

const WEEK = { only: ['01-count', '02-join'] };
const refusal = (message) => ({ status: 2, text: undefined, said: expect.stringMatching(message) });
const overrides = (...lines) => ({ 'overrides.csv': ['student,exercise,score', ...lines].join('\n') });

describe('canvas', () => {
  const DOWNLOAD = inside('download', {
    'rightall_11_91_01.sql': worth(10),
    'rightall_11_92_02.sql': worth(10),
    'righthalf_12_93_01.sql': worth(4),
  });
  const gradebook = (titles, points, cells) =>
    [
      `Student,ID,SIS User ID,SIS Login ID,Section,${titles}`,
      `    Points Possible,,,,,${points}`,
      `"Right, All",11,s1,ar,A,${cells}`,
      `"Right, Half",12,s2,hr,A,${cells}`,
      `"Absent, One",13,,,A,${cells}`,
      '',
    ].join('\n');
  const fill = async (sheet, flags = {}, files = DOWNLOAD) => {
    const result = await gradeClassOf({ ...files, 'sheet.csv': sheet }, { format: 'canvas', ...WEEK, ...flags });
    return {
      ...result,
      grades: result.text && parseSheet('out', result.text).rows.map(({ cells }) => cells.slice(5).join(' ')),
    };
  };

  test('fills the assignments named after exercises, to their scale, and says what that changes', async () => {
    const { grades, said } = await fill(
      gradebook('Quiz (5),01-count (6),02 Join (7),Final Score', '3,1.00,10,(read only)', '2,0.5,,50'),
    );
    expect(grades).toEqual(['3 1.00 10 (read only)', '2 1 10 50', '2 0.4  50', '2 0.5  50']);
    expect(said).toContain(
      'fills 1 cell, changes 2 and leaves 3.\nIt lowers 1 grade:\n  Right, Half, 01-count: from 0.5 to 0.4\n',
    );
    expect(said).toContain('02-join stays empty for: Right, Half; Absent, One\n');
  });

  test('gives back every other byte', async () => {
    const sheet = `\ufeff${gradebook('"Notes ",01-count (6)', ',10.00', 'NOTE,10.00')}"=""=A""",14,+1,@a,"A",-x,-2.00\n`
      .replaceAll('\n', '\r\n')
      .replaceAll('NOTE', '" e\u0301, ""a""\r\nb\nc"');
    const { text } = await fill(sheet, { only: ['01-count'] });
    expect(text).toBe(sheet.replace('10.00\r\n"Absent', '4\r\n"Absent'));
  });

  test('keeps the checks apart where the sheet does, and adds only an assignment that has grades', async () => {
    const files = { ...DOWNLOAD, ...overrides('11,01,10', '12,01,5') };
    const { text, grades } = await fill(
      gradebook('01-count changelog (6),01-count convergence (7)', '4,6', ','),
      { only: ['1', '2', '3'] },
      files,
    );
    expect(text).toMatch(/^Student,.*\(7\),02-join\n/);
    expect(grades).toEqual(['4 6 10', '4 6 10', '2 3 ', '  ']);
  });

  test('puts the total in the only empty assignment, or in the one that is named', async () => {
    expect((await fill(gradebook('Streams (6)', '3.5', ''))).grades).toEqual(['3.5', '3.5', '0.7', '']);
    const two = gradebook('Week 1.2 (5),Week 12 (6)', '3,100', '2,EX');
    expect(await fill(two)).toMatchObject(refusal(/--column.*Week 1.2.*Week 12/s));
    expect((await fill(two, { column: 'week-1-2' })).grades).toEqual(['3 100', '3 EX', '0.6 EX', '2 EX']);
    expect((await fill(two, { column: 'Week 12' })).text).toBe(two);
    expect((await fill(two, { column: '=New' })).text).toContain(",'=New\n");
  });

  test('takes overrides, also for a student who is only in the sheet', async () => {
    const files = { ...DOWNLOAD, ...overrides('hr,02,EX', '13,01,7.5', 'ar,1,EX', 'ar,2,ex') };
    expect((await fill(gradebook('Streams (6)', '100', ''), {}, files)).grades).toEqual(['100', 'EX', '40', '37.5']);
  });

  test('finds a student with no id by login or name, and refuses one who has no row', async () => {
    const [sheet, only] = [gradebook('01-count (6)', '10', ''), { only: ['1'] }];
    const named = inside('download', { 'HR/a.sql': worth(10), 'All Right/a.sql': worth(4) });
    expect((await fill(sheet, only, named)).grades).toEqual(['10', '4', '10', '']);
    expect(await fill(sheet, only, { 'download/rightall_99_1_a.sql': '' })).toMatchObject(
      refusal(/rightall \(id 99\) has no row/),
    );
    expect(await fill(sheet, only, { 'download/h-r/a.sql': '' })).toMatchObject(refusal('h-r has no row'));
  });

  test('never guesses the points possible', async () => {
    const outOf = (points, edit = (sheet) => sheet) =>
      fill(edit(gradebook('01-count (6)', points, '1')), { only: ['1'] });
    expect((await outOf('"1,000.00"')).grades[1]).toBe('1000');
    expect((await outOf('50', (sheet) => sheet.replace('Points Possible', 'Mögliche Punkte'))).grades).toEqual([
      '50',
      '50',
      '20',
      '1',
    ]);
    for (const points of ['"1,000"', '1.000', 'n/a', ''])
      expect(await outOf(points)).toMatchObject(refusal(/sheet.csv:2: .*points possible/));
    expect(await outOf('9', (sheet) => sheet.replace(/.*Possible.*\n/, ''))).toMatchObject(
      refusal('Points Possible row'),
    );
  });

  test('refuses part of the course unless it is named, even if one student is ahead', async () => {
    const behind = Object.fromEntries([1, 2, 3, 4].map((id) => [`download/s_${id}_1_01.sql`, worth(1)]));
    const files = { ...behind, ...DOWNLOAD, 'download/rightall_11_94_03.sql': worth(1) };
    expect(await fill(gradebook('Streams (6)', '10', ''), { only: undefined }, files)).toMatchObject(
      refusal('--only 01-count\n'),
    );
  });

  test('writes nothing while an exercise is ungraded, or a cell is not UTF-8', async () => {
    const sheet = gradebook('Notes,Streams (6)', ',10', 'spät,');
    expect(await fill(sheet, {}, { 'download/rightall_11_1_a.pdf': '' })).toMatchObject({ status: 3, text: undefined });
    expect(await fill(Buffer.from(sheet, 'latin1'))).toMatchObject(refusal(/sheet.csv:3:.*as UTF-8/));
  });
});

describe('moodle', () => {
  const folder = (owner, points) => ({ [`download/${owner}_assignsubmission_file/a.sql`]: worth(points) });
  const DOWNLOAD = { ...folder('All Right_11', 10), ...folder('Half Right_12', 2) };
  const fill = async (lines, files = DOWNLOAD) => {
    const result = await gradeClassOf({ ...files, 'sheet.csv': lines.join('\n') }, { format: 'moodle', only: ['1'] });
    const at = parseSheet('in', lines.join('\n')).header.findIndex((name) => /^(Grade|Bewertung|評点)$/.test(name));
    return { ...result, grades: result.text && parseSheet('out', result.text).rows.map(({ cells }) => cells[at]) };
  };

  test("fills the grade and the feedback, but keeps the instructor's own comment", async () => {
    const { text } = await fill([
      'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"',
      '"Participant 11","All Right",Submitted,,100.000,-,Well done',
      '"Participant 12","Half Right",Submitted,,100.000,-,"Autograder: old"',
      '"Participant 13",Absent,"No submission",70.00,100.000,-,',
    ]);
    expect(text.split('\n').slice(1)).toEqual([
      '"Participant 11","All Right",Submitted,100,100.000,-,Well done',
      expect.stringMatching(/^"Participant 12","Half Right",Submitted,20,100.000,-,"Autograder: 01-count: 2\/10/),
      '"Participant 13",Absent,"No submission",70.00,100.000,-,',
      '',
    ]);
  });

  test.each([
    ['ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Zuletzt geändert', 'Teilnehmer/in', '7,50'],
    ['ID;氏名;IDナンバ;ステータス;評点;最大評点;最終更新日時', '参加者', '7.50'],
  ])('finds its columns under the header %s', async (header, participant, maximum) => {
    const rows = [
      `${participant}11;All Right;4711;x;;${maximum};-`,
      `${participant}12;Half Right;4712;x;1;${maximum};-`,
    ];
    expect((await fill([header, ...rows])).grades).toEqual(['7.5', '1.5']);
  });

  const TEAMS = [
    'Identifier,Full name,Group,Grade,Maximum Grade',
    'Participant 11,Jürgen Groß,Blue,,10',
    'Participant 12,Half Right,Red,5,10',
    'Participant 13,Team Mate,Blue,,10',
  ];

  test.each([
    ['Blue_12', ['7', '5', '7']],
    ['Blue_99', ['7', '5', '7']],
    ['Participant_12', ['', '7', '']],
    ['Red-Half Right_12', ['', '7', '']],
    ['J├╝rgen Gro├ƒ_11', ['7', '5', '']],
  ])('gives the folder %s to its own', async (owner, grades) =>
    expect((await fill(TEAMS, folder(owner, 7))).grades).toEqual(grades),
  );

  test("refuses a folder, or a roster's id, with another student's number", async () => {
    expect(await fill(TEAMS, folder('Green_12', 7))).toMatchObject(refusal('Green has the id of line 3.*group'));
    const files = { 'download/half/a.sql': worth(7), 'roster.csv': 'login,id,name\nhalf,11,Half Right' };
    expect(await fill(TEAMS, files)).toMatchObject(refusal("another line's name"));
  });

  test("refuses another platform's sheet, a scale, and a maximum that can be read in two ways", async () => {
    const one = folder('Participant_11', 1);
    expect(await fill(['Student,ID', 'a,11'])).toMatchObject(refusal('not a Moodle grading worksheet'));
    expect(await fill(['Identifier,Grade,Scale', 'Participant 11,,Good'], one)).toMatchObject(refusal('points'));
    expect(await fill(['Identifier,Grade,Maximum grade', 'Participant 11,,"1,000"'], one)).toMatchObject(
      refusal('"1,000"'),
    );
  });
});
