import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withDownload } from './download/download.ts';
import { findClass } from './find-class.ts';
import { exercisesNamed } from './names.ts';
import { folderOf, type Tree, zipOf, zipped } from './testing/downloads.ts';

const IDS = ['01-count', '03-temporal'];

async function find(source: string, ids = IDS) {
  const course = folderOf({
    'exercises/01-count/submission.sql': 'SELECT starter',
    'exercises/01-count/operator.ts': 'starter()',
  });
  const exercises = ids.map((id) => ({
    id,
    folder: join(course, 'exercises', id),
    rubricFolder: join(course, 'rubrics', id),
    spec: { accepts: ['sql', 'ts'] },
  }));
  const { students, unplaced } = await findClass(source, exercises, IDS);
  const shown = (work) => work.submission?.problem?.code ?? work.submission?.text.trim() ?? Object.keys(work)[0];
  const work = students.map(({ student, work }) => [
    student,
    Object.fromEntries([...work].map(([id, one]) => [id, shown(one)])),
  ]);
  return { students, work: Object.fromEntries(work), unplaced: unplaced.map(({ file }) => file) };
}

const inside = (folder: string, tree: Tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, text]) => [`${folder}/${path}`, text]));

describe.each<[string, Tree]>([
  [
    'a folder for each student',
    { 'early/01-count.sql': 'a', 'early/03_Temporal (1).SQL': 'b', 'tardy/work/ex1.sql.txt': 'c' },
  ],
  [
    'cloned repositories',
    {
      'streams-2026-early/exercises/01-count/submission.sql': 'a',
      'streams-2026-early/exercises/01-count/operator.ts': 'starter()',
      'streams-2026-early/exercises/01-count/spec.yaml': 'not read',
      'streams-2026-early/exercises/03-temporal/Answer (1).SQL': 'b',
      'streams-2026-early/.rowkind/dist/index.d.ts': 'not read',
      'streams-2026-tardy/exercises/01-count/submission.sql': 'c',
      'streams-2026-tardy/node_modules/a/01-count.sql': 'not read',
    },
  ],
  [
    'Canvas',
    { 'early_11_901_01-count.sql': 'a', 'early_11_902_03-temporal-1.sql': 'b', 'tardy_LATE_12_903_count.sql': 'c' },
  ],
  [
    'Moodle',
    {
      'early_11_assignsubmission_file_/01-count.sql': 'a',
      'early_11_assignsubmission_file/03-temporal.sql': 'b',
      'tardy_12_assignsubmission_file_01-count.sql': 'c',
    },
  ],
])('%s', (_, tree) => {
  const expected = {
    work: { early: { '01-count': 'a', '03-temporal': 'b' }, tardy: { '01-count': 'c' } },
    unplaced: [],
  };

  test('as a folder', async () => expect(await find(folderOf(tree))).toMatchObject(expected));

  test('as a zip', async () => expect(await find(await zipOf(tree))).toMatchObject(expected));

  test('as a parent folder that a Mac zipped', async () => {
    const mac = { ...inside('term/week 3', tree), ...inside('__MACOSX/term', tree), 'term/.DS_Store': '' };
    expect(await find(await zipOf(mac))).toMatchObject(expected);
  });
});

test.each<Tree>([
  { 'alone/01-count.sql': 'a' },
  { 'class/alone/01-count/submission.sql': 'a' },
  { 'alone/exercises/01-count/submission.sql': 'a' },
  { 'class/alone_1_2_01-count.sql': 'a' },
])('a class of one is not taken for a parent folder: %j', async (tree) => {
  expect((await find(folderOf(tree))).work).toEqual({ alone: { '01-count': 'a' } });
});

test('keeps the ids of a download, and tells namesakes apart', async () => {
  const { students } = await find(
    folderOf({ 'twin_1_8_01.sql': 'a', 'twin_2_9_01.sql': 'b', '张 伟_3_assignsubmission_file/01.sql': 'c' }),
  );
  expect(students).toMatchObject([
    { student: 'twin (1)', lmsId: '1' },
    { student: 'twin (2)', lmsId: '2' },
    { student: '张 伟', participantId: '3' },
  ]);
});

