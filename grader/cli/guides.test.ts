// Every command of the three guides, as printed, in a fresh folder. scripts/package.test.js does that for the README.
import { readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderOf, zipped } from '../gradebook/testing/downloads.ts';
import { stepsOf, terminal } from './testing/reader.ts';
import { GRADE } from './testing/run.ts';

const WEEK = ['03-temporal', '04-versioned-table'];

/** A machine with `grade` installed, on which the guides' git address leads to an empty repository. */
function machine() {
  const [root, tools] = [folderOf({}), folderOf({})];
  symlinkSync(GRADE, join(tools, 'grade'));
  const env = { PATH: tools + delimiter + process.env.PATH, GIT_CONFIG_GLOBAL: join(tools, 'gitconfig') };
  const { write, run } = terminal(tools, env);
  const remote = `[url "${tools}/"]\ninsteadOf = https://github.com/your-organization/`;
  write('gitconfig', `[user]\nname = Reader\nemail = reader@example.com\n${remote}\n`);
  run('git init --bare students');
  return { root, newTerminal: () => terminal(root, env) };
}

describe.skipIf(process.platform === 'win32')('as printed', { timeout: 600_000 }, () => {
  test("the student's guide leads to a first pass", async () => {
    const { newTerminal } = machine();
    const [instructor, { follow, read, write, run }] = [newTerminal(), newTerminal()];
    instructor.run('grade init own && git clone https://github.com/your-organization/students && cd own');
    const handOut = (week) =>
      instructor.run(`grade release ../students --assignment ${week} &&
        (cd ../students && git add --all && git commit --message ${week} && git push)`);
    handOut('week-1');

    const answer = 'exercises/00-filter/submission.sql';
    const mend = () =>
      write(answer, read(answer).replace('SELECT DISTINCT', 'SELECT').replace('<>', 'IS DISTINCT FROM'));
    const printed = await follow(stepsOf('docs/students.md'), {
      before: { 'grade list': mend, 'grade update': () => handOut('week-2') },
      statuses: { 'the starter fails': 1 },
    });
    expect(printed('grade list')).toContain('1 of 3 passed');
    expect(run('git status --short')).not.toContain('package-lock');
    expect(printed('--state')).toContain('holds');
    expect(printed('--input')).toContain('+I(tea, 7.00)');
    expect(read('exercises/02-regular-join/spec.yaml')).toContain('tables');
    expect(read(answer)).toContain('IS DISTINCT FROM');
  });

  test("the instructor's guide leads to a gradebook", async () => {
    const { root, newTerminal } = machine();
    const { follow, read, write, run } = newTerminal();
    const answers = (nameOf) => Object.fromEntries(WEEK.map((id) => [nameOf(id), read(`rubrics/${id}/solution.sql`)]));
    const gradebook = (...grades) => `Student,ID,Section,Time and versions (5)
Points Possible,,,100
${['Early', 'Late', 'Scanner', 'Absent'].map((name, at) => `${name},${1001 + at},A,${grades[at] ?? ''}\n`).join('')}`;
    const worksheet = 'Identifier,Full name,Grade,Maximum grade,Last modified (submission)';
    const late = '"Sunday, 14 February 2027, 9:30 AM"';

    async function download() {
      const canvas = {
        ...answers((id) => `early_1001_90${id.slice(0, 2)}_${id}.sql`),
        ...answers((id) => `late_LATE_1002_91${id.slice(0, 2)}_${id}.sql`),
        'scanner_1003_9200_week.pdf': '%PDF-1.7',
      };
      write('submissions.zip', await zipped(canvas));
      write('gradebook.csv', gradebook());
      write('moodle.zip', await zipped(answers((id) => `Often Late_7_assignsubmission_file/${id}.sql`)));
      write('worksheet.csv', `${worksheet}\nParticipant 7,Often Late,,100.00,${late}\n`);
      for (const login of ['ann', 'jo-ann']) {
        const files = answers((id) => `clones/sql-${login}/exercises/${id}/submission.sql`);
        for (const [path, text] of Object.entries(files)) write(path, text);
        const date = login === 'ann' ? '2027-02-10T12:00Z' : '2027-02-13T12:00Z';
        run(`(cd clones/sql-${login} && git init && git add . && GIT_COMMITTER_DATE=${date} git commit -m Done)`);
      }
    }

    const printed = await follow(stepsOf('docs/instructors.md'), {
      before: { 'submissions.zip': download },
      statuses: { '--format html': 3 },
    });
    expect(printed('class rehearsal')).toMatch(/10\/10 +right\s+4\/10 +wrong/);
    expect(readdirSync(join(root, 'students/exercises'))).toEqual(WEEK);
    expect(read('import.csv')).toBe(gradebook(100, 80, 75));
    const pages = ['early.html', 'feedback.zip', 'late.html', 'scanner.html'];
    expect(readdirSync(join(root, 'my-course/feedback'))).toEqual(pages);
    expect(printed('--feedback')).toMatch(/Re-Upload Submissions.*stays empty for: Absent/s);
    expect(printed('--since')).toContain('No score has changed');
    expect(read('upload.csv')).toContain('Participant 7,Often Late,80,');
    expect(read('from-git.csv')).toBe(gradebook(100, 90));
    expect(readdirSync(join(root, 'gradescope'))).toContain('autograder.zip');
  });

  test("the author's guide leads to a sound exercise, which needs its promise", async () => {
    const { follow, read, write, run } = machine().newTerminal();
    const printed = await follow(stepsOf('docs/authors.md'), { statuses: { 'fails, as it should': 1 } });
    expect(printed('--write')).toContain('submission.sql scores 0 of 10');

    const spec = 'exercises/30-large-payments/spec.yaml';
    write(spec, read(spec).replace(/.*unique: true.*\n/, ''));
    expect(run('grade check 30 --seeds 1', 1)).toContain('`unique: true` for payments.payment_id');
  });
});
