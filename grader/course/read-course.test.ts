import { expect, test } from 'vitest';
import { formatCourseTime, readDueTime, readHandInTime } from './course-time.ts';
import { readCourse } from './read-course.ts';

const IDS = ['01-a', '02-b'];
const week = (rest, top = 'timeZone: Europe/Berlin') =>
  readCourse(`version: 1\n${top}\nassignments:\n  w: { exercises: [01-a], ${rest} }\n`, IDS).assignments[0];
const fail = (message) => {
  throw new Error(message);
};

test('reads an assignment', () => {
  expect(week('due: 2027-02-12 23:59, late: { perDay: 12.5 %, grace: 15min, until: 5d }')).toEqual({
    name: 'w',
    title: 'w',
    exercises: ['01-a'],
    due: Date.parse('2027-02-12T22:59Z'),
    late: { percentPerDay: 12.5, grace: 900_000, until: 432_000_000 },
  });
});

test('keeps the order of the file, even where names are numbers', () => {
  const text = 'version: 1\nassignments: { 10: { exercises: [02-b] }, 9: { exercises: [01-a] } }';
  expect(readCourse(text, IDS).assignments.map(({ name }) => name)).toEqual(['10', '9']);
});

test.each([
  ['due: 2027-02-12 23:59', '', /^course.yaml:4:\d+: .* names no time zone/],
  ['', 'timeZone: BST', /course.yaml:2:11: .*full name/],
  ['', 'timeZone: Europe/Berln', /full name/],
  ['due: 2/3/2027 23:59', undefined, /does not name one time/],
  ['due: 2027-02-30', undefined, /does not name one time/],
  ['late: { perDay: 10% }', undefined, /Add `due`/],
  ['due: 2027-02-12, late: { perDay: 0.1 }', undefined, /as in 10%/],
  ['due: 2027-02-12, late: { perDay: 110% }', undefined, /to 100%/],
  ['due: 2027-02-12, late: { until: 5 }', undefined, /has no unit/],
  ['due: 2027-02-12, late: { grace: 2d, until: 1d }', undefined, /ends before/],
  ['due: 2027-02-12, late: { perday: 1% }', undefined, /Did you mean `perDay`/],
  ['}\n  x: { exercises: [01-a]', undefined, /01-a is in w already/],
  ['}\n  x: { exercises: [02-c]', undefined, /no exercise 02-c. Did you mean `02-b`/],
  ['}\n  x: { exercises: [02-b], title: W', undefined, /one column/],
])('refuses %s %s', (rest, top, message) => {
  expect(() => week(rest, top)).toThrow(message);
});

test.each([
  ['2027-07-01 12:00', '2027-07-01T10:00Z', '2027-07-01T10:00Z'],
  ['Friday, 12 February 2027, 11:59 PM', '2027-02-12T22:59Z', '2027-02-12T22:59Z'],
  ['2027-02-12 10:00:00.123456000 -08:00', '2027-02-12T18:00:00.123Z', '2027-02-12T18:00:00.123Z'],
  ['2027-02-12T10:00:00Z', '2027-02-12T10:00Z', '2027-02-12T10:00Z'],
  ['2027-02-12', '2027-02-11T23:00Z', '2027-02-12T22:59:59.999Z'],
  ['2027-03-28 12:00', '2027-03-28T10:00Z', '2027-03-28T10:00Z'],
  ['2027-03-28 02:30', '2027-03-28T00:30Z', '2027-03-28T01:30Z'],
  ['2027-10-31 02:30', '2027-10-31T00:30Z', '2027-10-31T01:30Z'],
])('in Berlin, %s is a hand-in at %s, and due at %s', (text, handedIn, due) => {
  expect(readHandInTime(text, 'Europe/Berlin', fail)).toBe(Date.parse(handedIn));
  expect(readDueTime(text, 'Europe/Berlin', fail)).toBe(Date.parse(due));
});

test('shows a time in the zone of the course', () => {
  expect(formatCourseTime(Date.parse('2027-02-13T03:29Z'), 'America/St_Johns')).toBe(
    '2027-02-12 23:59 America/St_Johns',
  );
});
