import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { decodeWhole, sha256 } from '../../course/decode.ts';
import { privateExercise, publicExercise } from './course-files.ts';
import { type Files, jsonFile, merge, modeOf, under } from './files.ts';
import { graderFiles, packageFiles } from './grader-files.ts';
import type { Handout } from './handout.ts';

/** Where each private bundle keeps the seed that students lack. */
export const SEED_FILES = { gradescope: 'seed', prairielearn: 'serverFilesCourse/rowkind/seed' } as const;

/** One zip to upload. Only the course's staff can download it, so it holds the hidden scenarios. */
export async function gradescopeBundle(handouts: readonly Handout[], seed: number): Promise<Files> {
  const seedFile = { [SEED_FILES.gradescope]: `${seed}\n` };
  const files = {
    ...seedFile,
    ...merge(handouts.map(privateExercise)),
    ...under('rowkind', graderFiles()),
    ...packageFiles('templates/gradescope', ''),
  };
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), path, {
      mode: 0o100000 | modeOf(content),
      mtime: new Date(2000, 0, 1),
      forceDosTimestamp: true,
    });
  }
  zip.end();
  return { 'autograder.zip': await buffer(zip.outputStream), ...seedFile };
}

/** The folder of an assignment's autograder. Classroom 50 publishes it, so it holds nothing hidden. */
export function classroom50Bundle(handouts: readonly Handout[]): Files {
  return {
    ...merge(handouts.map(publicExercise)),
    ...under('rowkind', graderFiles()),
    ...packageFiles('templates/classroom50', ''),
  };
}

/** A question for each exercise, and the grader that they share, laid out as in a PrairieLearn course. */
export function prairieLearnBundle(handouts: readonly Handout[], seed: number): Files {
  return {
    [SEED_FILES.prairielearn]: `${seed}\n`,
    ...merge(handouts.map((handout) => under(`questions/rowkind/${handout.exercise.id}`, question(handout)))),
    ...under('serverFilesCourse/rowkind', { ...graderFiles(), ...packageFiles('templates/prairielearn', '') }),
  };
}

const ACE_MODES = { sql: 'sql', ts: 'typescript', changelog: 'text' };

function question(handout: Handout): Files {
  const { id, spec } = handout.exercise;
  const files = privateExercise(handout);
  const language = spec.accepts.includes('sql') ? 'sql' : (spec.accepts[0] ?? 'sql');
  const starter = `exercises/${id}/submission.${language}`;
  const source = starter in files ? ` source-file-name="tests/${starter}"` : '';
  const readme = `exercises/${id}/README.md`;
  const page = [
    // A README may hold dbt's {{ ref() }}, which Mustache would take for its own.
    '{{=<%% %%>=}}',
    '<pl-question-panel>',
    `<markdown>\n${decodeWhole(files[readme] ?? spec.title, readme)}\n</markdown>`,
    `<pl-file-editor file-name="submission.${language}" ace-mode="ace/mode/${ACE_MODES[language]}"${source}></pl-file-editor>`,
    '</pl-question-panel>',
    '<pl-submission-panel>',
    '<pl-external-grader-results></pl-external-grader-results>',
    '<pl-file-preview></pl-file-preview>',
    '</pl-submission-panel>\n',
  ];
  return {
    ...under('tests', files),
    'question.html': page.join('\n'),
    'info.json': jsonFile({
      // The same on every release, so that PrairieLearn keeps the question's history.
      uuid: sha256(`rowkind ${id}`).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5'),
      title: spec.title,
      topic: 'Streaming SQL',
      type: 'v3',
      singleVariant: true,
      gradingMethod: 'External',
      externalGradingOptions: {
        // Newer versions ignore this, and older ones grade nothing without it.
        enabled: true,
        image: 'node:22-slim',
        serverFilesCourse: ['rowkind/'],
        entrypoint: '/grade/serverFilesCourse/rowkind/run.sh',
        enableNetworking: true,
        timeout: 120,
      },
    }),
  };
}
