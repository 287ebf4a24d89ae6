import { describe, expect, test } from 'vitest';
import { cellNumber, cellText, parseSheet } from './sheet.ts';

const sheet = (...lines: string[]) => parseSheet('sheet.csv', lines.join('\n'));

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

test.each([
  ['7,50', 7.5],
  ['-2.00', -2],
  ['1,000.50', 1000.5],
  ['1.000,50', 1000.5],
  ['1\u00a0000,50', 1000.5],
  ['0.125', 0.125],
  ['1,000', undefined],
  ['1.000', undefined],
])('the number %s is %s', (text, number) => expect(cellNumber(text)).toBe(number));