test('keeps students apart whose folders hold the same date where Canvas puts an id', async () => {
  const { work } = await find(folderOf({ 'one_2026_12_final/01.sql': 'a', 'two_2026_12_final/03.sql': 'b' }));
  expect(work).toEqual({ one: { '01-count': 'a' }, two: { '03-temporal': 'b' } });
});

test('lists what it cannot place, and chooses between no two answers', async () => {
  const tree = {
    'stray.sql': 'x',
    'lost/notes.pdf': 'x',
    'lost/query.sql': 'x',
    'twice/01-count.sql': 'a',
    'twice/01-count (1).sql': 'b',
  };
  const { work, unplaced } = await find(folderOf(tree));
  expect(work).toEqual({ lost: {}, twice: { '01-count': 'doubt' } });
  expect(unplaced.sort()).toEqual(Object.keys(tree).sort());
});

test('prefers TypeScript to SQL, and any work to a starter', async () => {
  const { work, unplaced } = await find(
    folderOf({
      'both/01.sql': 'a',
      'both/01.ts': 'b',
      'idle/01.sql': '\ufeffSELECT  starter\r\n',
      'sql/01.sql': 'a',
      'sql/01.ts': 'starter()',
    }),
  );
  expect(work).toEqual({ both: { '01-count': 'b' }, idle: { '01-count': 'starter' }, sql: { '01-count': 'a' } });
  expect(unplaced).toEqual(['both/01.sql']);
});

test("with one exercise, takes a file of any name but another exercise's", async () => {
  const found = await find(folderOf({ 'any/my query.sql': 'a', 'other/01-count.sql': 'b' }), ['03-temporal']);
  expect(found).toMatchObject({ unplaced: [] });
  expect(found.work).toEqual({ any: { '03-temporal': 'a' }, other: {} });
});

test("opens a student's zip; a broken or huge file costs only that student", async () => {
  const tree = {
    'good_1_2_work.zip': await zipped({ 'work/01-count.sql': 'a' }),
    'broken_3_4_work.zip': 'x',
    'huge_5_6_01.sql': Buffer.alloc(2 ** 24, 'a'),
  };
  const { work, unplaced } = await find(await zipOf(tree));
  expect(work).toEqual({ broken: {}, good: { '01-count': 'a' }, huge: { '01-count': 'submission-too-large' } });
  expect(unplaced).toEqual(['broken_3_4_work.zip']);
});

test('a zip that is too large to open leaves in doubt what it may hold', async () => {
  const tree = { 'bulky_1_2_repository.zip': Buffer.alloc(2 ** 24 + 1), 'bulky_1_3_01.sql': 'a' };
  const { work, unplaced } = await find(folderOf(tree));
  expect(work).toEqual({ bulky: { '01-count': 'a', '03-temporal': 'doubt' } });
  expect(unplaced).toEqual(['bulky_1_2_repository.zip']);
});

test.skipIf(process.platform === 'win32')("follows no student's link", async () => {
  const folder = folderOf({ 'author/01-count.sql': 'a', 'linker/.keep': '' });
  symlinkSync(join(folder, 'author/01-count.sql'), join(folder, 'linker/01-count.sql'));
  const { work, unplaced } = await find(folder);
  expect([work.linker, unplaced]).toEqual([{}, ['linker/01-count.sql']]);
});

test('refuses what is no class, and a zip that unpacks past the limit', async () => {
  await expect(find(join(folderOf({}), 'absent'))).rejects.toThrow('no such folder or zip');
  await expect(find(folderOf({ '01-count.sql': 'a' }))).rejects.toThrow('--submission');
  await expect(find(join(folderOf({ 'a.zip': 'text' }), 'a.zip'))).rejects.toThrow('Download it again');
  const readOften = async ([entry]) => {
    for (let count = 0; count < 17; count++) await entry.read();
  };
  await expect(withDownload(await zipOf({ 'a.sql': Buffer.alloc(2 ** 24) }), readOften)).rejects.toThrow('over 256 MB');
});

test.each([
  ['Exercise 3.sql', ['03-temporal']],
  ['3temporal - Copy.sql', ['03-temporal']],
  ['my 01 count final.ts', ['01-count']],
  ['01-count and 03-temporal.sql', IDS],
  ['01-temporal.sql', []],
  ['hw3.sql', []],
  ['101-count.sql', []],
])('the name %s stands for %j', (name, ids) => {
  expect(exercisesNamed(name, IDS)).toEqual(ids);
});
