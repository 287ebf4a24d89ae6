import { describe, expect, test } from 'vitest';
import { parseSheet } from '../gradebook/sheet.ts';
import { canvasGradebook } from './canvas.ts';
import { StillUngraded } from './gradebook.ts';
import { moodleWorksheet } from './moodle.ts';
import { classOf, failed, passed, stopped, student } from './testing/reports.ts';

const right = student('rightall', '11', passed('01-count'), passed('02-join'));
const halfRight = student('righthalf', '12', failed('01-count'), stopped('02-join', 'missing'));
const both = classOf(right, halfRight);
const sheet = (...lines: string[]) => parseSheet('sheet.csv', lines.join('\n'));

describe('canvas', () => {
  const gradebook = (titles: string, points: string, cells: string) =>
    sheet(
      `Student,ID,SIS User ID,SIS Login ID,Section,${titles}`,
      `    Points Possible,,,,,${points}`,
      `"Right, All",11,s1,ar,A,${cells}`,
      `"Right, Half",12,s2,hr,A,${cells}`,
      `"Student, Test",13,,,A,${cells}`,
    );
  const grades = (text: string) => parseSheet('out.csv', text).rows.map(({ cells }) => cells.slice(5).join(' '));

  test('fills the assignments named after exercises, to their scale, and leaves the rest', () => {
    const filled = canvasGradebook(
      both,
      gradebook('Quiz (5),01-count (6),02 Join (7),Final Score', '3,1.00,10,(read only)', '2,,,50'),
    );
    expect(grades(filled)).toEqual(['3 1.00 10 (read only)', '2 1 10 50', '2 0.4 0 50', '2   50']);
    expect(filled).toContain('\n"Right, All",11,s1,ar,A,');
  });

  test('keeps the checks apart where the sheet does, and adds what it lacks', () => {
    const filled = canvasGradebook(both, gradebook('01-count changelog (6),01-count convergence (7)', '4,6', ','));
    expect(filled).toMatch(/^Student,.*\(7\),02-join\n/);
    expect(grades(filled)).toEqual(['4 6 10', '4 6 10', '4 0 0', '  ']);
  });

  test('puts the total in the only empty assignment, or in the one that is named', () => {
    expect(grades(canvasGradebook(both, gradebook('Streams (6)', '3.5', '')))).toEqual(['3.5', '3.5', '0.7', '']);
    const two = gradebook('Quiz (5),Streams (6)', '3,100', '2,EX');
    expect(() => canvasGradebook(both, two)).toThrow(/--column.*Quiz.*Streams/s);
    expect(grades(canvasGradebook(both, two, 'quiz'))).toEqual(['3 100', '3 EX', '0.6 EX', '2 EX']);
    expect(grades(canvasGradebook(both, two, 'Streams'))[1]).toBe('2 EX');
  });

  test('finds a student with no id by login or name, and refuses one who has no row', () => {
    const named = classOf(student('HR', undefined, passed('01')), student('rightall', undefined, failed('01')));
    expect(grades(canvasGradebook(named, gradebook('01 (6)', '10', '')))).toEqual(['10', '4', '10', '']);
    expect(() => canvasGradebook(classOf(student('rightall', '99', passed('01'))), gradebook('01', '10', ''))).toThrow(
      'rightall (id 99) has no row',
    );
  });

  test('never guesses the scale', () => {
    expect(() => canvasGradebook(both, gradebook('01-count (6)', 'n/a', ''))).toThrow(
      'sheet.csv:2: the points possible',
    );
    expect(grades(canvasGradebook(both, gradebook('Notes,Streams (6)', ',', ',')))).toEqual([' 20', ' 20', ' 4', ' ']);
  });

  test('writes nothing while an exercise is ungraded', () => {
    const open = classOf(student('rightall', '11', stopped('01', 'ungraded')));
    expect(() => canvasGradebook(open, gradebook('01', '10', ''))).toThrow(StillUngraded);
    expect(() => moodleWorksheet(open, sheet('Identifier,Grade,Maximum Grade', 'Participant 11,,10'))).toThrow(
      StillUngraded,
    );
  });
});

describe('moodle', () => {
  test("fills the grade and the feedback, but keeps the instructor's own comment", () => {
    const filled = moodleWorksheet(
      both,
      sheet(
        'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"',
        '"Participant 11","All Right",Submitted,,100.00,-,Well done',
        '"Participant 12","Half Right",Submitted,,100.00,-,',
        '"Participant 13",Absent,"No submission",,100.00,-,',
      ),
    );
    expect(filled.split('\n').slice(1)).toEqual([
      'Participant 11,All Right,Submitted,100,100.00,-,Well done',
      'Participant 12,Half Right,Submitted,20,100.00,-,"Autograder: 01-count: 4/10 (changelog passed, convergence failed). 02-join: 0/10 (missing)"',
      'Participant 13,Absent,No submission,,100.00,-,',
      '',
    ]);
  });

  test.each([
    ['ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Zuletzt geändert', 'Teilnehmer/in', '7,50'],
    ['ID;氏名;IDナンバ;ステータス;評点;最大評点;最終更新日時', '参加者', '7.50'],
  ])('finds its columns under the header %s', (header, participant, maximum) => {
    const rows = [
      `${participant}11;All Right;4711;x;;${maximum};-`,
      `${participant}12;Half Right;4712;x;1;${maximum};-`,
    ];
    const filled = parseSheet('out.csv', moodleWorksheet(both, sheet(header, ...rows)));
    expect(filled.header).toEqual(header.split(';'));
    expect(filled.rows.map(({ cells }) => cells[4])).toEqual(['7.5', '1.5']);
  });

  test("refuses a roster's id that is another student's participant number", () => {
    const worksheet = sheet(
      'Identifier,Full name,Grade,Maximum Grade',
      'Participant 11,Other,,10',
      'Participant 12,All Right,,10',
    );
    expect(() => moodleWorksheet(classOf({ ...right, name: 'All Right' }), worksheet)).toThrow("another line's name");
  });

  test("refuses another platform's sheet, and a scale", () => {
    expect(() => moodleWorksheet(both, sheet('Student,ID', 'a,11'))).toThrow('not a Moodle grading worksheet');
    expect(() => moodleWorksheet(classOf(right), sheet('Identifier,Grade,Scale', 'Participant 11,,Good'))).toThrow(
      'points',
    );
  });
});
