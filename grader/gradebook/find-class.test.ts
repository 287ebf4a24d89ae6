import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { withDownload } from './download/download.ts';
import { findClass } from './find-class.ts';
import { exercisesNamed } from './names.ts';
import { folderOf, inside, type Tree, tarred, zipOf, zipped } from './testing/downloads.ts';

const IDS = ['01-count', '03-temporal'];

async function find(source: string, ids = IDS, all = IDS) {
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
  const { members: students, unplaced } = await findClass(source, exercises, { ids: all, lists: [] });
  const shown = (work) => work.submission?.problem?.code ?? work.submission?.text.trim() ?? Object.keys(work)[0];
  const work = students.map(({ student, handIns: [{ work }] }) => [
    student,
    Object.fromEntries([...work].map(([id, one]) => [id, shown(one)])),
  ]);
  return { students, work: Object.fromEntries(work), unplaced: unplaced.map(({ file }) => file) };
}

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

  test('as a compressed tar', async () => {
    const folder = folderOf({ 'class.tgz': gzipSync(await tarred(tree)) });
    expect(await find(join(folder, 'class.tgz'))).toMatchObject(expected);
  });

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
  expect(work).toEqual({ lost: { '01-count': 'doubt', '03-temporal': 'doubt' }, twice: { '01-count': 'doubt' } });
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
  expect(work).toEqual({
    broken: { '01-count': 'doubt', '03-temporal': 'doubt' },
    good: { '01-count': 'a' },
    huge: { '01-count': 'submission-too-large' },
  });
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
  expect([work.linker, unplaced]).toEqual([{ '01-count': 'doubt', '03-temporal': 'doubt' }, ['linker/01-count.sql']]);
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

const QUERY = 'SELECT n FROM t WHERE n < 3';
const ANSWER = { '03-temporal.sql': QUERY };
const [ZIP, TAR] = [await zipped(ANSWER), await tarred(inside('./work', ANSWER))];
const STORED = await zipped(ANSWER, { compress: false });
const nested = async (depth) => (depth > 1 ? zipped({ 'inner.zip': await nested(depth - 1) }) : ZIP);

/** What counts as the answer to 03-temporal, of these files from one student on Canvas. */
async function handIn(files: Tree, ids = ['03-temporal']) {
  const named = Object.entries(files).map(([name, content], index) => [`one_1_${900 + index}_${name}`, content]);
  return (await find(folderOf(Object.fromEntries(named)), ids)).work.one['03-temporal'];
}

test.each<[string, Tree]>([
  ['a tar', { 'work.tar': TAR }],
  ['a .tgz', { 'work.TGZ': gzipSync(TAR) }],
  ["Canvas's second .tar.gz", { 'work.tar-1.gz': gzipSync(TAR) }],
  ['a .tar.gz that a browser unpacked', { 'work.tar.gz': TAR }],
  ['a tar that is called a zip', { 'work.zip': gzipSync(TAR) }],
  ['a long name in a tar', { 'work.tar': await tarred(inside('Übung '.repeat(30), ANSWER)) }],
  ['one compressed file', { 'answer.sql.gz': gzipSync(QUERY) }],
  ['a zip in a tar in a zip', { 'a.zip': await zipped({ 'b.tgz': gzipSync(await tarred({ 'c.zip': ZIP })) }) }],
  ['four zips in one another', { 'a.zip': await nested(4) }],
  ['text', { 'answer.txt': QUERY }],
  ['a file with no extension', { query: QUERY }],
  ['Markdown', { 'answer.md': `# Mine\n\n\`\`\`sql\n${QUERY}\n\`\`\`\n` }],
  ["the week's first exercise", { 'ex1.sql': QUERY }],
  ['notes beside it', { 'answer.txt': QUERY, 'notes.txt': 'SELECT 1 FROM draft', '03-temporal.txt': 'It was hard.' }],
  ['notes in SQL beside it', { 'a.sql': QUERY, 'notes.sql': 'SELECT 1' }],
  ['a PDF and a broken zip beside it', { 'ex1.sql': QUERY, '03-temporal.pdf': '%PDF-1.7', 'old.zip': 'PK' }],
  ['an empty operator beside it', { '03.sql': QUERY, '03.ts': '' }],
])('reads %s', async (_, files) => expect(await handIn(files)).toBe(QUERY));

test.each<[string, Tree]>([
  ['half a zip', { 'work.zip': ZIP.subarray(0, ZIP.length / 2) }],
  [
    'a zip with a flipped bit',
    { 'work.zip': Buffer.from(STORED.toString('latin1').replace('SELECT', 'RELECT'), 'latin1') },
  ],
  ['half a .tgz', { 'work.tgz': gzipSync(TAR).subarray(0, 60) }],
  ['a tar that ends inside a file', { 'work.tar': TAR.subarray(0, 520) }],
  ['a tar that ends between two files', { 'work.tar': TAR.subarray(0, 1024) }],
  ['five zips in one another', { 'a.zip': await nested(5) }],
  ['a .tgz that unpacks past the limit', { 'work.tgz': gzipSync(Buffer.alloc(2 ** 26 + 2)) }],
  ['an empty zip', { 'work.zip': await zipped({}) }],
  ['a .rar', { 'work.rar': 'Rar!' }],
  ['a picture', { 'IMG_1.jpg': '' }],
  ['a PDF that is called SQL', { '03.sql': '%PDF-1.7' }],
  ['prose around a query', { 'answer.txt': `My answer is ${QUERY}, I think.` }],
])('leaves %s to the instructor', async (_, files) => expect(await handIn(files)).toBe('doubt'));

