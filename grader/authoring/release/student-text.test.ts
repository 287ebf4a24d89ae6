import { expect, test } from 'vitest';
import { withStudentCommands } from './student-text.ts';

test.each([
  'Run `@grade replay exercises/03`, or `@grade 3 --watch`.',
  'Run `@grade\nhint 3`.',
  '```sh\n@grade list\n$ @grade exercises/03 && @grade hint 3\nnpx grade list\n```',
  'Then:\n\n    @grade exercises/03\n',
  'We\ngrade answers, and `grade` is a column, as in `grade = 1` and `grade IS NULL`.',
  '```sql\nSELECT\n  grade points,\n  grade INT\n```',
])('puts npx at each @ of %j', (page) => {
  expect(withStudentCommands(page.replaceAll('@', ''))).toBe(page.replaceAll('@', 'npx '));
});
