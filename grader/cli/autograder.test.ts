import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { filesAt } from '../authoring/release/files.ts';
import { withDownload } from '../gradebook/download/download.ts';
import { doubling, doublingCourse, HALF_RIGHT, RIGHT } from './testing/doubling.ts';
import { scratchCourse } from './testing/run.ts';

const WRONG_KIND = readFileSync(new URL('./fixtures/answers/wrong-kind.sql', import.meta.url));

const RUBRIC = `version: 1
checks: { changelog: { points: 4 }, convergence: { points: 6 } }
hidden: [{ name: a secret, events: [{ table: orders, row: [1, EUR, 1, "2024-03-01 09:30:00"] }] }]
`;

/** Writes a bundle to `bundle`. Our own node_modules stands in for the one that its set-up would install. */
function released(platform: string, files: Record<string, Buffer>) {
  const { root, write, grade } = scratchCourse({ 'rubrics/03-temporal/rubric.yaml': RUBRIC, ...files });
  symlinkSync(fileURLToPath(new URL('../../node_modules', import.meta.url)), join(root, 'node_modules'));
  expect(grade(`release bundle --for ${platform}`).status).toBe(0);
  return { root, write, json: (file: string) => JSON.parse(readFileSync(join(root, file), 'utf8')) };
}