test.each<[Tree, string | undefined]>([
  [{ '01.sql': 'a', 'report.pdf': '', '3.png': '', 'notes.txt': QUERY }, undefined],
  [{ '01.sql': 'a', 'ex3.pdf': '' }, 'doubt'],
  [{ '01.sql': 'a', '03.pdf': '' }, 'doubt'],
  [{ '01.sql': 'a', '03.txt': `Here it is: ${QUERY}` }, 'doubt'],
  [{ '01.sql': 'a', 'query.sql': 'b' }, 'doubt'],
  [{ '01.sql': 'a', 'more.zip': 'PK' }, 'doubt'],
])('beside the answer to another exercise, %j leaves this one as %s', async (files, expected) => {
  expect(await handIn(files, IDS)).toBe(expected);
});

test('a starter is in doubt beside a document, and not beside the files of the course', async () => {
  const starter = { 'exercises/01-count/submission.sql': 'SELECT starter', 'README.md': '', 'docs/logo.png': '' };
  const tree = { ...inside('idle', starter), ...inside('writer', { ...starter, 'exercises/01-count/mine.docx': '' }) };
  const { work } = await find(folderOf(tree), ['01-count']);
  expect(work).toEqual({ idle: { '01-count': 'starter' }, writer: { '01-count': 'doubt' } });
});

test("a number is the course's own, where the download holds other weeks too", async () => {
  const tree = { 'keen/ex1.sql': 'a', 'keen/ex3.sql': 'b', 'behind/ex1.sql': 'c' };
  expect((await find(folderOf(tree), ['03-temporal'])).work).toEqual({ keen: { '03-temporal': 'b' }, behind: {} });
});

test.each<[string[], (string | undefined)[]]>([
  [
    ['ex1.sql', 'ex2.sql'],
    ['doubt', 'doubt'],
  ],
  [
    ['03-temporal.sql', 'ex2.sql'],
    ['a', 'doubt'],
  ],
  [
    ['03-temporal.sql', 'join.sql'],
    ['a', 'doubt'],
  ],
  [
    ['ex1.sql', 'ex2.sql', 'ex3.sql'],
    ['a', undefined],
  ],
  [
    ['01-count.sql', '02-join.sql'],
    [undefined, undefined],
  ],
])('in a week of exercises 3 and 4, %j is no zero if it may be meant for them', async (names, expected) => {
  const week = ['03-temporal', '04-versions'];
  const tree = Object.fromEntries(names.map((name, index) => [`one_1_${900 + index}_${name}`, 'a']));
  const { work } = await find(folderOf(tree), week, ['01-count', '02-join', ...week]);
  expect(week.map((id) => work.one[id])).toEqual(expected);
});

test("a classmate's files never make a lone answer on Canvas missing", async () => {
  const besides = async (tree) =>
    (await find(folderOf({ 'lone_1_901_ex1.sql': 'a', ...tree }), ['03-temporal'])).work.lone['03-temporal'];
  const repository = await zipped(Object.fromEntries(IDS.map((id) => [`exercises/${id}/submission.sql`, 'b'])));
  expect(await besides({ 'whole_2_902_course.zip': repository })).toBe('a');
  expect(await besides({ 'keen_2_902_ex1.sql': 'b', 'keen_2_903_ex3.sql': 'b' })).toBe('doubt');
});

test("reads Moodle's online text and Canvas's text entry, and takes a link or an empty box for no answer", async () => {
  const typed = '<p>-- Mine</p>\n<p>SELECT&nbsp;<b>n</b><br>FROM t WHERE n &lt; 3</p>';
  const { work } = await find(
    folderOf({
      'a_1_assignsubmission_onlinetext/onlinetext.html': `<html><body>${typed}</body></html>`,
      'b_2_assignsubmission_onlinetext_onlinetext.html': `<p>Here it is:</p><pre>${QUERY}</pre><p>Thanks</p>`,
      'c_LATE_3_text.html': `<head><title>Week 3: C</title></head><body><h1>Week 3: C</h1><div>${typed}</div></body>`,
      'd_4_link.html': '<a href="answer.sql">here</a>',
      'e_5_assignsubmission_onlinetext/onlinetext.html': '<p><br></p>',
    }),
    ['03-temporal'],
  );
  const text = '-- Mine\nSELECT n\nFROM t WHERE n < 3';
  expect(Object.values(work).map((one) => one['03-temporal'])).toEqual([text, QUERY, text, 'doubt', undefined]);
});

test.skipIf(process.platform !== 'linux')('reads a file whose name is not UTF-8', async () => {
  const folder = folderOf({});
  writeFileSync(Buffer.from(join(folder, 'müller_1_2_Lösung.sql'), 'latin1'), 'a');
  expect((await find(folder, ['03-temporal'])).work).toEqual({ müller: { '03-temporal': 'a' } });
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