describe.skipIf(process.platform === 'win32')('a bundle runs as its platform runs it', () => {
  test('Gradescope', async () => {
    const { root, write, json } = released('gradescope', { 'box/submission/my work/Answer (1).SQL': WRONG_KIND });
    await withDownload(join(root, 'bundle/autograder.zip'), async (entries) => {
      for (const entry of entries) write(join('box/source', ...entry.path), await entry.read());
    });
    cpSync(join(root, 'box/source/run_autograder'), join(root, 'box/run_autograder'));
    execFileSync('bash', [join(root, 'box/source/setup.sh')]);
    execFileSync('bash', [join(root, 'box/run_autograder')]);
    expect(json('box/results/results.json')).toMatchObject({
      score: 6,
      tests: [{ status: 'failed' }, { status: 'passed' }, { score: 0 }, { score: 6 }],
    });
    expect(readFileSync(join(root, 'box/source/rubrics/03-temporal/rubric.yaml'), 'utf8')).toBe(RUBRIC);
  });

  test.skipIf(spawnSync('python3', ['-V']).error)('Classroom 50, whose bundle is public', () => {
    const { root, json } = released('classroom50', { 'checkout/exercises/03-temporal/submission.sql': WRONG_KIND });
    const env = { ...process.env, CLASSROOM: 'sql', SUBMISSION_TAG: 'submit/1' };
    execFileSync('python3', [join(root, 'bundle/autograder.py')], { cwd: join(root, 'checkout'), env });
    expect(json('checkout/result.json')).toMatchObject({
      classroom: 'sql',
      submission: 'submit/1',
      score: 6,
      'max-score': 10,
    });
    expect(readFileSync(join(root, 'checkout/release-body.md'), 'utf8')).toMatch(/^# Grade: 6\/10/);
    expect(
      Object.values(filesAt(join(root, 'bundle'), '')).filter((content) => content.includes('name: a secret')),
    ).toEqual([]);
  });

  test('PrairieLearn', () => {
    const { root, json } = released('prairielearn', { 'grade/student/submission.sql': WRONG_KIND });
    const question = 'bundle/questions/rowkind/03-temporal';
    cpSync(join(root, 'bundle/serverFilesCourse'), join(root, 'grade/serverFilesCourse'), { recursive: true });
    cpSync(join(root, question, 'tests'), join(root, 'grade/tests'), { recursive: true });
    const { uuid, externalGradingOptions } = json(`${question}/info.json`);
    execFileSync(join(root, externalGradingOptions.entrypoint));
    expect(json('grade/results/results.json')).toMatchObject({ gradable: true, score: 0.6 });
    expect(uuid).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
  });
});

test('a private bundle holds the hidden scenarios of a rubric that stands beside the spec', () => {
  const { root, grade } = scratchCourse({ 'exercises/03-temporal/rubric.yaml': RUBRIC });
  grade('release bundle --for prairielearn');
  const rubric = 'bundle/questions/rowkind/03-temporal/tests/rubrics/03-temporal/rubric.yaml';
  expect(readFileSync(join(root, rubric), 'utf8')).toBe(RUBRIC);
});

describe('where a student may hand in again and again', () => {
  const FAILS_HIDDEN = `${RIGHT} WHERE n > 0`;
  const CRASHES_ON_HIDDEN = 'SELECT CASE WHEN n > 0 THEN n + n ELSE 1 / (n + 7) END AS doubled FROM readings';

  /** Each of the two ways to a platform's results: the bundle's program with its seed, and `--format`. */
  function platformOf(platform: string, way: string, files = doubling('01-a')) {
    const { root, write, grade } = scratchCourse({ ...doublingCourse(files), seed: '123456789\n' });
    return (answer: string) => {
      write('upload/submission.sql', answer);
      if (way === 'format') return grade(`course --submission upload --format ${platform}`).json();
      const program = fileURLToPath(new URL('../../dist/autograder.js', import.meta.url));
      execFileSync(process.execPath, [program, platform, 'course', 'upload', '.', 'seed'], { cwd: root });
      return JSON.parse(readFileSync(join(root, 'results.json'), 'utf8'));
    };
  }

  test.each(['bundle', 'format'])("Gradescope's %s tells nothing of a hidden failure until the due date", (way) => {
    const results = [RIGHT, FAILS_HIDDEN, CRASHES_ON_HIDDEN, HALF_RIGHT].map(platformOf('gradescope', way));
    const [right, ...others] = results.map(({ output, tests }) =>
      JSON.stringify([output, tests.filter(({ visibility }) => visibility === 'visible')]),
    );
    expect(results.map(({ score }) => score)).toEqual([10, 0, 0, 4]);
    expect(others.map((page) => page === right)).toEqual([true, true, false]);
  });

  test.each(['bundle', 'format'])(
    "PrairieLearn's %s takes an attempt for a hidden crash, not a syntax error",
    (way) => {
      const results = [CRASHES_ON_HIDDEN, 'SELECT FROM'].map(platformOf('prairielearn', way));
      expect(results).toMatchObject([{ gradable: true, score: 0 }, { gradable: false }]);
    },
  );

  test('a bundle fails an answer that is wrong only on the seed that students lack', () => {
    const { root, write, grade } = scratchCourse(doublingCourse(doubling('01-a'), { 'right.sql': RIGHT }));
    const seed = '123456789';
    write('out/serverFilesCourse/rowkind/seed', seed);
    grade('release ../out --for prairielearn', { cwd: 'course' });
    const replay = `replay 01-a --submission right.sql --scenario generated-1 --seed ${seed} --format json`;
    const values = (line: string) =>
      grade(line, { cwd: 'course' })
        .json()
        .changelog.map(({ row }) => row[0]);
    const atHome = values(replay.replace(seed, '1'));
    // Not the ends of the range, which every seed tries. A digest keeps the search from aiming at it.
    const secret = values(replay).find((value) => value > 1000 && value < 1_999_000 && !atHome.includes(value));
    const digest = createHash('md5').update(String(secret)).digest('hex');
    write('job/student/submission.sql', `${RIGHT} WHERE MD5(CAST(n + n AS STRING)) <> '${digest}'`);
    expect(grade('course --submission job/student').status).toBe(0);

    symlinkSync(fileURLToPath(new URL('../../node_modules', import.meta.url)), join(root, 'node_modules'));
    cpSync(join(root, 'out/serverFilesCourse'), join(root, 'job/serverFilesCourse'), { recursive: true });
    cpSync(join(root, 'out/questions/rowkind/01-a/tests'), join(root, 'job/tests'), { recursive: true });
    execFileSync('bash', [join(root, 'job/serverFilesCourse/rowkind/run.sh')]);
    const results = readFileSync(join(root, 'job/results/results.json'), 'utf8');
    expect(JSON.parse(results)).toMatchObject({ gradable: true, score: 0.4 });
    expect(results).not.toMatch(new RegExp(`${seed}|${secret}`));
  });

  test('a later release keeps the seed', () => {
    const { grade } = scratchCourse();
    const seedOf = (folder: string) => /seed (\d+)/.exec(grade(`release ${folder} --for gradescope`).stdout)[1];
    const [first, again, other] = ['out', 'out', 'other'].map(seedOf);
    expect([again === first, other === first]).toEqual([true, false]);
  });
});
